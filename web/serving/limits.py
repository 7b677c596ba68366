"""The server's limits. Those on connections and threads are for each port."""

from web.serving.waiting import MOST_PLAYERS, MOST_SPECTATORS

MOST_PENDING = 128  # Connections that owe their handshake, their first request or the rest of a body.
# Waiting pages and stalled bodies each hold a thread, and some must be left for taps and frames.
MOST_THREADS = MOST_PLAYERS + MOST_SPECTATORS + MOST_PENDING + 32
MOST_CONNECTIONS = 480  # An event loop on Windows can watch 512 sockets.
OPEN_FILES = 2048  # For both ports, the files that they send, and the rest of the program.

MAX_HEADER_BYTES = 32 * 1024
STALL_S = 30.0  # For a request's headers, each piece of a body or an answer, and the end of a refused body.
WHOLE_BODY_S = 600.0

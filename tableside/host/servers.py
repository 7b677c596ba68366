"""The computer as a host: its ports, the switch for phones, and the way out."""

import logging
import threading
from contextlib import ExitStack
from pathlib import Path

from flask import Flask

from tableside.live.saved_state import SavedState
from web.serving.pairing import Pairing
from web.serving.server import listening

_log = logging.getLogger(__name__)


class PortError(OSError):
    """A port cannot be listened on. The message is one line for the user."""


class Servers:
    """Serves on loopback and, while phones are let in, by HTTPS on the next port of every address."""

    def __init__(self, folder: Path, memory: SavedState, port: int) -> None:
        """A `port` of 0 takes free ones."""
        self.pairing: Pairing | None = None
        self.quitting = threading.Event()
        self._folder, self._memory, self._port = folder, memory, port
        self._lock = threading.Lock()
        self._own, self._network = ExitStack(), ExitStack()

    def open(self, app: Flask, lan: bool) -> str:
        """Gives the dashboard's address. `lan` lets phones in for this run, whatever the switch says."""
        self._app = app
        url = f"http://127.0.0.1:{self._listen(self._own, '127.0.0.1', self._port, None)}/"
        if lan:
            self._let_phones_in()
        elif self._memory.recall("phones") is True:
            try:
                self._let_phones_in()
            except OSError as error:  # The dashboard is where the switch is, so it must still open.
                _log.warning("Warning: phones cannot be let in: %s", error)
        return url

    def allow_phones(self, is_allowed: bool) -> None:
        with self._lock:
            if is_allowed and not (self.pairing or self.quitting.is_set()):
                self._let_phones_in()
            elif not is_allowed:
                self._shut_phones_out()
            self._memory.remember(phones=is_allowed)

    def quit(self) -> None:
        self.quitting.set()

    def close(self) -> None:
        self.quit()
        with self._lock:
            self._shut_phones_out()
        self._own.close()

    def _let_phones_in(self) -> None:
        pairing = self.pairing = Pairing(self._folder)  # First, or a phone still filming would be sent away.
        try:
            port = self._port and self._port + 1
            pairing.port = self._listen(self._network, "0.0.0.0", port, pairing.certificate)
        except OSError:
            self.pairing = None
            raise

    def _shut_phones_out(self) -> None:
        self._network.close()
        self.pairing = None

    def _listen(self, stack: ExitStack, host: str, port: int, certificate: Path | None) -> int:
        try:
            return stack.enter_context(listening(self._app, host, port, certificate))
        except (OSError, OverflowError) as error:
            raise PortError(f"port {port} is in use or not allowed: choose another with --port") from error

"""A request as WSGI describes it."""

import sys
from io import RawIOBase
from typing import IO
from urllib.parse import unquote
from wsgiref.types import WSGIEnvironment

from tornado.httputil import HTTPHeaders, RequestStartLine
from werkzeug.wsgi import FileWrapper

PIECE_BYTES = 256 * 1024  # The most of an answer that is read or sent at a time.


def request_environ(start_line: RequestStartLine, headers: HTTPHeaders, body: RawIOBase) -> WSGIEnvironment:
    """All but the scheme and the addresses, which come from the connection and never from a header."""
    path, _, query = start_line.path.partition("?")
    environ: WSGIEnvironment = {
        "REQUEST_METHOD": start_line.method,
        "SCRIPT_NAME": "",
        "PATH_INFO": unquote(path, "latin-1"),
        "QUERY_STRING": query,
        "SERVER_PROTOCOL": start_line.version,
        "wsgi.version": (1, 0),
        "wsgi.input": body,
        "wsgi.errors": sys.stderr,
        "wsgi.file_wrapper": _in_large_pieces,
        "wsgi.multithread": True,
        "wsgi.multiprocess": False,
        "wsgi.run_once": False,
    }
    if "Transfer-Encoding" in headers:  # Werkzeug reads a body of no stated length only if it is told this.
        environ["wsgi.input_terminated"] = True
    for name, value in headers.items():
        if "_" not in name:  # It could pass for the header that has a hyphen there.
            key = name.upper().replace("-", "_")
            environ[key if key in ("CONTENT_LENGTH", "CONTENT_TYPE") else f"HTTP_{key}"] = value
    return environ


def _in_large_pieces(file: IO[bytes], _suggested_bytes: int = 0) -> FileWrapper:
    return FileWrapper(file, PIECE_BYTES)

"""`tableside serve` or `demo` in a process of its own, on loopback."""

import json
import re
import socket
import subprocess
import sys
from contextlib import closing
from http.client import HTTPConnection


def free_port():
    """One whose neighbour, which --lan takes, is free too."""
    while True:
        with socket.socket() as first, socket.socket() as second:
            first.bind(("127.0.0.1", 0))
            port = first.getsockname()[1]
            try:
                second.bind(("127.0.0.1", port + 1))
            except (OSError, OverflowError):
                continue
            return port


class Served:
    def __init__(self, *arguments):
        self._command = [sys.executable, "-m", "tableside", *map(str, arguments), "--no-browser"]

    def __enter__(self):
        self.process = subprocess.Popen(self._command, stdout=subprocess.PIPE, text=True)
        self.url, self._host = re.search(r"http://([\d.:]+)/", self.process.stdout.readline()).group(0, 1)
        return self

    def __exit__(self, *_):
        """As `kill -9`."""
        self.process.kill()
        self.process.communicate()

    def restart(self):
        self.__exit__()
        self.__enter__()

    def api(self, path, body=None):
        with closing(HTTPConnection(self._host, timeout=120)) as connection:
            method, payload = ("GET", None) if body is None else ("POST", json.dumps(body))
            connection.request(method, f"/api/{path}", payload, {"Content-Type": "application/json"})
            return json.load(connection.getresponse())

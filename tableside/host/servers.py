"""The dashboard's two ports, the Allow phones switch, and Quit."""

import logging
import ssl
import threading
from pathlib import Path

from flask import Flask

from referee.messages import Message, MessageError
from referee.store.store import StoreError
from tableside.host.open_files import allow_open_files
from tableside.live.saved_state import SavedState
from web.serving.limits import OPEN_FILES
from web.serving.pairing import Pairing, forget_keys, forget_table_keys, has_keys
from web.serving.server import Listener

_GRACE_S = 1.0  # For answers that are being made as the program ends, such as the one to Quit.

_log = logging.getLogger(__name__)


class PortError(MessageError, OSError):
    """A port cannot be listened on."""


class Servers:
    """Serves on loopback and, while phones are let in, by HTTPS on the next port of every address."""

    def __init__(self, folder: Path, saved: SavedState, port: int) -> None:
        """A `port` of 0 takes free ones."""
        self.pairing: Pairing | None = None
        self.quitting = threading.Event()
        self._folder, self._saved, self._port = folder, saved, port
        self._lan = False
        self._lock = threading.Lock()
        self._loopback: Listener | None = None
        self._network: Listener | None = None

    def open(self, app: Flask, lan: bool) -> str:
        """Gives the dashboard's address. `lan` lets phones in for this run, whatever the switch says."""
        self._app, self._lan = app, lan
        allow_open_files(OPEN_FILES)
        self._loopback = self._listen("127.0.0.1", self._port, None)
        if lan:
            self._let_phones_in()
        elif self._saved.now.phones and not has_keys(self._folder):  # Shut out while the disk was full.
            self._saved.update(phones=False)
        elif self._saved.now.phones:
            try:
                self._let_phones_in()
            except OSError as error:  # The dashboard is where the switch is, so it must still open.
                _log.warning("Warning: phones cannot be let in: %s", error)
        return f"http://127.0.0.1:{self._loopback.port}/"

    def allow_phones(self, is_allowed: bool) -> None:
        with self._lock:
            if is_allowed and not (self.pairing or self.quitting.is_set()):
                self._let_phones_in()
            elif not is_allowed:
                self._shut_phones_out(grace_s=0)
            self._saved.update(phones=is_allowed)
            if not is_allowed and self._would_open_again():
                forget_keys(self._folder)

    def unpair(self) -> None:
        with self._lock:
            if self.pairing:
                self.pairing.renew()
            if self._network:
                self._network.end_connections()

    def unpair_table(self, table_id: int) -> None:
        with self._lock:
            if self.pairing:
                self.pairing.forget_table(table_id)
            else:
                forget_table_keys(self._folder, table_id)

    def quit(self) -> None:
        self.quitting.set()

    def close(self) -> None:
        self.quit()
        with self._lock:
            self._shut_phones_out(_GRACE_S)
            loopback, self._loopback = self._loopback, None
        if loopback:
            loopback.close(_GRACE_S)

    def _would_open_again(self) -> bool:
        """Whether the same command would let phones in at the next start, the switch being off."""
        try:
            return self._lan or bool(SavedState(self._folder).now.phones)
        except StoreError:
            return True

    def _let_phones_in(self) -> None:
        pairing = self.pairing = Pairing(self._folder)  # First, or a phone still filming would be sent away.
        try:
            port = self._port and self._port + 1
            self._network = self._listen("0.0.0.0", port, pairing.tls_context())
            pairing.port = self._network.port
        except OSError:
            self.pairing = None
            raise

    def _shut_phones_out(self, grace_s: float) -> None:
        network, self._network = self._network, None
        if network:
            network.close(grace_s)
        self.pairing = None

    def _listen(self, host: str, port: int, tls: ssl.SSLContext | None) -> Listener:
        try:
            return Listener(self._app, host, port, tls)
        except (OSError, OverflowError) as error:
            raise PortError(
                Message(
                    "host.port_in_use",
                    "port {port} is in use or not allowed: choose another with --port",
                    port=port,
                )
            ) from error

"""What lets a phone in: the certificate, the keys and the links that carry them."""

import hmac
import logging
import re
import secrets
import ssl
import threading
from collections.abc import Iterable
from datetime import UTC, datetime, timedelta
from ipaddress import IPv4Address, IPv4Network
from pathlib import Path

import ifaddr
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.x509.oid import ExtendedKeyUsageOID, NameOID

from referee.messages import Message, MessageError
from referee.whole_file import write_whole
from web.roles import FIRST_TABLE, Role

# No key can be worked out from another. Without the players', the others are not used.
_PLAYER_FILE, _CAMERA_FILE = "pairing-key", "camera-key"
_SPECTATOR_FILE, _DIRECTOR_FILE = "spectator-key", "director-key"
_TABLE_FILES = {Role.PLAYER: _PLAYER_FILE, Role.CAMERA: _CAMERA_FILE}  # An added table's end in -ID.
_CERTIFICATE_LIFE = timedelta(days=820)  # Apple's systems refuse one that lasts over 825 days.
# Adapters of virtual machines, containers and VPNs: by the starts of Unix names, and words in Windows' own.
_VIRTUAL = re.compile(
    r"^(br-|bridge|cni|docker|ipsec|lx[cd]br|podman|ppp|tap|tun|utun|vbox|veth|virbr|vmnet|vnic|wg|zt)"
    r"|virtual|vmware|vpn|tunnel|wintun|wireguard|tailscale|zerotier|hamachi|nordlynx",
    re.IGNORECASE,
)
_WIFI = re.compile(r"^(wl|en0$)|wi-?fi|wireless|wlan", re.IGNORECASE)  # A Mac laptop's is en0.
# Routers hand out the first two, and an iPhone's hotspot the third.
_LIKELY_NETWORKS = tuple(
    map(IPv4Network, ("192.168.0.0/16", "10.0.0.0/8", "172.20.10.0/28", "172.16.0.0/12"))
)

_log = logging.getLogger(__name__)


class DamagedCertificateError(MessageError, OSError):
    """The certificate's file cannot be used."""

    def __init__(self, path: Path) -> None:
        super().__init__(
            Message(
                "host.damaged_certificate",
                "{path} is damaged: delete it and a new one is made",
                path=str(path),
            )
        )


class Pairing:
    """The certificate and keys. They are kept in the data folder, so phones stay paired after a restart."""

    def __init__(self, folder: Path) -> None:
        self.port = 0  # Set once the HTTPS server is listening.
        self.certificate = folder / "certificate.pem"
        self._folder = folder
        self._lock = threading.Lock()
        self._added: dict[int, dict[Role, str]] = {}  # The keys of added tables, as they are asked for.
        folder.mkdir(parents=True, exist_ok=True)
        if not self.certificate.exists() or self._read_certificate().not_valid_after_utc < datetime.now(UTC):
            write_whole(self.certificate, _new_certificate(), private=True)
        if players := self._kept(_PLAYER_FILE):
            # Tableside 0.1.0 derived the spectators' key, and their links hold until phones are unpaired.
            derived = hmac.digest(players.encode(), b"spectator", "sha256")[:12].hex()
            self.player_key, self.spectator_key = players, self._kept(_SPECTATOR_FILE) or derived
            self.camera_key = self._kept(_CAMERA_FILE) or self._new_key(_CAMERA_FILE)
            self.director_key = self._kept(_DIRECTOR_FILE) or self._new_key(_DIRECTOR_FILE)
        else:
            self.renew()

    @property
    def fingerprint(self) -> str:
        """The certificate's SHA-256, as a browser shows it."""
        return self._read_certificate().fingerprint(hashes.SHA256()).hex(" ").upper()

    def tls_context(self) -> ssl.SSLContext:
        """The server's side of TLS, with this certificate."""
        context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        try:
            context.load_cert_chain(self.certificate)
        except ssl.SSLError:
            raise DamagedCertificateError(self.certificate) from None
        return context

    def renew(self) -> None:
        """Unpair every phone and end the spectators' and the director's links, even on a full disk."""
        with self._lock:
            forget_keys(self._folder)
            self._added = {}
        self.camera_key = self._new_key(_CAMERA_FILE)
        self.spectator_key = self._new_key(_SPECTATOR_FILE)
        self.director_key = self._new_key(_DIRECTOR_FILE)
        self.player_key = self._new_key(_PLAYER_FILE)

    def table_keys(self, table_id: int) -> dict[Role, str]:
        """The keys that pair a phone to that table."""
        if table_id == FIRST_TABLE:
            return {Role.PLAYER: self.player_key, Role.CAMERA: self.camera_key}
        with self._lock:
            if table_id not in self._added:
                files = {role: f"{name}-{table_id}" for role, name in _TABLE_FILES.items()}
                self._added[table_id] = {
                    role: self._kept(name) or self._new_key(name) for role, name in files.items()
                }
            return self._added[table_id]

    def forget_table(self, table_id: int) -> None:
        """Unpair the phones of an added table."""
        with self._lock:
            forget_table_keys(self._folder, table_id)
            self._added.pop(table_id, None)

    def _kept(self, name: str) -> str:
        file = self._folder / name
        return file.read_text("ascii").strip() if file.exists() else ""

    def _new_key(self, name: str) -> str:
        key = secrets.token_urlsafe(16)
        try:
            write_whole(self._folder / name, key.encode(), private=True)
        except OSError as error:
            _log.warning(
                "Warning: %s cannot be written, so it lasts only until Tableside stops: %s", name, error
            )
        return key

    def links(self, address: str, table_id: int | None = None) -> dict[str, str]:
        """The address to open for each thing that a phone can be: at that table, or else at the only one."""
        site, keys = f"https://{address}:{self.port}", self.table_keys(table_id or FIRST_TABLE)
        table = f"&table={table_id}" if table_id else ""
        return {
            "camera": f"{site}/pair/camera?key={keys[Role.CAMERA]}",
            "clock": f"{site}/pair/clock?key={keys[Role.CAMERA]}",
            "table": f"{site}/pair/table?key={keys[Role.PLAYER]}",
            "scoreboard": f"{site}/scoreboard?key={self.spectator_key}{table}",
            "director": f"{site}/director?key={self.director_key}",
        }

    def _read_certificate(self) -> x509.Certificate:
        try:
            return x509.load_pem_x509_certificate(self.certificate.read_bytes())
        except ValueError:
            raise DamagedCertificateError(self.certificate) from None


def has_keys(folder: Path) -> bool:
    return (folder / _PLAYER_FILE).exists()


def forget_keys(folder: Path) -> None:
    """See that no later start accepts today's keys. This takes no room on the disk."""
    _remove_keys(folder / name for name in (_PLAYER_FILE, _CAMERA_FILE, _SPECTATOR_FILE, _DIRECTOR_FILE))
    _remove_keys(file for name in _TABLE_FILES.values() for file in folder.glob(f"{name}-[0-9]*"))


def forget_table_keys(folder: Path, table_id: int) -> None:
    _remove_keys(folder / f"{name}-{table_id}" for name in _TABLE_FILES.values())


def _remove_keys(files: Iterable[Path]) -> None:
    try:
        for file in files:
            file.unlink(missing_ok=True)
    except OSError as error:
        _log.warning("Warning: the old keys cannot be removed, and hold again after a restart: %s", error)


def own_addresses() -> list[str]:
    """This computer's addresses, the likeliest to be its Wi-Fi first; loopback if it has no other.

    The default route would be a worse guide: a VPN takes it, and a hotspot with no internet has none.
    """
    ranks = {}
    for adapter in ifaddr.get_adapters():
        for ip in adapter.ips:
            if ip.is_IPv4 and not ((address := IPv4Address(ip.ip)).is_loopback or address.is_link_local):
                names = (adapter.nice_name, ip.nice_name)
                is_virtual, is_wifi = (any(map(kind.search, names)) for kind in (_VIRTUAL, _WIFI))
                outside = [address not in network for network in _LIKELY_NETWORKS]
                ranks[str(address)] = (is_virtual, not is_wifi, outside, address)
    return sorted(ranks, key=ranks.__getitem__) or ["127.0.0.1"]


def _new_certificate() -> bytes:
    key = ec.generate_private_key(ec.SECP256R1())
    name = x509.Name([x509.NameAttribute(NameOID.COMMON_NAME, "Tableside")])
    start = datetime.now(UTC) - timedelta(days=1)  # A phone's clock may be behind.
    certificate = (
        x509.CertificateBuilder(name, name, key.public_key(), x509.random_serial_number())
        .not_valid_before(start)
        .not_valid_after(start + _CERTIFICATE_LIFE)
        .add_extension(x509.SubjectAlternativeName([x509.DNSName("localhost")]), critical=False)
        .add_extension(x509.ExtendedKeyUsage([ExtendedKeyUsageOID.SERVER_AUTH]), critical=False)
        .sign(key, hashes.SHA256())
    )
    pem = serialization.Encoding.PEM
    private = key.private_bytes(pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
    return certificate.public_bytes(pem) + private

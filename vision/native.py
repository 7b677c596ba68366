"""What to say when a compiled library will not load."""

from referee.messages import Message, MessageError


class MissingRuntimeError(MessageError):
    """No picture can be read until a system library is installed."""


def missing_runtime(error: str) -> Message | None:
    """The remedy, if the error's words are Python's on Windows for a library whose runtime is missing."""
    if "DLL load failed" not in error:
        return None
    return Message(
        "native.no_runtime",
        "a library would not load: install the Microsoft Visual C++ Redistributable (x64) from "
        "https://aka.ms/vs/17/release/vc_redist.x64.exe, and start Tableside again",
    )

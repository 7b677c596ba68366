"""The system's limit on open files, of which each connection is one."""

import sys
from contextlib import suppress


def allow_open_files(count: int) -> None:
    """Raise this process's limit to `count`, as far as it may. A Mac's starts at 256; Windows has none."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = count if hard == resource.RLIM_INFINITY else min(count, hard)
        if soft != resource.RLIM_INFINITY and soft < wanted:
            with suppress(ValueError, OSError):
                resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))

"""Opening a page in this computer's own browser."""

import os
import subprocess
import sys
from contextlib import suppress


def open_in_browser(address: str) -> None:
    """Open a page from another process, which can neither write on our screen nor hold us up."""
    has_display = os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY")
    if not (has_display or sys.platform in ("win32", "darwin")):
        return  # Python would start a text browser.
    nowhere = subprocess.DEVNULL
    with suppress(OSError):
        subprocess.Popen(
            [sys.executable, "-I", "-m", "webbrowser", address],
            stdin=nowhere,
            stdout=nowhere,
            stderr=nowhere,
            start_new_session=True,
        )

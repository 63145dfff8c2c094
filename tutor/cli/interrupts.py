"""Every way of being told to end, from Ctrl+C to a closed window, gets one response at a time.

Whatever is running chooses it: a command stops, and an activity leaves.
"""

import os
import signal
import sys
import time
from collections.abc import Callable

_CONSOLE_CLOSING = (2, 5, 6)
"""Windows' events for a closed console window, a log-off and a shutdown."""
_GRACE_SECONDS = 5


def ignore() -> None:
    """For a program that is already on its way out."""


def stop() -> None:
    """Only once, so that a second interrupt cannot break into the cleaning up."""
    respond_with(ignore)
    raise KeyboardInterrupt


_response: Callable[[], object] = stop
_kept_alive: list[object] = []


def respond_with(response: Callable[[], object]) -> None:
    global _response
    _response = response


def catch() -> None:
    for name in ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK"):
        number = getattr(signal, name, None)
        if number and signal.getsignal(number) is not signal.SIG_IGN:
            signal.signal(number, lambda *_: _response())
    if sys.platform == "win32":
        import ctypes

        handler = ctypes.WINFUNCTYPE(ctypes.c_int, ctypes.c_uint)(on_console_event)
        _kept_alive.append(handler)
        ctypes.windll.kernel32.SetConsoleCtrlHandler(handler, True)


def on_console_event(event: int) -> bool:
    """Windows ends the process when this returns, so it waits for the program to end first."""
    if event not in _CONSOLE_CLOSING:
        return False
    signal.raise_signal(signal.SIGINT)
    time.sleep(_GRACE_SECONDS)
    return True


def around_suspension(before: Callable[[], object], after: Callable[[], object]) -> None:
    """For line mode, where the terminal itself sends Ctrl+Z to the whole job."""
    if sys.platform == "win32":
        return

    import termios

    usual_modes = termios.tcgetattr(0) if os.isatty(0) else None

    def suspend(*_: object) -> None:
        before()
        editing_modes = usual_modes and termios.tcgetattr(0)
        if usual_modes:
            # The shell may have taken the terminal back already, which must not stop us yet.
            on_taken = signal.signal(signal.SIGTTOU, signal.SIG_IGN)
            termios.tcsetattr(0, termios.TCSANOW, usual_modes)
            signal.signal(signal.SIGTTOU, on_taken)
        # Unlike SIGSTOP, this does nothing where there is no shell to bring us back.
        signal.signal(signal.SIGTSTP, signal.SIG_DFL)
        signal.raise_signal(signal.SIGTSTP)
        signal.signal(signal.SIGTSTP, suspend)
        if editing_modes:
            termios.tcsetattr(0, termios.TCSANOW, editing_modes)
        after()

    signal.signal(signal.SIGTSTP, suspend)

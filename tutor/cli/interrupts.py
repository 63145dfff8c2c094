"""One response to every way of being told to end, from Ctrl+C to a closed window.

Whatever is running chooses that response: a command stops, and an activity leaves.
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
    """The response for a program that is already on its way out: do nothing."""


def stop() -> None:
    """Raise KeyboardInterrupt, and ignore later interrupts, which would break into the cleanup."""
    respond_with(ignore)
    raise KeyboardInterrupt


_response: Callable[[], object] = stop
_kept_alive: list[object] = []
"""Windows' handler is kept here, since it must not be collected while Windows may call it."""


def respond_with(response: Callable[[], object]) -> None:
    """Call this on any interrupt from now on."""
    global _response
    _response = response


def catch() -> None:
    """Send every signal to end to the current response, unless it was set to be ignored."""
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
    """Treat a closing console as Ctrl+C. Returns whether the event was handled.

    Windows ends the process as soon as this returns, so it waits for the program to end first.
    """
    if event not in _CONSOLE_CLOSING:
        return False
    signal.raise_signal(signal.SIGINT)
    time.sleep(_GRACE_SECONDS)
    return True


def around_suspension(before: Callable[[], object], after: Callable[[], object]) -> None:
    """Call `before` when Ctrl+Z suspends the program, and `after` when it is brought back.

    This is for line mode, where the terminal itself sends Ctrl+Z to the whole job.
    """
    if sys.platform == "win32":
        return

    import termios

    usual_modes = termios.tcgetattr(0) if os.isatty(0) else None

    def suspend(*_: object) -> None:
        before()
        editing_modes = usual_modes and termios.tcgetattr(0)
        if usual_modes:
            # The shell may have the terminal back already. Setting its modes would then send
            # SIGTTOU, and stop us too early.
            usual_handler = signal.signal(signal.SIGTTOU, signal.SIG_IGN)
            termios.tcsetattr(0, termios.TCSANOW, usual_modes)
            signal.signal(signal.SIGTTOU, usual_handler)
        # Use SIGTSTP, which unlike SIGSTOP does nothing if there is no shell to bring us back.
        signal.signal(signal.SIGTSTP, signal.SIG_DFL)
        signal.raise_signal(signal.SIGTSTP)
        signal.signal(signal.SIGTSTP, suspend)
        if editing_modes:
            termios.tcsetattr(0, termios.TCSANOW, editing_modes)
        after()

    signal.signal(signal.SIGTSTP, suspend)

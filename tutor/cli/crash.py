"""An unexpected error becomes one sentence, and a log with no local variables in it."""

from pathlib import Path

from tutor.cli import paths


def log_crash(error: BaseException, folder: Path) -> str:
    """Add the traceback to the error log. Returns the sentence to show."""
    import traceback
    from datetime import UTC, datetime

    sentence = f"Dice Tutor had to stop because of an unexpected {type(error).__name__}"
    log = paths.error_log(folder)
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        log.touch(mode=0o600)
        with log.open("a", encoding="utf-8", errors="replace") as file:
            timestamp = datetime.now(UTC).isoformat(timespec="seconds")
            print(timestamp, file=file)
            traceback.print_exception(error, file=file)
    except OSError:
        return f"{sentence}, and could not write the details to {log}."
    return f"{sentence}; the details are in {log}."

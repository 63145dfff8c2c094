"""Where things are kept."""

from pathlib import Path


def typed(text: str) -> Path:
    """A path that a person typed, with ~ expanded. A ~ that names no user is left as it is."""
    try:
        return Path(text).expanduser()
    except RuntimeError:
        return Path(text)


def data_folder(chosen: str | None) -> Path:
    """The folder that --data-dir chose, or else this system's usual place for an app's data."""
    if chosen:
        return typed(chosen)
    from platformdirs import user_data_path

    return user_data_path("dicetutor", appauthor=False)


def database(folder: Path) -> Path:
    return folder / "progress.db"


def error_log(folder: Path) -> Path:
    return folder / "errors.log"


def documents() -> Path:
    """Where a parent will look for a saved report: their Documents folder, or else their home."""
    from platformdirs import user_documents_path

    folder = user_documents_path()
    return folder if folder.is_dir() else Path.home()

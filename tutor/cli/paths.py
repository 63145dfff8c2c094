"""Where things are kept."""

from pathlib import Path


def typed(text: str) -> Path:
    """A path as a person gave it. A ~ that names nobody is just part of the name."""
    try:
        return Path(text).expanduser()
    except RuntimeError:
        return Path(text)


def data_folder(chosen: str | None) -> Path:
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

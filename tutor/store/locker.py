"""The records of sign-in. They are outside the progress file, so no backup or export has them."""

import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from hashlib import sha256
from pathlib import Path
from secrets import token_hex
from typing import TypeVar

from pydantic import BaseModel, ValidationError

from tutor.store.errors import StoreError

Record = TypeVar("Record", bound=BaseModel)
Key = tuple[str, ...]


class Locker:
    """One small file for each record, so that the server and a command can both use it at once.

    A file is named by a hash of its key, since a key may be a secret or come from a browser.
    """

    def __init__(self, progress_file: Path) -> None:
        self._folder = progress_file.with_name("sign-in")

    def read(self, kind: type[Record], key: Key) -> Record | None:
        return self._read(kind, self._path(kind, key))

    def write(self, record: BaseModel, key: Key) -> None:
        """Replace a record whole. A reader finds the old one or the new, never half of either."""
        draft = self._folder / f"{token_hex(8)}.part"
        with self._explaining():
            self._folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            try:
                with draft.open("w", encoding="utf-8") as file:
                    file.write(record.model_dump_json())
                    file.flush()
                    os.fsync(file.fileno())
                draft.replace(self._path(type(record), key))
            finally:
                draft.unlink(missing_ok=True)

    def delete(self, kind: type[BaseModel], key: Key) -> None:
        with self._explaining():
            self._path(kind, key).unlink(missing_ok=True)

    def sweep(self, kind: type[Record], is_spent: Callable[[Record], bool]) -> None:
        """Delete the records of one kind that are of no more use."""
        with self._explaining():
            for path in self._folder.glob(f"{kind.__name__}-*.json"):
                record = self._read(kind, path)
                if record is None or is_spent(record):
                    path.unlink(missing_ok=True)

    def _path(self, kind: type[BaseModel], key: Key) -> Path:
        key_hash = sha256(ascii(key).encode()).hexdigest()
        return self._folder / f"{kind.__name__}-{key_hash}.json"

    def _read(self, kind: type[Record], path: Path) -> Record | None:
        with self._explaining():
            try:
                return kind.model_validate_json(path.read_bytes())
            except (FileNotFoundError, ValidationError):
                return None

    @contextmanager
    def _explaining(self) -> Iterator[None]:
        """Turn the system's errors into our own."""
        try:
            yield
        except OSError as error:
            reason = str(error.strerror).lower()
            raise StoreError(f"The sign-in folder cannot be used: {reason}.") from error

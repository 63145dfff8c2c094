"""The files that go to and from one tab. They are in a folder of its own, and end with it."""

import os
import re
import secrets
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from markupsafe import escape

_MOST_KEPT = 10
_LONGEST_NAME = 50


class Offer(NamedTuple):
    """A saved file. Its address has a token of its own, since a browser prints the address."""

    token: str
    path: Path


class Files:
    """One tab's saved files and its upload. No folder is made until one is needed."""

    def __init__(self) -> None:
        self._temporary: TemporaryDirectory[str] | None = None
        self._offers: list[Offer] = []
        self._upload: Path | None = None

    def _subfolder(self, name: str) -> Path:
        if not self._temporary:
            self._temporary = TemporaryDirectory(prefix="dicetutor-", ignore_cleanup_errors=True)
        folder = Path(self._temporary.name, name)
        folder.mkdir(exist_ok=True)
        return folder

    def outbox(self) -> Path:
        return self._subfolder("out")

    def offer(self, path: Path) -> Offer:
        """Let a saved file be downloaded. Only the latest few are kept, and older ones deleted."""
        others = [offer for offer in self._offers if offer.path != path]
        for old in others[:-_MOST_KEPT]:
            old.path.unlink(missing_ok=True)
        new = Offer(secrets.token_hex(), path)
        self._offers = [*others[-_MOST_KEPT:], new]
        return new

    def withdraw_offers(self) -> None:
        for offer in self._offers:
            offer.path.unlink(missing_ok=True)
        self._offers = []

    def offered(self, token: str) -> Path | None:
        for offer in self._offers:
            if offer.token == token:
                return offer.path
        return None

    def place_for_upload(self, name: str) -> Path:
        """Delete the last upload, and give a path for the next. No name can leave the folder."""
        if self._upload:
            self._upload.unlink(missing_ok=True)
        safe_name = re.sub(r"[^\w. -]", "_", name)[-_LONGEST_NAME:].strip(". ")
        self._upload = self._subfolder("in") / (safe_name or "file")
        return self._upload

    def without_folder(self, text: str) -> str:
        """Take the upload's folder out of words or HTML, since its sender knows only its name."""
        if not self._upload:
            return text
        folder = f"{self._upload.parent}{os.sep}"
        folder_in_html = str(escape(folder))
        return text.replace(folder, "").replace(folder_in_html, "")

    def close(self) -> None:
        self._offers = []
        if self._temporary:
            self._temporary.cleanup()

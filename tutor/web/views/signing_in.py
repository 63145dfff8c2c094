"""The view of sign-in's pictures."""

from tutor.menus.steps import TapPictures
from tutor.menus.visit import Visit
from tutor.web.replies import Reply
from tutor.web.views.view import Answer, AnyView, View


class PicturesView(View[TapPictures]):
    """The page shows how many have been tapped, and never which."""

    template = "pictures.html"

    def __init__(self, page: TapPictures, visit: Visit) -> None:
        super().__init__(page, visit)
        self._tapped: list[str] = []

    @property
    def count_tapped(self) -> int:
        return len(self._tapped)

    def take(self, reply: Reply) -> Answer | AnyView | None:
        if reply.do == "erase":
            self._tapped = []
        elif reply.do == "picture" and reply.what in self.page.pictures:
            return self._tap(reply.what)
        return super().take(reply)

    def _tap(self, picture: str) -> Answer | None:
        """Add a picture, unless it was tapped already. After the last one, all are checked."""
        if picture not in self._tapped:
            self._tapped.append(picture)
        if len(self._tapped) < self.page.count:
            self.remarks = [f"{len(self._tapped)} of {self.page.count}"]
            return None
        tapped = self._tapped
        self._tapped = []
        return Answer(self.page.read(tapped))

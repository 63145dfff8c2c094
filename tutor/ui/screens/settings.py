"""A learner's settings, and the family's dice."""

from functools import partial
from typing import Any

from tutor.activities.core.note import Note
from tutor.activities.settings_pages import PAGES
from tutor.family import dice as family_dice
from tutor.family.field import Field
from tutor.family.settings import READ_ALOUD
from tutor.ui.controls.menu import Item
from tutor.ui.drawing.footer import Key
from tutor.ui.drawing.text import Block, paragraph
from tutor.ui.frames.form import FormScreen
from tutor.ui.frames.menu import MenuScreen
from tutor.ui.frames.text import TextScreen
from tutor.ui.host import Host


class Settings(MenuScreen):
    help_page = "help/settings"

    def items(self) -> list[Item]:
        tutor = self.tutor
        self.question = f"Settings for {tutor.learner.name}"
        dice = tutor.for_grown_ups(lambda: tutor.show(OurDice(tutor)))
        return [
            *(Item(it.name, it.detail, partial(self._open, at)) for at, it in enumerate(PAGES)),
            Item("Our dice", "purple and white faces, for all", dice),
        ]

    def heading(self) -> str:
        return "Settings"

    def _open(self, place: int) -> None:
        def show() -> None:
            self.tutor.show(SettingsForm(self.tutor, place))

        (self.tutor.for_grown_ups(show) if PAGES[place].is_for_grown_ups else show)()


class SettingsForm(FormScreen):
    help_page = "help/settings"

    def __init__(self, tutor: Host, page: int) -> None:
        super().__init__(tutor)
        self._page, self.is_for_grown_ups = page, PAGES[page].is_for_grown_ups

    def heading(self) -> str:
        return f"Settings · {PAGES[self._page].name} · {self.tutor.learner.name}"

    def fields(self) -> list[Field]:
        return [
            it.field(self.household.store, self.tutor.learner) for it in PAGES[self._page].settings
        ]

    def changed(self, result: Any) -> None:
        voice = self.tutor.narrator.voice
        if READ_ALOUD.of(self.tutor.learner) and not voice.exists:
            self.notice = Note(voice.how_to_get)

    def back(self) -> None:
        self.tutor.show(Settings(self.tutor, self._page))


class OurDice(MenuScreen):
    question = "If your real dice have other faces, change them here."
    is_for_grown_ups = True
    help_page = "help/settings"

    def items(self) -> list[Item]:
        return [
            Item(name, family_dice.faces_text(self.household.dice, kind), partial(self._edit, kind))
            for kind, name in family_dice.ASSUMED.items()
        ]

    def heading(self) -> str:
        return "Settings · Our dice"

    def below(self, width: int) -> Block:
        return paragraph("New games, practice and the odds all follow.", width, "muted")

    def _edit(self, kind: str) -> None:
        self.tutor.show(Faces(self.tutor, kind))

    def back(self) -> None:
        self.tutor.show(Settings(self.tutor, len(PAGES)))


class Faces(TextScreen):
    tip = "Put spaces between them. Leave it empty to go back to our guess."
    is_for_grown_ups = True
    help_page = "help/settings"

    def __init__(self, tutor: Host, kind: str) -> None:
        super().__init__(tutor, family_dice.faces_text(tutor.household.dice, kind))
        self._kind = kind
        self.question = f"{family_dice.ASSUMED[kind]}: type every face."

    def keys(self) -> list[Key]:
        return [Key("enter", "save", self._save), *super().keys()]

    def _save(self) -> None:
        faces = family_dice.read_faces(self._kind, self.box.text)
        family_dice.set_faces(self.household.store, self._kind, faces)
        self.back()

    def back(self) -> None:
        self.tutor.show(OurDice(self.tutor))

"""Who is playing: pick, add, rename and remove learners."""

from functools import partial

from tutor.activities.core.note import Note
from tutor.learner.names import GUEST, Learner, by_name
from tutor.store import learners
from tutor.ui.controls.menu import Item
from tutor.ui.drawing.dice import draw_logo
from tutor.ui.drawing.footer import Key
from tutor.ui.drawing.text import Block, Click, paragraph
from tutor.ui.frames.frame import Frame
from tutor.ui.frames.menu import MenuScreen
from tutor.ui.frames.text import TextScreen
from tutor.ui.host import Host
from tutor.ui.inputs import Press
from tutor.ui.routes import Route

_FEW = 6


class LearnerPicker(MenuScreen):
    question = "Who is playing?"
    needs_learner = False
    help_page = "help/learners"

    def __init__(self, tutor: Host) -> None:
        ids = [learner.id for learner in by_name(tutor.household.store.learners)]
        super().__init__(tutor, ids.index(tutor.learner.id) if tutor.learner.id in ids else 0)
        self.household.pin_given = None

    def items(self) -> list[Item]:
        tutor = self.tutor
        tutor.forget_if_gone()
        self._learners = by_name(self.household.store.learners)
        return [
            *(Item(it.name, "", partial(tutor.play_as, it)) for it in self._learners),
            Item("New learner", "add your name", lambda: tutor.show(NewLearner(tutor)), "+"),
            Item("Guest", "nothing is saved", partial(tutor.play_as, GUEST), "*"),
        ]

    def follow(self) -> None:
        count = len(self.menu.items)
        super().follow()
        if len(self.menu.items) > count:
            self.notice = None  # It may be about someone who has just come back.

    def above(self, width: int, height: int) -> list[Block]:
        few = len(self.menu.items) <= _FEW
        return [draw_logo(width, height) if few else [], *super().above(width, height)]

    def more_keys(self) -> list[Key]:
        grown_ups = Key("#", "grown-ups", self.tutor.to(Route.GROWN_UPS))
        if self.menu.place >= len(self._learners):
            return [grown_ups]
        learner = self._learners[self.menu.place]
        rename = self.tutor.for_grown_ups(lambda: self.tutor.show(Rename(self.tutor, learner)))
        return [
            Key("=", "rename", rename),
            Key("-", "remove", self.tutor.for_grown_ups(partial(self._ask_to_remove, learner))),
            grown_ups,
        ]

    def keys(self) -> list[Key]:
        move, choose, *others = super().keys()
        return [move if self.tutor.is_for_touch else move._replace(label=""), choose, *others]

    def below(self, width: int) -> Block:
        is_long = len(self.menu.items) > _FEW
        return paragraph("Type the start of your name." * is_long, width, "muted")

    def other_key(self, press: Press) -> None:
        self.menu.press_or_jump(press.key, press.char, press.at)

    def _ask_to_remove(self, learner: Learner) -> None:
        def remove() -> None:
            store, doing = self.household.store, "Making a backup first…"
            self.tutor.go(
                Route.WAITING, doing, lambda _: learners.remove(store, [learner]), removed
            )

        def removed() -> None:
            self.tutor.go(Route.LEARNERS)
            self.tutor.page.notice = Note("To undo that, press # and choose Bring back.")

        question = f"Remove {learner.name}? They can be brought back."
        self.tutor.show(Confirm(self.tutor, question, remove, self.tutor.to(Route.LEARNERS)))

    def back(self) -> None:
        if self.tutor.has_learner:
            self.tutor.go(Route.HOME)
        else:
            self.tutor.quit()


class Confirm(MenuScreen):
    """No is the first choice, so that a stray Enter does no harm."""

    is_for_grown_ups = True

    def __init__(self, tutor: Host, question: str, yes: Click, no: Click) -> None:
        self.question, self._yes, self._no = question, yes, no
        super().__init__(tutor)

    def items(self) -> list[Item]:
        return [Item("No, keep them", "", self._no, "n"), Item("Yes, remove", "", self._yes, "y")]

    def back(self) -> None:
        self._no()


class Naming(TextScreen):
    help_page = "help/learners"

    def back(self) -> None:
        if self.household.store.learners:
            self.tutor.go(Route.LEARNERS)
        elif self.tutor.has_learner:
            self.tutor.go(Route.HOME)
        else:
            self.tutor.quit()


class NewLearner(Naming):
    question = "Hi! What is your name?"

    def __init__(self, tutor: Host) -> None:
        super().__init__(tutor)
        self._is_first = not self.household.store.learners
        where = "the main computer" if self.household.is_on_network else "this computer"
        self.tip = f"Type it and press Enter. It stays on {where}."

    def keys(self) -> list[Key]:
        guest = Key("tab", "play as a guest", partial(self.tutor.play_as, GUEST))
        return [Key("enter", "go", self._add), guest, *super().keys()]

    def follow(self) -> None:
        """A family's first learner may be added elsewhere, as when a teacher adds the class."""
        if self._is_first and self.household.store.learners and not self.box.text:
            self.tutor.go(Route.LEARNERS)

    def _add(self) -> None:
        self.tutor.play_as(self.household.store.add_learner(self.box.text), is_new=True)


class Rename(Naming):
    is_for_grown_ups = True
    tip = "All of their progress stays with them."

    def __init__(self, tutor: Host, learner: Learner) -> None:
        super().__init__(tutor, learner.name)
        self._learner = learner
        self.question = f"What is the new name for {learner.name}?"

    def keys(self) -> list[Key]:
        return [Key("enter", "rename", self._rename), *super().keys()]

    def _rename(self) -> None:
        self.household.store.rename(self._learner, self.box.text)
        self.tutor.go(Route.LEARNERS)


def open_learners(tutor: Host) -> Frame:
    tutor.forget_if_gone()
    return LearnerPicker(tutor) if tutor.household.store.learners else NewLearner(tutor)

"""Who is playing: pick, add, rename and remove learners."""

from functools import partial
from typing import TYPE_CHECKING

from tutor.activities.prompt import Note
from tutor.learner.names import GUEST, Learner
from tutor.ui.drawing.dice import draw_logo
from tutor.ui.drawing.text import Block
from tutor.ui.screens.asking import Asking
from tutor.ui.screens.choosing import Choosing, Confirm
from tutor.ui.screens.frame import Key
from tutor.ui.screens.waiting import Waiting
from tutor.ui.widgets.menu import Item, Menu

if TYPE_CHECKING:
    from tutor.ui.app import DiceTutor


class Picker(Choosing):
    question = "Who is playing?"
    help_page = "help/learners"

    def __init__(self, tutor: "DiceTutor") -> None:
        super().__init__(tutor)
        self._learners = self.household.store.learners
        items = [Item(it.name, "", partial(tutor.play_as, it)) for it in self._learners]
        items += [
            Item("New learner", "add your name", lambda: tutor.go(NewLearner(tutor)), "n"),
            Item("Guest", "nothing is saved", partial(tutor.play_as, GUEST), "g"),
        ]
        ids = [it.id for it in self._learners]
        self.menu = Menu(items, ids.index(tutor.learner.id) if tutor.learner.id in ids else 0)

    def above(self, width: int, height: int) -> list[Block]:
        few = len(self.menu.items) <= 6
        return [draw_logo(width, height) if few else [], *super().above(width, height)]

    def more_keys(self) -> list[Key]:
        if self.menu.place >= len(self._learners):
            return []
        learner = self._learners[self.menu.place]
        return [
            Key("r", "rename", lambda: self.tutor.go(Rename(self.tutor, learner))),
            Key("x", "remove", partial(self._ask_to_remove, learner)),
        ]

    def _ask_to_remove(self, learner: Learner) -> None:
        def remove() -> None:
            store, doing = self.household.store, "Making a backup first…"
            self.tutor.go(Waiting(self.tutor, doing, lambda _: store.remove(learner), removed))

        def removed() -> None:
            self.tutor.forget_learner(learner)
            self.tutor.pick_learner()
            self.tutor.frame.notice = Note('To undo that, quit and run "dicetutor restore".')

        question = f"Remove {learner.name} and all of their progress?"
        self.tutor.go(Confirm(self.tutor, question, remove, self.tutor.pick_learner))

    def back(self) -> None:
        if self.tutor.has_learner:
            self.tutor.home()
        else:
            self.tutor.quit()


class Naming(Asking):
    help_page = "help/learners"

    def back(self) -> None:
        if self.household.store.learners:
            self.tutor.pick_learner()
        elif self.tutor.has_learner:
            self.tutor.home()
        else:
            self.tutor.quit()


class NewLearner(Naming):
    question = "Hi! What is your name?"
    tip = "Type it and press Enter. It stays on this computer."

    def keys(self) -> list[Key]:
        guest = Key("tab", "play as a guest", partial(self.tutor.play_as, GUEST))
        return [Key("enter", "go", self._add), guest, *super().keys()]

    def _add(self) -> None:
        self.tutor.play_as(self.household.store.add_learner(self.box.text), is_new=True)


class Rename(Naming):
    tip = "All of their progress stays with them."

    def __init__(self, tutor: "DiceTutor", learner: Learner) -> None:
        super().__init__(tutor, learner.name)
        self._learner = learner
        self.question = f"What is the new name for {learner.name}?"

    def keys(self) -> list[Key]:
        return [Key("enter", "rename", self._rename), *super().keys()]

    def _rename(self) -> None:
        self.household.store.rename(self._learner, self.box.text)
        self.tutor.pick_learner()

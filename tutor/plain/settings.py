"""Settings and other forms, in plain lines."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from exercises.answers import read_number
from tutor.activities.settings_pages import PAGES, SettingsPage
from tutor.family import dice
from tutor.family.field import Field
from tutor.family.household import Household
from tutor.grownups import gate
from tutor.grownups.steps import Choose, Dialog, Option, Type, menu
from tutor.learner.names import Learner


def changing(
    title: str, fields: Callable[[], Sequence[Field]], changed: Callable[[Any], object], done: str
) -> Dialog[bool]:
    """Choosing a field steps it to its next value, or asks for its number. True once `done`."""
    while place := (yield Choose(title, [(done, ""), *((it.label, it.text) for it in fields())])):
        field = fields()[place - 1]
        if not field.typed:
            changed(field.stepped(1))
        elif result := (yield Type(f"{field.label}: type a number.", "", partial(_entered, field))):
            changed(result)
    return place is not None


def _entered(field: Field, text: str) -> Any:
    return field.entered(read_number(text))


def settings_menu(household: Household, learner: Learner) -> Dialog[None]:
    store = household.store

    def opened(page: SettingsPage) -> Dialog[None]:
        if not page.is_for_grown_ups or (yield from gate.unlock(household)):
            yield from changing(
                page.name, lambda: [it.field(store, learner) for it in page.settings], bool, "Done"
            )

    def faces(kind: str) -> Dialog[None]:
        if (yield from gate.unlock(household)):
            yield Type(
                "Type every face.",
                "Leave it empty for our guess.",
                partial(dice.set_faces, store, kind),
            )

    def options() -> list[Option]:
        return [
            *((it.name, it.detail, partial(opened, it)) for it in PAGES),
            *(
                (name, dice.faces_text(household.dice, it), partial(faces, it))
                for it, name in dice.ASSUMED.items()
            ),
        ]

    return menu(f"Settings for {learner.name}", options)

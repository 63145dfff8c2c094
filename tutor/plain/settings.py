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
    household: Household,
    title: str,
    fields: Callable[[], Sequence[Field]],
    changed: Callable[[Any], object],
    done: str,
) -> Dialog[bool]:
    """Choosing a field steps it to its next value, or asks for its number. True once `done`."""
    while place := (yield Choose(title, [(done, ""), *((it.label, it.text) for it in fields())])):
        field, number = fields()[place - 1], None
        if field.typed:
            number = yield Type(f"{field.label}: type a number.", "", partial(_number_for, field))
            if number is None:
                continue
        if not field.is_for_grown_ups or (yield from gate.unlock(household)):
            changed(field.stepped(1) if number is None else field.set_to(number))
    return place is not None


def _number_for(field: Field, text: str) -> int:
    return field.checked(read_number(text))


def settings_menu(household: Household, learner: Learner) -> Dialog[None]:
    store = household.store

    def form(page: SettingsPage) -> Dialog[None]:
        def fields() -> list[Field]:
            return [setting.field(store, learner) for setting in page.settings]

        yield from changing(household, page.name, fields, bool, "Done")

    def opened(page: SettingsPage) -> Dialog[None]:
        return gate.guarded(household, form(page)) if page.is_for_grown_ups else form(page)

    def faces(kind: str) -> Dialog[None]:
        read = partial(dice.read_faces, kind)
        if (
            typed := (yield Type("Type every face.", "Leave it empty for our guess.", read))
        ) is not None:
            dice.set_faces(store, kind, typed)

    def guarded_faces(kind: str) -> Dialog[None]:
        return gate.guarded(household, faces(kind))

    def options() -> list[Option]:
        return [
            *((it.name, it.detail, partial(opened, it)) for it in PAGES),
            *(
                (name, dice.faces_text(household.dice, it), partial(guarded_faces, it))
                for it, name in dice.ASSUMED.items()
            ),
        ]

    return menu(f"Settings for {learner.name}", options)

"""Filling in a form, one change at a time."""

from collections.abc import Callable
from functools import partial
from typing import Any

from exercises.answers import read_number
from tutor.menus.asking import doing, live_page
from tutor.menus.pin import unlock
from tutor.menus.steps import Dialog, FieldChange, Form, Place, Say, Type
from tutor.menus.visit import Visit


def filling_in(
    visit: Visit, build: Callable[[], Form], changed: Callable[[Any], str | None] = lambda _: None
) -> Dialog[bool]:
    """Returns True once the form is done, or False for going back.

    `changed` is given the result of each change, and may return a sentence to say.
    """

    def apply(change: FieldChange) -> Dialog[None]:
        field, value = change
        if field.is_for_grown_ups and not (yield from unlock(visit.household)):
            return
        if value is None:
            value = yield Type(
                f"{field.label}: type a number.",
                read=lambda text: field.checked(read_number(text)),
                is_number=True,
            )
        if value is None:
            return
        result = field.set_to(value)
        if sentence := changed(result):
            yield Say(sentence)

    place = Place()
    while True:
        reply = yield live_page(build, place)
        if not isinstance(reply, FieldChange):
            return bool(reply)
        yield from doing(partial(apply, reply))

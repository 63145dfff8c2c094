"""Filling in a form, one change at a time."""

from collections.abc import Callable
from functools import partial
from typing import Any

from exercises.answers import read_number
from tutor.menus.asking import doing, following
from tutor.menus.pin import unlock
from tutor.menus.steps import Change, Dialog, Form, Place, Say, Type
from tutor.menus.visit import Visit


def filling_in(
    visit: Visit, build: Callable[[], Form], changed: Callable[[Any], str | None] = lambda _: None
) -> Dialog[bool]:
    """True once it is done. `changed` is given each change's result, and may say something."""

    def make(change: Change) -> Dialog[None]:
        field, value = change
        if field.is_for_grown_ups and not (yield from unlock(visit.household)):
            return
        if value is None:
            value = yield Type(
                f"{field.label}: type a number.",
                read=lambda text: field.checked(read_number(text)),
                is_number=True,
            )
        if value is not None and (said := changed(field.set_to(value))):
            yield Say(said)

    place = Place()
    while isinstance(reply := (yield following(build, place)), Change):
        yield from doing(partial(make, reply))
    return bool(reply)

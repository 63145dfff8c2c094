"""Asking for the PIN, and setting it."""

from contextlib import suppress
from functools import partial

from exercises.errors import Illegal
from tutor.family import pin
from tutor.family.household import Household
from tutor.grownups.steps import Choose, Dialog, Say, Show, Type


def unlock(household: Household) -> Dialog[bool]:
    """It asks nothing if the PIN that now stands has been given, or there is none."""
    if pin.is_unlocked(household):
        return True
    if not pin.has_pin(household.store):
        raise Illegal("That is for grown-ups. Set a PIN on the main computer first.")
    tip, check = 'Forgot it? Run "dicetutor pin clear".', partial(pin.give_pin, household)
    is_given = yield Type(
        "This is for grown-ups. Type the PIN.",
        tip,
        check,
        is_secret=True,
        is_needless=partial(pin.is_unlocked, household, must_see=False),
    )
    return bool(is_given) and pin.is_unlocked(household)


def guarded(household: Household, dialog: Dialog[None]) -> Dialog[None]:
    """The PIN is checked at the start, and again before the dialog hears any reply."""
    if not (yield from unlock(household)):
        return
    with suppress(StopIteration):
        step = next(dialog)
        while True:
            try:
                reply = yield step
            except Exception as error:
                step = dialog.throw(error)
                continue
            is_an_act = reply is not None and isinstance(step, Choose | Type | Show)
            if is_an_act and not (yield from unlock(household)):
                return
            step = dialog.send(reply)


def change_pin(household: Household) -> Dialog[None]:
    store = household.store
    if pin.has_pin(store):
        place = yield Choose("The PIN is on.", [("Change it", ""), ("Take it off", "")])
        if place == 1:
            pin.clear_pin(store)
            yield Say("There is no PIN now.")
        if place != 0:
            return
    tip = "4 to 12 digits. It stops mischief, and no more."
    first = yield Type("Choose a PIN.", tip, pin.digits_of, is_secret=True)
    second = first and (yield Type("Type it once more.", "", pin.digits_of, is_secret=True))
    if second and second != first:
        raise Illegal("Those did not match, so nothing was changed.")
    if second:
        household.pin_given = pin.set_pin(store, first)
        yield Say("The PIN is set.")

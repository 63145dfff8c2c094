"""Asking for the PIN, and setting it."""

from functools import partial
from typing import TypeVar

from exercises.errors import Illegal
from tutor.household import pin
from tutor.household.household import Household
from tutor.menus.steps import Choose, Dialog, Option, Say, Type
from tutor.menus.visit import Visit

Result = TypeVar("Result")


def unlock(household: Household) -> Dialog[bool]:
    """It asks nothing if the PIN that now stands has been given, or there is none."""
    if pin.is_unlocked(household):
        return True
    if not pin.has_pin(household.store):
        raise Illegal("That is for grown-ups. Set a PIN on the main computer first.")
    is_given = yield Type(
        "This is for grown-ups. Type the PIN.",
        'Forgot it? On the main computer, run "dicetutor pin clear".',
        partial(pin.give_pin, household),
        is_secret=True,
        is_number=True,
        settled=lambda: pin.is_unlocked(household, must_see=False) or None,
    )
    return bool(is_given) and pin.is_unlocked(household)


def guarded(visit: Visit, dialog: Dialog[Result]) -> Dialog[Result | None]:
    """The PIN is asked for at the start. `Visit.check_pin` ends the dialog if it then changes."""
    if not (yield from unlock(visit.household)):
        return None
    was_guarded = visit.is_guarded
    visit.is_guarded = True
    try:
        return (yield from dialog)
    finally:
        visit.is_guarded = was_guarded
        if not was_guarded:
            visit.household.pin_given = None  # Whoever is back there may be a child.


def change_pin(household: Household) -> Dialog[None]:
    store = household.store
    if pin.has_pin(store):
        options = [Option("Change it", "change"), Option("Take it off", "clear")]
        if (chosen := (yield Choose("The PIN is on.", options))) == "clear":
            pin.clear_pin(store)
            yield Say("There is no PIN now.")
        if chosen != "change":
            return
    asking = partial(Type, read=pin.digits_of, is_secret=True, is_number=True)
    first = yield asking("Choose a PIN.", "4 to 12 digits. It stops mischief, and no more.")
    second = first and (yield asking("Type it once more."))
    if second and second != first:
        raise Illegal("Those did not match, so nothing was changed.")
    if second:
        household.pin_given = pin.set_pin(store, first)
        yield Say("The PIN is set.")

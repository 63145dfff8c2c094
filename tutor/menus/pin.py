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
    """Ask for the PIN, unless it has been given or none is needed. True means go ahead."""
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
    """Run a dialog after asking for the PIN. `Visit.check_pin` ends it if the PIN then changes."""
    if not (yield from unlock(visit.household)):
        return None
    was_guarded = visit.is_guarded
    visit.is_guarded = True
    try:
        return (yield from dialog)
    finally:
        visit.is_guarded = was_guarded
        if not was_guarded:
            visit.household.pin_given = None  # The next page may be in front of a child.


def change_pin(household: Household) -> Dialog[None]:
    store = household.store
    if pin.has_pin(store):
        options = [Option("Change it", "change"), Option("Take it off", "clear")]
        chosen = yield Choose("The PIN is on.", options)
        if chosen == "clear":
            pin.clear_pin(store)
            yield Say("There is no PIN now.")
        if chosen != "change":
            return
    pin_question = partial(Type, read=pin.digits_of, is_secret=True, is_number=True)
    first = yield pin_question("Choose a PIN.", "4 to 12 digits. It stops mischief, and no more.")
    if not first:
        return
    second = yield pin_question("Type it once more.")
    if not second:
        return
    if second != first:
        raise Illegal("Those did not match, so nothing was changed.")
    household.pin_given = pin.set_pin(store, first)
    yield Say("The PIN is set.")

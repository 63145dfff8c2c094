"""Asking for the PIN, and setting it."""

from exercises.errors import Illegal
from tutor.family import pin
from tutor.family.household import Household
from tutor.grownups.steps import Choose, Dialog, Say, Type


def unlock(household: Household) -> Dialog[bool]:
    store = household.store

    def check(typed: str) -> bool:
        if not pin.is_pin(store, typed):
            raise Illegal("That is not the PIN.")
        return True

    if not pin.has_pin(store):
        if household.is_on_network:
            raise Illegal("That is for grown-ups. Set a PIN on the main computer first.")
        return True
    tip = 'Forgot it? Run "dicetutor pin clear".'
    return bool((yield Type("This is for grown-ups. Type the PIN.", tip, check, is_secret=True)))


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
        pin.set_pin(store, first)
        yield Say("The PIN is set.")

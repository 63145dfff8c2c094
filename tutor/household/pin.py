"""The grown-ups' PIN. It stops mischief and no more: the command line can take it off."""

import os
from typing import Any

from exercises.answers import tidy
from exercises.errors import Illegal
from tutor.household.household import Household
from tutor.household.sign_in import tries
from tutor.store.store import Store

_KEY = "pin"
_LENGTHS = range(4, 13)
_HASH_ROUNDS = 200_000


def _hashed(typed: str, salt: str) -> str:
    from hashlib import pbkdf2_hmac

    digits = tidy(typed).replace(" ", "").encode(errors="replace")
    return pbkdf2_hmac("sha256", digits, salt.encode(), _HASH_ROUNDS).hex()


def has_pin(store: Store) -> bool:
    return isinstance(store.family.get(_KEY), dict)


def is_unlocked(household: Household, *, must_see: bool = True) -> bool:
    """Whether a guarded act may be done. A PIN that was typed counts only while it is the PIN."""
    household.store.database.reload(must_see=must_see)
    if not has_pin(household.store):
        # With no PIN, anyone may act, unless the app is on the network or has sign-in.
        return not (household.is_on_network or household.has_sign_in)
    return bool(household.store.family[_KEY] == household.pin_given)


def give_pin(household: Household, typed: str) -> bool:
    """Unlock this window with a typed PIN. A wrong one is refused, so the result is always True."""
    household.store.database.reload(must_see=True)
    stored: Any = household.store.family.get(_KEY)
    if has_pin(household.store):
        salt = str(stored.get("salt"))
        with tries.slowed(household, f"PIN {salt}"):
            if _hashed(typed, salt) != stored.get("hash"):
                raise Illegal("That is not the PIN.")
    household.pin_given = stored
    return True


def digits_of(typed: str) -> str:
    digits = tidy(typed).replace(" ", "")
    if not (digits.isdecimal() and len(digits) in _LENGTHS):
        raise Illegal(f"A PIN is {_LENGTHS[0]} to {_LENGTHS[-1]} digits.")
    return digits


def set_pin(store: Store, typed: str) -> object:
    """Save a new PIN. Returns its stored form, which unlocks a window as its `pin_given`."""
    salt = os.urandom(16).hex()
    stored = {"salt": salt, "hash": _hashed(digits_of(typed), salt)}
    store.set_family(_KEY, stored)
    return stored


def clear_pin(store: Store) -> None:
    if has_pin(store):
        store.set_family(_KEY, None)

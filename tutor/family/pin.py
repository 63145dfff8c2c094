"""The grown-ups' PIN. It stops mischief and no more: the command line can take it off."""

import os
from typing import Any

from exercises.answers import tidy
from exercises.errors import Illegal
from tutor.store.store import Store

_KEY, _DIGITS, _ROUNDS = "pin", range(4, 13), 200_000


def _hashed(typed: str, salt: str) -> str:
    from hashlib import pbkdf2_hmac

    digits = tidy(typed).replace(" ", "").encode(errors="replace")
    return pbkdf2_hmac("sha256", digits, salt.encode(), _ROUNDS).hex()


def has_pin(store: Store) -> bool:
    store.refresh()
    return isinstance(store.family.get(_KEY), dict)


def is_pin(store: Store, typed: str) -> bool:
    kept: Any = store.family.get(_KEY)
    return isinstance(kept, dict) and _hashed(typed, str(kept.get("salt"))) == kept.get("hash")


def digits_of(typed: str) -> str:
    digits = tidy(typed).replace(" ", "")
    if not (digits.isdecimal() and len(digits) in _DIGITS):
        raise Illegal(f"A PIN is {_DIGITS[0]} to {_DIGITS[-1]} digits.")
    return digits


def set_pin(store: Store, typed: str) -> None:
    salt = os.urandom(16).hex()
    store.set_family(_KEY, {"salt": salt, "hash": _hashed(digits_of(typed), salt)})


def clear_pin(store: Store) -> None:
    if has_pin(store):
        store.set_family(_KEY, None)

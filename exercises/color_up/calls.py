"""Bingo, Bango and Bongo, as content/calls.toml lists them."""

from collections.abc import Collection
from typing import NamedTuple

import content


class CallRule(NamedTuple):
    """When a call hits and what it does: a row of content/calls.toml."""

    key: str
    within: int
    pays: int
    wipes: bool = False
    costs: int = 0

    @property
    def name(self) -> str:
        return self.key.capitalize()

    def hits(self, black: int, green: int) -> bool:
        return abs(black - green) <= self.within


CALLS = {key: CallRule(key, **row) for key, row in content.table("calls").items()}


def effect_on_rollers(hits: Collection[CallRule]) -> CallRule | None:
    """The one call, at most, that the rollers suffer: Bingo before Bango."""
    harmful = [call for call in hits if call.wipes or call.costs]
    return max(harmful, key=lambda call: (call.wipes, call.costs), default=None)

"""Prizes: one on a card, and all of them on a shelf."""

from collections.abc import Sequence

from exercises.prizes import Prize
from tutor.ui.art.companion import draw_companion
from tutor.ui.art.text import (
    Block,
    Span,
    aligned,
    blank_lines,
    centered,
    clickable,
    in_groups,
    inked,
    shortened,
    side_by_side,
    spaced,
)

_CARD_WIDTH = 16
_WAVES = ("", " ~~  ~~   ~ ", "   ~~   ~~  ", " ~   ~~  ~~ ")


def draw_prize(prize: Prize) -> Block:
    """A hat is shown on Pip, and a table as a patch of its color."""
    if prize.hat:
        return draw_companion(prize)
    waves = [row.center(14) for row in _WAVES]
    return blank_lines(2) + inked(waves, f"basic on {prize.tile}")


def draw_shelf(prizes: Sequence[Prize], labels: Sequence[str], chosen: int, width: int) -> Block:
    cards = []
    for place, (prize, label) in enumerate(zip(prizes, labels, strict=True)):
        card = _card(prize, label, is_chosen=place == chosen)
        cards.append(clickable(card, f"point({place})"))
    per_row = max(width // (_CARD_WIDTH + 1), 1)
    rows = [side_by_side(row, 1) for row in in_groups(cards, per_row)]
    return aligned([[], *spaced(rows, apart=True)])


def _card(prize: Prize, label: str, *, is_chosen: bool) -> Block:
    title = Span(shortened(prize.title, _CARD_WIDTH), "bold" if is_chosen else "accent")
    caption = Span(f"▲ {label}" if is_chosen else label, "bold hint")
    lines = [*draw_prize(prize), [title], [caption]]
    return [centered(line, _CARD_WIDTH) for line in lines]

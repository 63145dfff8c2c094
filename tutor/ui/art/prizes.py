"""Prizes: one on a card, and all of them on a shelf."""

from collections.abc import Sequence

from exercises.prizes import Prize
from tutor.ui.art.companion import draw_companion
from tutor.ui.art.text import (
    Block,
    Span,
    aligned,
    centered,
    clickable,
    shortened,
    side_by_side,
    spaced,
)

_CARD_WIDTH = 16
_WAVES = ("", " ~~  ~~   ~ ", "   ~~   ~~  ", " ~   ~~  ~~ ")


def draw_prize(prize: Prize) -> Block:
    if prize.hat:
        return draw_companion(prize)
    return [[], [], *([Span(row.center(14), f"basic on {prize.tile}")] for row in _WAVES)]


def draw_shelf(prizes: Sequence[Prize], labels: Sequence[str], chosen: int, width: int) -> Block:
    cards = []
    for place, (prize, label) in enumerate(zip(prizes, labels, strict=True)):
        name = Span(
            shortened(prize.title, _CARD_WIDTH),
            "bold" if place == chosen else "accent",
        )
        under = Span(f"▲ {label}" if place == chosen else label, "bold hint")
        card = [centered(line, _CARD_WIDTH) for line in (*draw_prize(prize), [name], [under])]
        cards.append(clickable(card, f"point({place})"))
    across = max(width // (_CARD_WIDTH + 1), 1)
    rows = (side_by_side(cards[at : at + across], 1) for at in range(0, len(cards), across))
    return aligned([[], *spaced(rows, apart=True)])

"""Prizes: one on a card, and all of them on a shelf."""

from collections.abc import Sequence

from exercises.prizes import Prize
from tutor.activities.practice.overview import Overview
from tutor.learner.earned import Win
from tutor.ui.art.companion import draw_companion
from tutor.ui.art.text import (
    Block,
    Span,
    aligned,
    centered,
    clickable,
    paragraph,
    shortened,
    side_by_side,
    spaced,
    wrapped,
)

_CARD_WIDTH = 16
_WAVES = ("", " ~~  ~~   ~ ", "   ~~   ~~  ", " ~   ~~  ~~ ")


def _picture(prize: Prize) -> Block:
    if prize.hat:
        return draw_companion(prize)
    return [[], [], *([Span(row.center(14), f"basic on {prize.tile}")] for row in _WAVES)]


def draw_todays_prize(overview: Overview, win: Win | None, width: int) -> Block:
    """The one that has been won, or else the next. A hat that is won is on Pip already."""
    if not (prize := win.prize if win else overview.wish):
        return []
    text, ink = (f"★ {win.news}", "bold hint") if win else (overview.next_prize, "accent")
    if prize == overview.earned.worn(overview.learner.settings, "hat"):
        return paragraph(text, width, ink)
    words = [[Span(row, ink)] for row in wrapped(text, min(width - _CARD_WIDTH - 6, 44))]
    return side_by_side([[[], [], [], *words], _picture(prize)], 4)


def draw_shelf(prizes: Sequence[Prize], labels: Sequence[str], chosen: int, width: int) -> Block:
    cards = []
    for place, (prize, label) in enumerate(zip(prizes, labels, strict=True)):
        name = Span(
            shortened(prize.title, _CARD_WIDTH),
            "bold" if place == chosen else "accent" if label else "muted",
        )
        under = Span(
            f"{'▲ ' * (place == chosen)}{label or 'to win'}", "bold hint" if label else "muted"
        )
        card = [centered(line, _CARD_WIDTH) for line in (*_picture(prize), [name], [under])]
        cards.append(clickable(card, f"point({place})"))
    across = max(width // (_CARD_WIDTH + 1), 1)
    rows = (side_by_side(cards[at : at + across], 1) for at in range(0, len(cards), across))
    return aligned([[], *spaced(rows, apart=True)])

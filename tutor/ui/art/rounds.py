"""Home's picture: Pip's greeting, the week, and the day's four rounds as cards."""

from tutor.activities.practice.today import RoundCard, RoundState, Today
from tutor.ui.art.icons import draw_round_icon
from tutor.ui.art.path import draw_bubble, draw_pip, draw_week
from tutor.ui.art.text import (
    Block,
    Span,
    centered,
    clickable,
    gap,
    paragraph,
    shortened,
    side_by_side,
    stacked,
)

_WIDEST_CARD = 19
_LARGE_WIDTH = 110
_LARGE_HEIGHT = 24
_LOOKS = {
    RoundState.DONE: ("╭─╮│╰╯", "good"),
    RoundState.NOW: ("┏━┓┃┗┛", "bold accent"),
    RoundState.LATER: ("╭─╮│╰╯", "muted"),
    RoundState.LEFT_OUT: ("╭┄╮┆╰╯", "muted"),
}
"""Each state has a frame or a mark of its own, as well as a color."""


def draw_home(today: Today, width: int, height: int) -> Block:
    """In a small window the cards lose their pictures, and then Pip gives way to the words."""
    scale = 2 if width >= _LARGE_WIDTH and height >= _LARGE_HEIGHT else 1
    greeting = _greeting(today, width, scale)
    cards = draw_rounds(today, width, scale)
    if len(greeting) + len(cards) > height:
        cards = draw_rounds(today, width, 0)
    if len(greeting) + len(cards) > height:
        greeting = paragraph(today.greeting, width, "bold")
    blocks = [greeting, clickable(cards, "key('1')")]
    return stacked(blocks, height)[:height]


def _greeting(today: Today, width: int, scale: int) -> Block:
    lowered = [[gap(0)]] * (3 * scale - 2)
    bubble = draw_bubble(today.greeting, min(width - 24 - 14 * scale, 52))
    week = [*lowered, [], *draw_week(today.overview)]
    return side_by_side([draw_pip(today.overview, scale), [*lowered, *bubble], week], 2)


def draw_rounds(today: Today, width: int, scale: int) -> Block:
    """At a scale of 0 they have no pictures."""
    room = min((width - 3) // len(today.cards), _WIDEST_CARD + 7 * max(scale - 1, 0))
    cards = []
    for place, card in enumerate(today.cards):
        picture = draw_round_icon(place, scale) if scale else []
        cards.append(_card(card, picture, room))
    return side_by_side(cards, 1)


def _card(card: RoundCard, picture: Block, width: int) -> Block:
    frame, ink = _LOOKS[card.state]
    top_left, across, top_right, side, bottom_left, bottom_right = list(frame)
    inside = width - 2
    under = Span(shortened(card.about, inside), "muted")
    if card.state is RoundState.DONE:
        under = Span("✓ done", "bold good")
    elif card.state is RoundState.LEFT_OUT:
        under = Span("not today", "muted")
    name = Span(card.name, "bold accent" if card.state is RoundState.NOW else "bold")
    wall = Span(side, ink)
    rows = [[wall, *centered(line, inside), wall] for line in (*picture, [name], [under])]
    top = [Span(top_left + across * inside + top_right, ink)]
    bottom = [Span(bottom_left + across * inside + bottom_right, ink)]
    return [top, *rows, bottom]

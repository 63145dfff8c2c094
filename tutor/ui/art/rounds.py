"""Home's picture: Pip's greeting, the week, and the day's four rounds as cards."""

from tutor.activities.practice.overview import Overview
from tutor.activities.practice.today import RoundCard, RoundState, Today
from tutor.ui.art.companion import draw_pip
from tutor.ui.art.icons import draw_round_icon
from tutor.ui.art.text import (
    Block,
    Span,
    blank_lines,
    centered,
    clickable,
    fitted,
    paragraph,
    shortened,
    side_by_side,
    stacked,
    wrapped,
)

_WIDEST_CARD = 19
_WIDEST_LARGE_CARD = 26
_WIDEST_BUBBLE = 52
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
        cards = draw_rounds(today, width, scale=0)
    if len(greeting) + len(cards) > height:
        greeting = paragraph(today.greeting, width, "bold")
    # A click on the cards does what the big button does.
    blocks = [greeting, clickable(cards, "key('1')")]
    return stacked(blocks, height)[:height]


def _greeting(today: Today, width: int, scale: int) -> Block:
    """Draw Pip, a speech bubble at the height of Pip's face, and the week."""
    pip = draw_pip(today.overview, scale)
    top_margin = blank_lines(3 * scale - 2)
    bubble_width = min(width - 24 - 14 * scale, _WIDEST_BUBBLE)
    bubble = top_margin + _bubble(today.greeting, bubble_width)
    week = [*top_margin, [], *_week(today.overview)]
    return side_by_side([pip, bubble, week], 2)


def _bubble(text: str, width: int) -> Block:
    """Draw a speech bubble whose tail points to the left."""
    text_width = width - 6
    edge = "─" * (text_width + 2)
    lines = [[Span(f"  ╭{edge}╮", "muted")]]
    for place, row in enumerate(wrapped(text, text_width)):
        left = "◀ │ " if place == 0 else "  │ "
        words = Span(fitted(row, text_width), "bold")
        lines.append([Span(left, "muted"), words, Span(" │", "muted")])
    lines.append([Span(f"  ╰{edge}╯", "muted")])
    return lines


def _week(overview: Overview) -> Block:
    """Draw each day's initial, over a mark that says whether the child practiced."""
    initials = []
    marks = []
    for day, has_practiced in overview.week:
        is_today = day == overview.today
        initial = f"{day:%a}"[0]
        initials.append(Span(f"{initial} ", "bold" if is_today else "muted"))
        if has_practiced:
            marks.append(Span("✓ ", "good"))
        elif is_today:
            marks.append(Span("○ ", "accent"))
        else:
            marks.append(Span("· ", "muted"))
    return [initials, marks]


def draw_rounds(today: Today, width: int, scale: int) -> Block:
    """Draw a card for each round. At a scale of 0 the cards have no pictures."""
    widest = _WIDEST_LARGE_CARD if scale > 1 else _WIDEST_CARD
    card_width = min((width - 3) // len(today.cards), widest)
    cards = []
    for place, card in enumerate(today.cards):
        picture = draw_round_icon(place, scale) if scale else []
        cards.append(_card(card, picture, card_width))
    return side_by_side(cards, 1)


def _card(card: RoundCard, picture: Block, width: int) -> Block:
    frame, ink = _LOOKS[card.state]
    top_left, across, top_right, side, bottom_left, bottom_right = list(frame)
    inside = width - 2
    if card.state is RoundState.DONE:
        caption = Span("✓ done", "bold good")
    elif card.state is RoundState.LEFT_OUT:
        caption = Span("not today", "muted")
    else:
        caption = Span(shortened(card.about, inside), "muted")
    name = Span(card.name, "bold accent" if card.state is RoundState.NOW else "bold")
    wall = Span(side, ink)
    contents = [*picture, [name], [caption]]
    rows = [[wall, *centered(line, inside), wall] for line in contents]
    top = [Span(top_left + across * inside + top_right, ink)]
    bottom = [Span(bottom_left + across * inside + bottom_right, ink)]
    return [top, *rows, bottom]

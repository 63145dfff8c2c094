"""The end of a game: who won, by what, and each round's winner."""

from typing import Any

from tutor.activities.games.session import GameSession
from tutor.ui.art.icons import draw_cup
from tutor.ui.art.rivals import draw_rival
from tutor.ui.art.scores import draw_boards, draw_sheet
from tutor.ui.art.text import (
    Block,
    Span,
    blank_lines,
    centered,
    paragraph,
    side_by_side,
    stacked,
    total_height,
    wrapped,
)

_PICTURE_WIDTH = 16
_WIDEST_BANNER = 46
_MOST_BANNER_ROWS = 4


def draw_game_over(session: GameSession[Any], width: int, height: int) -> Block:
    """In a short window the boards are left out first, and then the praise."""
    top = _top(session, width, height)
    praise = _praise(session, width)
    sheet = _score_sheet(session, width)
    boards = _boards(session, width)
    for blocks in ([top, praise, sheet, boards], [top, praise, sheet]):
        if total_height(blocks) <= height:
            return stacked(blocks, height)
    return stacked([top, sheet], height)


def _top(session: GameSession[Any], width: int, height: int) -> Block:
    """Draw the banner between two pictures: a cup for a win, and any rival who has spoken."""
    scale = 2 if width >= 110 and height >= 34 else 1
    talk = session.talk
    is_won = session.sheet.has_human_winner
    left = [draw_cup(scale)] if is_won else []
    right = [draw_rival(talk.key, scale)] if talk.latest else left
    pictures_width = _PICTURE_WIDTH * scale * len(left + right)
    banner_width = min(width - pictures_width - 2, _WIDEST_BANNER)
    banner = blank_lines(2 * (scale - 1)) + _banner(session.prompt.text, banner_width, is_won)
    banner.append(centered([Span(session.margin, "bold")], banner_width))
    top = side_by_side([*left, banner, *right], 3)
    if talk.latest:
        top += paragraph(f"“{talk.latest}”", width, "accent")
    return top


def _banner(text: str, width: int, is_won: bool) -> Block:
    paper = "hint" if is_won else "cell"
    ink = "on-color" if is_won else "ink"
    lines = [[Span("▄" * width, paper)]]
    for row in wrapped(text, width - 2)[-_MOST_BANNER_ROWS:]:
        line = centered([Span(row)], width)
        lines.append([Span(span.text, f"bold {ink} on {paper}") for span in line])
    lines.append([Span("▀" * width, paper)])
    return lines


def _praise(session: GameSession[Any], width: int) -> Block:
    lines = []
    for words in (*session.sheet.praise, session.prompt.tip):
        lines += paragraph(words, width, "bold hint")
    return lines


def _score_sheet(session: GameSession[Any], width: int) -> Block:
    sheet = session.sheet
    totals = ["Score", *(player.points for player in session.players)]
    return draw_sheet(sheet, totals, width) + paragraph(sheet.key, width, "muted")


def _boards(session: GameSession[Any], width: int) -> Block:
    """Draw each player's board, over a key to its marks. Empty for a game with no boards."""
    players = session.players
    if not players[0].top:
        return []
    are_few = len(players) <= 2
    boards = draw_boards(players, width, 3 if are_few else 2, apart=are_few)
    key = "★ found alone   ✓ crossed off"
    if session.setup.has_steals:
        key += "   « from a steal"
    return [*boards, [Span(key, "muted")]]

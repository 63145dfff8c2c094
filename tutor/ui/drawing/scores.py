"""Scoreboards and the clock."""

from collections.abc import Sequence
from math import ceil

from rich.cells import cell_len

from exercises.dice import Color
from tutor.activities.core.prompt import Countdown
from tutor.activities.games.score_line import ScoreLine
from tutor.ui.drawing.dice import SIGNS, chip, face_of
from tutor.ui.drawing.text import (
    Block,
    Line,
    Span,
    fitted,
    gap,
    meter,
    padded,
    side_by_side,
    spaced,
    spread,
    width_of,
)

_HURRY_SECONDS = 5


def _name(player: ScoreLine, width: int) -> Line:
    pointer = "★" if player.won else "▶" if player.active else " "
    ink = "bold hint" if player.won or player.active else "bold"
    return [Span(f"{pointer} {fitted(player.name, width)}", ink)]


def draw_cards(players: Sequence[ScoreLine], width: int) -> Block:
    """Players side by side, each over a bar of how far they have come."""
    each = min((width - 2) // len(players) - 2, 28)
    cards = []
    for player in players:
        score = [gap(1), Span(player.score, "ink" if player.active else "muted")]
        bar = meter(
            player.share, each - 3 - len(player.score), "hint" if player.active else "accent"
        )
        cards.append([_name(player, each - 2), [gap(2), *bar, *score]])
    return side_by_side(cards, 2)


def draw_rows(players: Sequence[ScoreLine], width: int, *, roomy: bool) -> Block:
    """A row for each player: their color or call, dice, round score and total."""
    width = min(width - 2, 90)
    name_width, bar_width = (10, width - 68) if width >= 78 else (8, 0)
    rows: list[Block] = []
    for player in players:
        role = player.role.capitalize()
        if player.role in tuple(Color):
            role = f"{SIGNS[Color(player.role)]} {player.role}"
        dice = [it for die in player.dice for it in (chip(face_of(die), die.face.rjust(2)), gap(1))]
        left = [*_name(player, name_width), Span(f" {role:<10}", "muted"), *padded(dice, 20)]
        right = [
            Span(player.working, "bold hint" if player.active else "ink"),
            gap(2),
            *meter(player.share, bar_width),
            Span(f"{player.score:>5}", "bold"),
        ]
        rows.append([spread(left, right, width)])
    return spaced(rows, apart=roomy)


def draw_standings(players: Sequence[ScoreLine]) -> Block:
    name_width = min(max(cell_len(player.name) for player in players), 24) + 2
    return [
        [
            *_name(it, name_width),
            *meter(it.share, 24, "hint" if it.won else "accent"),
            Span(f"{it.score:>12}", "bold"),
        ]
        for it in players
    ]


def draw_clock(countdown: Countdown, width: int) -> Block:
    if countdown.hidden:
        return []
    limit = countdown.limit_seconds
    seconds = ceil(countdown.seconds_left) if limit else int(countdown.used_seconds)
    ink = "hint" if limit and seconds <= _HURRY_SECONDS else "good"
    pace = [Span(f"{countdown.pace:>25}", "muted")] if countdown.pace else []
    bar = meter(seconds / limit, min(width, 80) - 10 - width_of(pace), ink) if limit else []
    return [[*bar, Span(f"{seconds // 60:>3}:{seconds % 60:02}", f"bold {ink}"), *pace]]

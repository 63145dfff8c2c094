"""Scoreboards and the clock."""

from collections.abc import Sequence
from math import ceil

from rich.cells import cell_len

from exercises.dice import Color
from tutor.activities.core.prompt import Countdown
from tutor.activities.core.scores import ScoreLine, ScoreSheet
from tutor.ui.art.board import draw_small_board
from tutor.ui.art.dice import SIGNS, chip, face_of
from tutor.ui.art.text import (
    Block,
    Line,
    Span,
    aligned,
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
    pointer = "▶" if player.active else " "
    if player.won:
        pointer = "♦"
    ink = "bold accent" if player.won or player.active else "bold"
    return [Span(f"{pointer} {fitted(player.name, width)}", ink)]


def draw_label(player: ScoreLine) -> Line:
    """Whose a board is, and how it stands."""
    gold = [Span(f"   ★ {player.gold} found alone", "hint")] if player.gold else []
    return [*_name(player, min(cell_len(player.name), 24)), Span(f"  {player.score}"), *gold]


def draw_boards(
    players: Sequence[ScoreLine], width: int, most_rows: int, *, apart: bool = False
) -> Block:
    """A small board for each player, between their name and their score."""
    name_width = min(max(6, *(cell_len(player.name) for player in players)), 10)
    scores = [player.points for player in players]
    room = width - name_width - 4 - max(map(len, scores))
    boards = (
        side_by_side(
            [
                [_name(player, name_width)],
                draw_small_board(player.top, player.cells, room, most_rows),
                [[Span(score, "bold")]],
            ],
            1,
        )
        for player, score in zip(players, scores, strict=True)
    )
    return aligned(spaced(boards, apart=apart))


def draw_rows(players: Sequence[ScoreLine], width: int, *, roomy: bool) -> Block:
    """A row for each player: their color or call, dice, round score and total."""
    width = min(width - 2, 90)
    name_width, bar_width = (10, width - 68) if width >= 78 else (8, 0)
    rows: list[Block] = []
    for player in players:
        role = player.role.capitalize()
        if player.role in tuple(Color):
            role = f"{SIGNS[Color(player.role)]} {player.role}"
        dice = [
            span for die in player.dice for span in (chip(face_of(die), die.face.rjust(2)), gap(1))
        ]
        left = [*_name(player, name_width), Span(f" {role:<10}", "muted"), *padded(dice, 20)]
        right = [
            Span(player.working, "bold hint" if player.active else "ink"),
            gap(2),
            *meter(player.share, bar_width),
            Span(f"{player.score:>5}", "bold"),
        ]
        rows.append([spread(left, right, width)])
    return spaced(rows, apart=roomy)


def draw_sheet(sheet: ScoreSheet, totals: Sequence[str], width: int) -> Block:
    """A row for each player, with a mark in each round that they won. The latest rounds fit."""
    name_width = min(max(cell_len(row[0]) for row in sheet.rows), 14)
    shown = (width - name_width - 10) // 5
    lines = []
    for seat, ((name, *cells), total) in enumerate(zip(sheet.rows, totals, strict=True), -1):
        scores = [
            Span(f"{cell:>4}♦", "bold") if seat in winners else Span(f"{cell:>4} ", "muted")
            for cell, winners in zip(cells, sheet.round_winners, strict=False)
        ]
        ink = "muted" if seat < 0 else "bold"
        lines.append(
            [Span(fitted(name, name_width), ink), *scores[-shown:], Span(f"{total:>8}", ink)]
        )
    return aligned(lines)


def draw_clock(countdown: Countdown, width: int) -> Block:
    if countdown.hidden:
        return []
    limit = countdown.limit_seconds
    seconds = ceil(countdown.seconds_left) if limit else int(countdown.used_seconds)
    ink = "hint" if limit and seconds <= _HURRY_SECONDS else "good"
    pace = [Span(f"  {countdown.pace:>26}", "muted")] if countdown.pace else []
    bar = meter(seconds / limit, min(width, 80) - 10 - width_of(pace), ink) if limit else []
    return [[*bar, Span(f"{seconds // 60:>3}:{seconds % 60:02}", f"bold {ink}"), *pace]]

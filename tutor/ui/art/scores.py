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

_HEADING_SEAT = -1
"""A score sheet's first row is its heading, which comes before the player in seat 0."""


def _name(player: ScoreLine, width: int) -> Line:
    """Draw a name after a mark for the winner, or for the player whose turn it is."""
    stands_out = player.won or player.active
    pointer = "▶" if stands_out else " "
    ink = "bold accent" if stands_out else "bold"
    return [Span(f"{pointer} {fitted(player.name, width)}", ink)]


def draw_label(player: ScoreLine) -> Line:
    """Draw the line over a player's board: their name, their score and any gold stars."""
    name_width = min(cell_len(player.name), 24)
    label = [*_name(player, name_width), Span(f"  {player.score}")]
    if player.gold:
        label.append(Span(f"   ★ {player.gold} found alone", "hint"))
    return label


def draw_boards(
    players: Sequence[ScoreLine], width: int, most_rows: int, *, apart: bool = False
) -> Block:
    """A small board for each player, between their name and their score."""
    longest_name = max(cell_len(player.name) for player in players)
    name_width = min(max(longest_name, 6), 10)
    score_width = max(len(player.points) for player in players)
    board_width = width - name_width - 4 - score_width
    rows = []
    for player in players:
        name = [_name(player, name_width)]
        board = draw_small_board(player.top, player.cells, board_width, most_rows)
        score = [[Span(player.points, "bold")]]
        rows.append(side_by_side([name, board, score], 1))
    return aligned(spaced(rows, apart=apart))


def draw_rows(players: Sequence[ScoreLine], width: int, *, roomy: bool) -> Block:
    """A row for each player: their color or call, dice, round score and total."""
    width = min(width - 2, 90)
    rows = [[_row(player, width)] for player in players]
    return spaced(rows, apart=roomy)


def _row(player: ScoreLine, width: int) -> Line:
    """A narrow row has a shorter name, and no meter."""
    is_wide = width >= 78
    name = _name(player, 10 if is_wide else 8)
    role = Span(f" {_role(player):<10}", "muted")
    dice = []
    for die in player.dice:
        dice += [chip(face_of(die), die.face.rjust(2)), gap(1)]
    working = Span(player.working, "bold hint" if player.active else "ink")
    bar = meter(player.share, width - 68 if is_wide else 0)
    score = Span(f"{player.score:>5}", "bold")
    left = [*name, role, *padded(dice, 20)]
    right = [working, gap(2), *bar, score]
    return spread(left, right, width)


def _role(player: ScoreLine) -> str:
    """A player's role is either a color, which is shown with its sign, or a call."""
    if player.role in tuple(Color):
        return f"{SIGNS[Color(player.role)]} {player.role}"
    return player.role.capitalize()


def draw_sheet(sheet: ScoreSheet, totals: Sequence[str], width: int) -> Block:
    """Draw a row for each player, with a mark in each round that they won.

    If the rounds do not all fit, the earliest are left out.
    """
    longest_name = max(cell_len(row[0]) for row in sheet.rows)
    name_width = min(longest_name, 14)
    rounds_shown = (width - name_width - 10) // 5
    lines = []
    rows = zip(sheet.rows, totals, strict=True)
    for seat, (row, total) in enumerate(rows, start=_HEADING_SEAT):
        name, *scores = row
        ink = "muted" if seat == _HEADING_SEAT else "bold"
        rounds = _round_scores(scores, seat, sheet)[-rounds_shown:]
        lines.append([Span(fitted(name, name_width), ink), *rounds, Span(f"{total:>8}", ink)])
    return aligned(lines)


def _round_scores(scores: Sequence[str], seat: int, sheet: ScoreSheet) -> Line:
    line = []
    for score, winners in zip(scores, sheet.round_winners, strict=False):
        if seat in winners:
            line.append(Span(f"{score:>4}♦", "bold"))
        else:
            line.append(Span(f"{score:>4} ", "muted"))
    return line


def draw_clock(countdown: Countdown, width: int) -> Block:
    """With a limit, the clock counts down beside a shrinking bar. Without one, it counts up."""
    if countdown.hidden:
        return []
    limit = countdown.limit_seconds
    seconds = ceil(countdown.seconds_left) if limit else int(countdown.used_seconds)
    ink = "hint" if limit and seconds <= countdown.hurry_seconds else "good"
    figures = Span(f"{seconds // 60:>3}:{seconds % 60:02}", f"bold {ink}")
    pace = [Span(f"  {countdown.pace:>26}", "muted")] if countdown.pace else []
    if not limit:
        return [[figures, *pace]]
    bar_width = min(width, 80) - 10 - width_of(pace)
    return [[*meter(seconds / limit, bar_width, ink), figures, *pace]]

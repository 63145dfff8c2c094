"""The league's pictures: its ladder of divisions beside a season's games, and a season's cup."""

from collections.abc import Sequence

from exercises.divisions import DIVISIONS, POINTS_TO_CLIMB, SEASON_GAMES
from exercises.phrases import counted
from tutor.learner.seasons import LeagueStanding, Season
from tutor.ui.art.icons import draw_cup
from tutor.ui.art.text import (
    Block,
    Line,
    Span,
    blank_lines,
    centered,
    inked,
    paragraph,
    side_by_side,
    stacked,
    total_height,
)

_RUNG_WIDTH = 21
_SLOT_WIDTH = 6
_SEASON_WIDTH = SEASON_GAMES * (_SLOT_WIDTH + 1) - 1


def draw_ladder(standing: LeagueStanding, height: int) -> Block:
    """Draw the divisions beside the season. A short window has only those near the child's own."""
    rungs = [_rung(number, standing) for number in reversed(DIVISIONS)]
    own_rung = len(DIVISIONS) - standing.division.number
    first = max(min(own_rung - height // 2, len(rungs) - height), 0)
    ladder = rungs[first : first + height]
    season = stacked(_season_blocks(standing.season), height)
    above_season = blank_lines((len(ladder) - len(season)) // 2)
    return side_by_side([ladder, above_season + season], 5)[:height]


def _rung(number: int, standing: LeagueStanding) -> Line:
    mark = "·"
    ink = "muted"
    if number == standing.division.number:
        mark = "●"
        ink = "bold on-color on accent"
    elif number < standing.division.number:
        mark = "✓"
        ink = "good"
    return [Span(f" {mark} {DIVISIONS[number].label}".ljust(_RUNG_WIDTH), ink)]


def _season_blocks(season: Season) -> list[Block]:
    title = centered([Span(season.division.title, "bold")], _SEASON_WIDTH)
    return [[title], _slots(season), _points(season)]


def _points(season: Season) -> Block:
    """Draw a dot for each point that it takes to climb, over the points in words."""
    won = Span("● " * min(season.points, POINTS_TO_CLIMB), "hint")
    wanted = Span("○ " * season.points_wanted, "muted")
    if season.is_climbing:
        words = f"{season.points} of {POINTS_TO_CLIMB} points"
    else:
        words = counted(season.points, "point")
    lines = [[won, wanted], [Span(words, "bold")]]
    return [centered(line, _SEASON_WIDTH) for line in lines]


def _slots(season: Season) -> Block:
    """A box for each game, with its points."""
    boxes = []
    for game in season.games:
        ink = "good" if game.points else "muted"
        boxes.append(_box(f"+{game.points}", ink))
    if season.games_left:
        boxes.append(_box("▶", "bold accent"))
    boxes += [_box("", "muted")] * (SEASON_GAMES - len(boxes))
    return side_by_side(boxes, 1)


def _box(text: str, ink: str) -> Block:
    inside = _SLOT_WIDTH - 2
    edge = "─" * inside
    return inked([f"╭{edge}╮", f"│{text.center(inside)}│", f"╰{edge}╯"], ink)


def draw_season_cup(season: Season, words: Sequence[str], width: int, height: int) -> Block:
    """Draw a finished season's games and words, under any cup that there is room for."""
    sentences = []
    for sentence in words:
        sentences += paragraph(sentence, width, "bold hint")
    title = [[Span(season.division.title, "bold")]]
    blocks = [title + _slots(season), sentences]
    room = height - total_height(blocks)
    if season.cup and room >= 4:
        scale = 2 if room >= 10 else 1
        blocks.insert(0, draw_cup(scale, season.cup))
    return stacked(blocks, height)[:height]

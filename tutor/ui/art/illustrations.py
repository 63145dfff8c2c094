"""Drawing whatever a page is illustrated with."""

from exercises.rivals import RIVALS
from tutor.activities.drills.results import Results
from tutor.activities.practice.summary import Summary
from tutor.learner import records
from tutor.learner.pace import Pace
from tutor.menus.illustrations import (
    DrillHistory,
    Illustration,
    Ladder,
    Logo,
    PrizeCard,
    RivalCard,
    SeasonCup,
)
from tutor.ui.art.charts import draw_pace, draw_runs
from tutor.ui.art.dice import draw_logo
from tutor.ui.art.game_over import draw_game_over
from tutor.ui.art.league import draw_ladder, draw_season_cup
from tutor.ui.art.prizes import draw_prize
from tutor.ui.art.results import draw_results
from tutor.ui.art.rivals import draw_rival
from tutor.ui.art.summary import draw_summary
from tutor.ui.art.text import Block, Span, inked, paragraph, side_by_side, wrapped

_MOST_RUNS_CHARTED = 10
_RIVAL_TEXT_WIDTH = 40


def draw_illustration(picture: Illustration, width: int, height: int) -> Block:
    match picture:
        case Logo():
            return draw_logo(width, height)
        case RivalCard():
            return _rival_card(picture.key, height)
        case PrizeCard():
            return draw_prize(picture.prize)[:height]
        case DrillHistory():
            return _history(picture, width, height)
        case Ladder():
            return draw_ladder(picture.standing, height)
        case SeasonCup():
            return draw_season_cup(picture.season, picture.words, width, height)
        case Summary():
            return draw_summary(picture, width, height)
        case Results():
            return draw_results(picture, width, height)
    return draw_game_over(picture, width, height)


def _rival_card(key: str, height: int) -> Block:
    """Draw a rival's face beside their name, their greeting and how they play."""
    rival = RIVALS[key]
    face = draw_rival(key, scale=2 if height >= 10 else 1)
    greeting = rival.says["hello"][0]
    heading = [Span(rival.name, "bold"), Span(f"  “{greeting}”", "accent")]
    rows = wrapped(rival.plays, _RIVAL_TEXT_WIDTH)
    how_they_play = inked(row.ljust(_RIVAL_TEXT_WIDTH) for row in rows)
    words = [heading, [], *how_they_play]
    return side_by_side([face, words], 3)[:height]


def _history(history: DrillHistory, width: int, height: int) -> Block:
    """Say what the best run was. If there is room, chart the pace, or else the scores."""
    challenge, runs = history
    text = f"No best yet for {records.describe(challenge)}. Set one!"
    if best := records.best(runs):
        when = f"{best.day:%b} {best.day.day}"
        text = f"★ Best: {records.standing(best)}, on {when}"
    heading = paragraph(text, width, "hint")
    rows = height - 4
    if not runs or rows <= 0:
        return heading
    pace = Pace.of(runs)
    if len(pace.runs) > 1:
        return heading + draw_pace(pace, rows, width)
    return heading + draw_runs(runs[-_MOST_RUNS_CHARTED:], rows)

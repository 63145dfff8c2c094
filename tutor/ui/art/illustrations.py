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
from tutor.ui.art.charts import draw_pace, draw_results, draw_runs
from tutor.ui.art.dice import draw_logo
from tutor.ui.art.game_over import draw_game_over
from tutor.ui.art.league import draw_ladder, draw_season_cup
from tutor.ui.art.prizes import draw_prize
from tutor.ui.art.rivals import draw_rival
from tutor.ui.art.summary import draw_summary
from tutor.ui.art.text import Block, Span, paragraph, side_by_side, wrapped

_CHARTED = 10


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
    rival = RIVALS[key]
    plays = [[Span(row.ljust(40))] for row in wrapped(rival.plays, 40)]
    said = [[Span(rival.name, "bold"), Span(f"  “{rival.says['hello'][0]}”", "accent")], [], *plays]
    return side_by_side([draw_rival(key, 2 if height >= 10 else 1), said], 3)[:height]


def _history(history: DrillHistory, width: int, height: int) -> Block:
    challenge, runs = history
    text = f"No best yet for {records.describe(challenge)}. Set one!"
    if best := records.best(runs):
        when = f"{best.day:%b} {best.day.day}"
        text = f"★ Best: {records.standing(best)}, on {when}"
    rows = height - 4
    chart = []
    if runs and rows > 0:
        chart = draw_runs(runs[-_CHARTED:], rows)
        if (pace := Pace.of(runs)).runs[1:]:
            chart = draw_pace(pace, rows, width)
    return [*paragraph(text, width, "hint"), *chart]

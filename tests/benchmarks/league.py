"""A school year of rounds and league games, for random children and for four named kinds.

python -m tests.benchmarks.league [--children 50] [--each 3] [--weeks 36] [--seed 0]

A game's time is the child's own thinking, and a second and a half to read each prompt.
"""

import argparse
from collections import defaultdict
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass, field
from functools import partial
from itertools import repeat
from random import Random
from statistics import median, quantiles

from exercises.path import HOMES
from exercises.questions import Compare, CrossOff, Total
from exercises.skills import SKILLS, fact_of
from exercises.thirteen_up.game import Phase
from tests.benchmarks.generator import Child, plain
from tests.benchmarks.pupils import EXPERT
from tests.benchmarks.sittings import seated, typed_for
from tutor.activities.core.prompt import Ask
from tutor.activities.games.league_words import how_far
from tutor.activities.league.dealing import next_game
from tutor.activities.league.fixture import Fixture
from tutor.household.league import can_take_away

SECONDS_TO_READ = 1.5
_VARIATION_3 = 5
_NAMED = {
    "expert": {"knows": EXPERT, "start": 5},
    "middling second-grader": {"knows": 2, "start": 2, "pace": 1.5, "slips": 0.04},
    "skipper": {"skips": 1.0},
    "guesser": {"guesses": 1.0},
}


def play(session, child, day, notice=lambda question: None):
    """To its end. Returns the seconds that it all took. `notice` is shown each question."""
    rng = Random(f"{child.seed} {day}")
    seconds = 0.0
    while (prompt := session.prompt).ask is not Ask.OVER:
        question = session.task and session.task.question
        seconds += SECONDS_TO_READ
        if prompt.ask not in (Ask.LINE, Ask.MARKS, Ask.CHOICE):
            session.go_on()
        elif prompt.ask is Ask.CHOICE:
            session.answer(rng.choice(prompt.choices).key)
            seconds += 2
        elif session.game.phase is Phase.STEAL:
            turn = session.game.current
            response = child.respond(turn.steal_question, day)
            seen = [mark.number for mark in response.marks if mark.number in turn.unclaimed]
            session.answer(str(seen[0]) if seen else "none")
            seconds += min(response.seconds, 10)
        elif question and not isinstance(question, Compare):
            notice(question)
            seconds += _answer(session, child.respond(question, day))
        else:
            session.skip()
    return seconds


def _answer(session, response):
    """Against a clock, only the share of a roll that there was time for is marked."""
    typed = typed_for(response)
    limit = session.countdown.limit_seconds if session.countdown else response.seconds
    session.household.clock.advance(min(response.seconds, limit))
    if response.seconds > limit:
        reached = response.marks[: int(len(response.marks) * limit / response.seconds)]
        for mark in reached:
            session.mark(str(mark.number))
        session.time_up()
        return limit
    if typed:
        session.answer(typed)
    else:
        session.skip()
    return response.seconds


@dataclass
class Year:
    """What became of one child."""

    seed: int
    start: int = 0
    divisions: list = field(default_factory=list)
    """After each week."""
    unmet: list = field(default_factory=list)
    held_back: list = field(default_factory=list)
    """Seasons of five careful games that led nowhere."""
    idle_climbs: int = 0
    """Seasons that were mostly skipped or guessed, and led up."""
    seconds: dict = field(default_factory=partial(defaultdict, list))
    wins: list = field(default_factory=list)
    last_goal: str = ""


def a_year(child, weeks):
    year = Year(child.seed)
    with seated(child) as sittings:
        household = sittings.household
        wants_clock = Random(child.seed).random() < 0.8
        household.store.set_setting(
            sittings.learner, "league-clock", "on" if wants_clock else "off"
        )
        days = set(child.days(7 * weeks))
        for week in range(weeks):
            for day in sorted(days.intersection(range(7 * week, 7 * week + 5))):
                sittings.practice([day])
                _a_game(sittings, day + 0.01, year)
            standing = Fixture(household, sittings.learner).standing
            year.divisions.append(standing.division.number)
        year.last_goal = how_far(standing)
        _judge_seasons(standing, can_take_away(sittings.mastery), year)
    return year


def _a_game(sittings, day, year):
    def notice(question):
        if not _has_met(sittings, question):
            year.unmet.append(question)

    session = next_game(sittings.household, sittings.learner)
    year.start = year.start or session.setup.division
    year.seconds[session.setup.kind.key].append(play(session, sittings.child, day, notice))
    year.wins.append(0 in session.game.winners)


def _has_met(sittings, question):
    """By their grade, or by the log of their practice."""
    skill = question.skill
    if isinstance(question, CrossOff):
        skill = "subtract" if any(die.color == "red" for die in question.dice) else "add"
    grade = SKILLS[skill].grade
    if grade is not None and grade <= sittings.learner.grade:
        return True
    fact = fact_of(question) if isinstance(question, Total) else None
    if fact in HOMES and sittings.mastery.journey.is_passed(HOMES[fact]):
        return True
    practiced = (attempt.response.question for attempt in reversed(sittings.log))
    if fact in HOMES:
        return any(fact_of(earlier) == fact for earlier in practiced)
    return any(earlier.skill == skill for earlier in practiced)


def _judge_seasons(standing, takes_away, year):
    for season, following in zip(standing.past, (*standing.past, standing.season)[1:], strict=True):
        has_climbed = following.division.number > season.division.number
        can_climb = season.division.above and season.division.has_red_die
        if can_climb and all(game.work.is_careful for game in season.games) and not has_climbed:
            year.held_back.append(season.number)
        year.idle_climbs += has_climbed and season.division.has_red_die and not season.cup
    if standing.has_won_a_place and takes_away:
        year.held_back.append(standing.season.number)


def _describe(name, year):
    reached = [week for week, number in enumerate(year.divisions, 1) if number >= _VARIATION_3]
    when = f"Variation 3 in week {reached[0]}" if reached else "no Variation 3"
    print(f"{name}: from {year.start} to {year.divisions[-1]}; {when}; “{year.last_goal}”")


def _sum_up(years):
    print(f"{len(years)} random children.")
    print(f"Careful seasons that led nowhere: {sum(len(year.held_back) for year in years)}")
    print(f"Idle seasons that led up: {sum(year.idle_climbs for year in years)}")
    print(f"Questions not yet met: {[(year.seed, year.unmet[0]) for year in years if year.unmet]}")
    ends = sorted(year.divisions[-1] for year in years)
    print("Children in each division at the end:", {end: ends.count(end) for end in ends})
    wins = [won for year in years for won in year.wins]
    print(f"Won or tied: {sum(wins) / len(wins):.0%} of {len(wins)} games.")
    for game in dict.fromkeys(game for year in years for game in year.seconds):
        times = [seconds for year in years for seconds in year.seconds.get(game, ())]
        late = sum(seconds > 300 for seconds in times)
        slowest = quantiles([*times, *times], n=20)[-1]
        print(
            f"{game}: {len(times)} games, median {median(times):.0f} s, "
            f"95th {slowest:.0f} s, {late} over five minutes"
        )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--children", type=int, default=50)
    parser.add_argument("--each", type=int, default=3, help="of each named kind")
    parser.add_argument("--weeks", type=int, default=36)
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    with ProcessPoolExecutor() as pool:
        for name in _NAMED:
            seeds = range(options.seed, options.seed + options.each)
            for year in pool.map(_a_named_year, seeds, repeat(name), repeat(options.weeks)):
                _describe(name, year)
        seeds = range(options.seed, options.seed + options.children)
        _sum_up(list(pool.map(_a_random_year, seeds, repeat(options.weeks))))


def _a_named_year(seed, name, weeks):
    return a_year(plain(seed, **_NAMED[name]), weeks)


def _a_random_year(seed, weeks):
    return a_year(Child(seed), weeks)


if __name__ == "__main__":
    main()

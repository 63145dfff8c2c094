"""One summary of a learner, as data. The screen and every format are made from it."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import InitVar, dataclass, field
from datetime import date
from functools import cached_property
from itertools import groupby
from typing import Any, NamedTuple

import content
from exercises.habits import ROLLS
from exercises.questions import CrossOff
from exercises.skills import SKILLS
from exercises.skills.base import Skill
from exercises.thirteen_up.shapes import Shape
from exercises.thirteen_up.solver import WayKind, simplest_kinds
from tutor.household.league import placement, standing_of
from tutor.learner import records
from tutor.learner.attempt import Attempt, Outcome, Response
from tutor.learner.model.mastery import SkillStatus
from tutor.learner.names import Learner
from tutor.learner.records import Run
from tutor.learner.seasons import LeagueStanding, Season
from tutor.reports.assigned import Assigned, how_it_went
from tutor.reports.facts import Grid, grids
from tutor.reports.finding import WEEK_DAYS, DaySpan, Kind
from tutor.reports.outline import Outline, outline_of, whole_minutes
from tutor.reports.roll_weeks import RollSums, RollWeeks
from tutor.reports.sentences import mistake_name
from tutor.reports.trends import SkillTrend, trend_of
from tutor.reports.week import Week
from tutor.store.games import SavedGame
from tutor.store.log import Attempts, Track
from tutor.store.store import Store
from tutor.store.tables import GameStatus

_FEWEST_TO_RECUR = 2
_DAYS_IN_FULL = 14
"""How many of the latest days of practice have each of their questions listed."""
_PAST_ASSIGNMENTS = 6


@dataclass(slots=True)
class Counts:
    """How much was asked and got right, over a day, a skill or a period."""

    questions: int = 0
    correct: int = 0
    """Questions that were wholly right at the first try, without a hint."""
    totals: int = 0
    """Questions other than rolls."""
    totals_correct: int = 0
    numbers_found: int = 0
    numbers_possible: int = 0
    false_marks: int = 0
    hinted: int = 0
    """Questions that had a hint."""
    totals_hinted: int = 0
    """Totals that were right after a hint."""
    skipped: int = 0
    seconds: float = 0.0

    @property
    def minutes(self) -> int:
        return whole_minutes(self.seconds, self.questions)

    def add(self, other: "Counts") -> None:
        for name in self.__slots__:
            setattr(self, name, getattr(self, name) + getattr(other, name))


@dataclass(frozen=True)
class SkillRow:
    """How one skill stands in a report."""

    skill: Skill[Any]
    stage: SkillStatus
    level: float
    trend: SkillTrend | None
    counts: Counts
    done: int
    of: int
    """`done` out of `of` facts are known. For a skill with no facts, these count stops passed."""
    unchecked: int
    """How many of its facts have still to be checked."""


class GameTally(NamedTuple):
    """How many games of one kind were finished, won and drawn."""

    played: int
    won: int
    drawn: int


@dataclass(frozen=True)
class RecurringMistake:
    """A kind of mistake that keeps coming back, with the latest example of it."""

    kind: str
    count: int
    example: Response

    @property
    def name(self) -> str:
        return mistake_name(self.kind)


@dataclass
class PeriodSummary(Outline):
    """One learner's figures over one period."""

    attempts: Attempts
    all_runs: Sequence[Run] = ()
    all_games: Sequence[SavedGame] = ()
    simulated: bool = False
    past_work: Sequence[Assigned] = ()
    """Earlier assignments, the latest first."""
    games_standing: LeagueStanding | None = None
    """Where the learner stands in the league. None for the example, which has played no games."""
    track: InitVar[Track] = iter
    overall: Counts = field(init=False, default_factory=Counts)
    days: dict[date, Counts] = field(init=False)
    ways: dict[WayKind, tuple[int, int]] = field(init=False)
    """For each kind of way, the numbers found and possible, in rolls that were not cut short."""

    def __post_init__(self, track: Track) -> None:
        """Count everything in one pass over the attempts, keeping only the latest in memory."""
        self._skill_counts: dict[str, Counts] = defaultdict(Counts)
        self._mistakes = Counter[str]()
        self._latest_mistake = dict[str, Response]()
        self._latest_days: dict[date, list[Attempt]] = {}
        self._roll_weeks = RollWeeks(self.today)
        self._day_counts: dict[date, Counts] = defaultdict(Counts)
        way_tallies = Counter[tuple[WayKind, bool]]()
        for day, attempts in groupby(track(self.attempts), lambda attempt: attempt.day):
            by_skill: dict[str, Counts] = defaultdict(Counts)
            for attempt in attempts:
                response = attempt.response
                _count(response, by_skill[response.question.skill], way_tallies)
                self._note_details(attempt)
            self._add_day(day, by_skill)
        self.days = dict(sorted(self._day_counts.items()))
        self.ways = _found_and_possible(way_tallies)

    def _add_day(self, day: date, by_skill: Mapping[str, Counts]) -> None:
        for skill, counts in by_skill.items():
            self.overall.add(counts)
            self._day_counts[day].add(counts)
            self._skill_counts[skill].add(counts)

    def _note_details(self, attempt: Attempt) -> None:
        """Note an attempt's roll and mistakes, and keep it while its day is among the latest."""
        self._roll_weeks.add(attempt)
        response = attempt.response
        for kind in response.mistakes:
            self._mistakes[kind] += 1
            self._latest_mistake[kind] = response
        self._latest_days.setdefault(attempt.day, []).append(attempt)
        if len(self._latest_days) > _DAYS_IN_FULL:
            del self._latest_days[min(self._latest_days)]

    @cached_property
    def standings(self) -> list[SkillRow]:
        """A row for each skill that was practiced in the period."""
        practiced = {key for key, counts in self._skill_counts.items() if counts.questions}
        return [self._skill_row(key) for key in SKILLS if key in practiced]

    def _skill_row(self, key: str) -> SkillRow:
        """The counts and the trend are for the period. The rest is as it stands today."""
        mastery = self.mastery
        today = self.today
        stage = mastery.status(key, today)
        level = mastery.level(key)
        trend = trend_of(self, key)
        done, of = mastery.progress_in(key, today)
        facts = mastery.facts_in_view(key, today)
        unchecked = sum(mastery.fluency.is_unchecked(fact, today.toordinal()) for fact in facts)
        counts = self._skill_counts[key]
        return SkillRow(SKILLS[key], stage, level, trend, counts, done, of, unchecked)

    @property
    def latest_days(self) -> list[tuple[date, list[Attempt]]]:
        """The latest days of practice, newest first, each with its attempts."""
        return sorted(self._latest_days.items(), reverse=True)

    @cached_property
    def week(self) -> Week:
        """The seven days that end today, whatever the summary's period is."""
        if not self.since:
            return Week(self)
        all_time = Outline(self.learner, self.today, None, self.mastery, self.assigned, self.recent)
        return Week(all_time)

    @cached_property
    def rolls_by_week(self) -> dict[DaySpan, RollSums]:
        """The sums for rolls of three dice. A week that is partly in the period counts in full."""
        if not self.since:
            return self._roll_weeks.of(Shape.THREE_DICE)
        weeks = RollWeeks(self.today)
        week_earlier = max(self.since.toordinal() - WEEK_DAYS, 1)
        span = DaySpan.of(week_earlier, self.today.toordinal())
        for attempt in self.recent.read(span, ROLLS):
            weeks.add(attempt)
        by_week = weeks.of(Shape.THREE_DICE)
        return {week: sums for week, sums in by_week.items() if week.last >= self.since}

    @property
    def league(self) -> LeagueStanding:
        """Where the learner stands in the league, or else where they would start."""
        return self.games_standing or LeagueStanding(Season(1, placement(self.mastery)))

    @cached_property
    def all_grids(self) -> list[Grid]:
        return list(grids(self.mastery, self.today, whole=True))

    @cached_property
    def grids(self) -> list[Grid]:
        """The grids that have something to show.

        First is the skill of the main finding, then that of the learner's stop, and then the most
        lately asked.
        """
        finding_skill = self.findings[0].skill

        def order(grid: Grid) -> tuple[bool, bool, float]:
            last_asked = self.mastery.skills[grid.key].last_asked
            return grid.key != finding_skill, grid.key != self.stop.skill, -last_asked

        cropped = grids(self.mastery, self.today, whole=False)
        return sorted((grid for grid in cropped if not grid.is_empty), key=order)

    @cached_property
    def recurring_mistakes(self) -> list[RecurringMistake]:
        """The kinds of mistake that were made more than once, the commonest first."""
        mistakes = []
        for kind, count in self._mistakes.most_common():
            if count >= _FEWEST_TO_RECUR and kind in content.table("mistakes"):
                mistakes.append(RecurringMistake(kind, count, self._latest_mistake[kind]))
        return mistakes

    @property
    def mistakes_worth_telling(self) -> list[RecurringMistake]:
        """There are none for a child who is guessing, whose answers fit one only by chance."""
        if self.findings[0].kind is Kind.GUESSING:
            return []
        return self.recurring_mistakes

    @cached_property
    def runs(self) -> list[Run]:
        """The drills that were finished in the period."""
        return [run for run in self.all_runs if run.finished and self.covers(run.day)]

    @cached_property
    def bests(self) -> list[Run]:
        """The best run ever for each setting, latest first."""
        by_setting = {run.challenge.setting: run.challenge for run in self.all_runs}
        bests = []
        for challenge in by_setting.values():
            alike = records.like(challenge, self.all_runs)
            if best := records.best(alike):
                bests.append(best)
        return sorted(bests, key=lambda run: run.at, reverse=True)

    @cached_property
    def games(self) -> Mapping[str, GameTally]:
        """The tally of each game that was finished in the period, by its key."""
        played = Counter[str]()
        won = Counter[str]()
        drawn = Counter[str]()
        for game in self.all_games:
            if game.status is GameStatus.FINISHED and self.covers(game.day):
                played[game.key] += 1
                won[game.key] += game.is_win
                drawn[game.key] += game.is_draw
        return {key: GameTally(played[key], won[key], drawn[key]) for key in played}


def _count(response: Response, counts: Counts, way_tallies: Counter[tuple[WayKind, bool]]) -> None:
    """Add one response to `counts`.

    A finished roll's numbers also go into `way_tallies`, by kind of way and whether each was found.
    """
    counts.seconds += response.active_seconds
    if response.outcome is Outcome.LEFT:
        return
    counts.questions += 1
    counts.correct += response.unaided
    counts.hinted += response.hint_level > 0
    counts.skipped += response.outcome is Outcome.SKIPPED
    question = response.question
    if not isinstance(question, CrossOff):
        counts.totals += 1
        counts.totals_correct += response.unaided
        counts.totals_hinted += response.correct and response.hint_level > 0
        return
    marked = {mark.number for mark in response.marks}
    is_finished = response.finished
    kinds = simplest_kinds(question.dice, question.top)
    counts.false_marks += len(marked - kinds.keys())
    for number, kind in kinds.items():
        if number >= question.first and number not in question.crossed:
            is_found = number in marked
            counts.numbers_possible += 1
            counts.numbers_found += is_found
            if is_finished:
                way_tallies[kind, is_found] += 1


def _found_and_possible(
    way_tallies: Counter[tuple[WayKind, bool]],
) -> dict[WayKind, tuple[int, int]]:
    """For each kind of way that came up, how many numbers were found, and how many could be."""
    ways = {}
    for kind in WayKind:
        found = way_tallies[kind, True]
        possible = found + way_tallies[kind, False]
        if possible:
            ways[kind] = found, possible
    return ways


def summarize(
    store: Store, learner: Learner, today: date, since: date | None = None, track: Track = iter
) -> PeriodSummary:
    """Read the learner's log from `since` up to today, or else all of it, and sum it up."""
    outline = outline_of(store, learner, today, since, track)
    mastery = outline.mastery
    last_day = today if since else None
    log = store.answers.log(learner, since, last_day)
    past_work = _past_work(store, learner, outline.assigned)
    runs = store.runs.of(learner)
    games = store.games.of(learner)
    league = standing_of(store, learner, mastery)
    summary = PeriodSummary(
        learner,
        today,
        since,
        mastery,
        outline.assigned,
        outline.recent,
        log,
        runs,
        games,
        past_work=past_work,
        games_standing=league,
        track=track,
    )
    store.answers.notice_spoiled(log)
    return summary


def _past_work(store: Store, learner: Learner, current: Assigned | None) -> list[Assigned]:
    """How the latest few assignments went, apart from the current one."""
    current_task = current.assignment if current else None
    latest_first = reversed(store.assignments.history(learner))
    earlier = [task for task in latest_first if task != current_task]
    return [how_it_went(store, learner, task) for task in earlier[:_PAST_ASSIGNMENTS]]

"""One summary of a learner, as data. The screen and every format are made from it."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import InitVar, dataclass, field
from datetime import date
from functools import cached_property
from itertools import groupby
from typing import Any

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
from tutor.learner.seasons import Season, Standing
from tutor.reports.assigned import Assigned, how_it_went
from tutor.reports.facts import Grid, grids
from tutor.reports.finding import WEEK_DAYS, Kind, Span
from tutor.reports.outline import Outline, outline_of, whole_minutes
from tutor.reports.roll_weeks import RollSums, RollWeeks
from tutor.reports.sentences import mistake_name
from tutor.reports.trends import SkillTrend, trend_of
from tutor.reports.week import Week
from tutor.store.games import SavedGame
from tutor.store.log import Attempts, Track
from tutor.store.store import Store
from tutor.store.tables import GameStatus

_RECURRING = 2
_DAYS_IN_FULL = 14
_PAST_ASSIGNMENTS = 6


@dataclass(slots=True)
class Counts:
    """How much was asked and got right, over a day, a skill or a period."""

    questions: int = 0
    correct: int = 0
    """Wholly right at the first try, without a hint."""
    totals: int = 0
    totals_correct: int = 0
    numbers_found: int = 0
    numbers_possible: int = 0
    false_marks: int = 0
    hinted: int = 0
    """Questions that had a hint."""
    totals_hinted: int = 0
    """Totals that were right after one."""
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
    """Its facts that are known; or with no facts, its stops that are passed."""
    unchecked: int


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
class Summary(Outline):
    """One learner's figures over one period."""

    attempts: Attempts
    all_runs: Sequence[Run] = ()
    all_games: Sequence[SavedGame] = ()
    simulated: bool = False
    past_work: Sequence[Assigned] = ()
    """Earlier assignments, the latest first."""
    games_standing: Standing | None = None
    """None for an example, which has played no games."""
    track: InitVar[Track] = iter
    overall: Counts = field(init=False, default_factory=Counts)
    days: dict[date, Counts] = field(init=False)
    ways: dict[WayKind, tuple[int, int]] = field(init=False)
    """For each kind of way, the numbers found and possible, in rolls that were not cut short."""

    def __post_init__(self, track: Track) -> None:
        """One pass over the attempts, of which only a few are kept."""
        self._skill_counts: dict[str, Counts] = defaultdict(Counts)
        self._mistakes = Counter[str]()
        self._latest_mistake = dict[str, Response]()
        self._latest_days: dict[date, list[Attempt]] = {}
        self._roll_weeks = RollWeeks(self.today)
        days: dict[date, Counts] = defaultdict(Counts)
        tallies = Counter[tuple[WayKind, bool]]()
        for day, of_day in groupby(track(self.attempts), lambda attempt: attempt.day):
            cells: dict[str, Counts] = defaultdict(Counts)
            for attempt in of_day:
                _count(attempt.response, cells[attempt.response.question.skill], tallies)
                self._notice(attempt)
            for skill, counts in cells.items():
                for total in (self.overall, days[day], self._skill_counts[skill]):
                    total.add(counts)
        self.days = dict(sorted(days.items()))
        ways = {
            kind: (tallies[kind, True], tallies[kind, True] + tallies[kind, False])
            for kind in WayKind
        }
        self.ways = {kind: counts for kind, counts in ways.items() if counts[1]}

    def _notice(self, attempt: Attempt) -> None:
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
        """Of the skills practiced in the period. SkillStatus and level are as they stand today."""
        mastery = self.mastery
        return [
            SkillRow(
                skill,
                mastery.status(key, self.today),
                mastery.level(key),
                trend_of(self, key),
                self._skill_counts[key],
                *mastery.progress_in(key, self.today),
                sum(
                    mastery.fluency.is_unchecked(fact, self.today.toordinal())
                    for fact in mastery.facts_in_view(key, self.today)
                ),
            )
            for key, skill in SKILLS.items()
            if key in self._skill_counts and self._skill_counts[key].questions
        ]

    @property
    def latest_days(self) -> list[tuple[date, list[Attempt]]]:
        """Newest first, each with its attempts."""
        return sorted(self._latest_days.items(), reverse=True)

    @cached_property
    def week(self) -> Week:
        """Whatever the period."""
        all_time = Outline(self.learner, self.today, None, self.mastery, self.assigned, self.recent)
        return Week(all_time if self.since else self)

    @cached_property
    def rolls_by_week(self) -> dict[Span, RollSums]:
        """Of three dice. A period may begin in the middle of a week, which is then taken whole."""
        if not self.since:
            return self._roll_weeks.of(Shape.THREE_DICE)
        weeks = RollWeeks(self.today)
        first = max(self.since.toordinal() - WEEK_DAYS, 1)
        for attempt in self.recent.read(Span.of(first, self.today.toordinal()), ROLLS):
            weeks.add(attempt)
        by_week = weeks.of(Shape.THREE_DICE)
        return {week: sums for week, sums in by_week.items() if week.last >= self.since}

    @property
    def league(self) -> Standing:
        return self.games_standing or Standing(Season(1, placement(self.mastery)))

    @cached_property
    def all_grids(self) -> list[Grid]:
        return list(grids(self.mastery, self.today, whole=True))

    @cached_property
    def grids(self) -> list[Grid]:
        """Those with something to show, the one that matters now first."""
        about = self.groups[0][0].skill
        asked = self.mastery.skills
        shown = (grid for grid in grids(self.mastery, self.today, whole=False) if not grid.is_empty)
        return sorted(
            shown,
            key=lambda skill: (
                skill.key != about,
                skill.key != self.stop.skill,
                -asked[skill.key].last_asked,
            ),
        )

    @cached_property
    def slips(self) -> list[RecurringMistake]:
        return [
            RecurringMistake(kind, count, self._latest_mistake[kind])
            for kind, count in self._mistakes.most_common()
            if count >= _RECURRING and kind in content.table("mistakes")
        ]

    @property
    def telling_slips(self) -> list[RecurringMistake]:
        """None for a child who is guessing, whose answers fit a mistake only by chance."""
        return [] if self.groups[0][0].kind is Kind.GUESSING else self.slips

    @cached_property
    def runs(self) -> list[Run]:
        return [run for run in self.all_runs if run.finished and self.covers(run.day)]

    @cached_property
    def bests(self) -> list[Run]:
        """The best ever for each setting, latest first."""
        settings = {run.challenge.setting: run.challenge for run in self.all_runs}
        bests = (
            records.best(records.like(challenge, self.all_runs)) for challenge in settings.values()
        )
        return sorted(filter(None, bests), key=lambda run: run.at, reverse=True)

    @cached_property
    def games(self) -> Mapping[str, tuple[int, int, int]]:
        """For each game, how many were finished, won and drawn."""
        played = Counter[str]()
        won = Counter[str]()
        drawn = Counter[str]()
        for game in self.all_games:
            if game.status is GameStatus.FINISHED and self.covers(game.day):
                played[game.key] += 1
                won[game.key] += game.is_win
                drawn[game.key] += game.is_draw
        return {key: (count, won[key], drawn[key]) for key, count in played.items()}


def _count(response: Response, counts: Counts, ways: Counter[tuple[WayKind, bool]]) -> None:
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
    whole = response.finished
    kinds = simplest_kinds(question.dice, question.top)
    counts.false_marks += len(marked - kinds.keys())
    for number, kind in kinds.items():
        if number >= question.first and number not in question.crossed:
            counts.numbers_possible += 1
            counts.numbers_found += number in marked
            ways[kind, number in marked] += whole


def summarize(
    store: Store, learner: Learner, today: date, since: date | None = None, track: Track = iter
) -> Summary:
    outline = outline_of(store, learner, today, since, track)
    mastery = outline.mastery
    log = store.answers.log(learner, since, since and today)
    shown = outline.assigned and outline.assigned.assignment
    others = [task for task in reversed(store.assignments.history(learner)) if task != shown]
    past = [how_it_went(store, learner, task) for task in others[:_PAST_ASSIGNMENTS]]
    runs = store.runs.of(learner)
    games = store.games.of(learner)
    league = standing_of(store, learner, mastery)
    summary = Summary(
        learner,
        today,
        since,
        mastery,
        outline.assigned,
        outline.recent,
        log,
        runs,
        games,
        past_work=past,
        games_standing=league,
        track=track,
    )
    store.answers.notice_spoiled(log)
    return summary

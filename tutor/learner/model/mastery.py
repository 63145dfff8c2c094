"""Everything that the tutor knows about one learner, built by replaying their attempts."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from datetime import date
from enum import StrEnum
from statistics import fmean

from exercises.errors import Refused
from exercises.habits import NEEDS
from exercises.path import HOMES, STOPS, Stop, facts_by_heart, stops_for, stops_with
from exercises.puzzles.base import Puzzle
from exercises.puzzles.target import Target
from exercises.questions import CrossOff, Question, Total
from exercises.skills import SKILLS, fact_of
from exercises.skills.base import Fact
from tutor.learner.attempt import Attempt, Response, Round
from tutor.learner.effort import Efforts
from tutor.learner.model.ability import Ability, credit_for, taught
from tutor.learner.model.constants import MODEL, ModelConstants
from tutor.learner.model.diary import Diary
from tutor.learner.model.fluency import Fluency
from tutor.learner.model.gaps import Gaps
from tutor.learner.model.habits import Habits
from tutor.learner.model.journey import Journey, stops_of
from tutor.learner.model.nights import Nights
from tutor.learner.model.rating import Rating
from tutor.learner.model.rests import Rests
from tutor.learner.model.rounds import Asked, Rounds
from tutor.learner.names import Learner

_TOPICS_REMEMBERED = 5
_PUZZLE_STAGE_STOPS = ("black-less-red", "whole-search", "times-7")


class SkillStatus(StrEnum):
    """Where a skill stands on a learner's map."""

    MASTERED = "mastered"
    GROWING = "growing"
    NEXT = "next"
    LATER = "later"


@dataclass(slots=True)
class Tally:
    """How a skill, or everything, has gone."""

    asked: int = 0
    right: int = 0
    last_asked: int = 0
    last_day: int = 0
    days: int = 0
    today: int = 0
    """How many were asked on `last_day`."""
    last_waking_day: int = 0

    def count(self, right: bool, asked: int, day: int, waking_day: int) -> None:
        self.asked += 1
        if right:
            self.right += 1
        if waking_day != self.last_waking_day:
            self.days += 1
        self.today = self.asked_on(day) + 1
        self.last_asked = asked
        self.last_day = day
        self.last_waking_day = waking_day

    def asked_on(self, day: int) -> int:
        return self.today if day == self.last_day else 0


@dataclass(slots=True)
class Stars:
    """The stars that the whole log has earned."""

    in_all: int = 0
    before_rounds: int = 0
    """Those earned in a version without rounds, whose prizes were given and not bought."""


@dataclass(slots=True)
class _Answer:
    """A finished attempt, with what several steps of learning each need to know about it."""

    attempt: Attempt
    day: int
    waking_day: int
    fact: Fact | None
    topic: str
    stops: list[Stop]
    is_repeat: bool
    """Whether its fact had been asked already on that day."""
    was_tried: bool
    well: bool


class Mastery:
    """What one learner knows, and how their practice has gone."""

    def __init__(
        self, grade: int | None, thinking: str = "usual", constants: ModelConstants = MODEL
    ) -> None:
        self.grade = constants.usual_grade if grade is None else grade
        self.thinking = thinking
        self.constants = constants
        self.ability = Ability(self.grade, constants)
        self.fluency = Fluency(self.grade, thinking, constants)
        self.gaps = Gaps(constants)
        self.habits = Habits(constants)
        self.rests = Rests()
        self.rounds = Rounds()
        self.journey = Journey(self.ability, self.fluency, self.gaps, self.rests, constants)
        self.diary = Diary(constants.diary_days, constants.roll_weight)
        self.rating = Rating()
        self.total = Tally()
        self.rolls = Tally()
        self.skills = {key: Tally() for key in SKILLS}
        self.nights = Nights()
        self.stars = Stars()
        self.recent: list[bool] = []
        """Whether the latest questions went well."""
        self.efforts = Efforts()
        self.last_topics: list[str] = []
        self.seconds_by_day: dict[int, float] = {}

    @classmethod
    def of(cls, grade: int | None, attempts: Iterable[Attempt] = ()) -> "Mastery":
        mastery = cls(grade)
        for attempt in attempts:
            mastery.learn(attempt)
        return mastery

    @classmethod
    def new_for(cls, learner: Learner) -> "Mastery":
        return cls(learner.grade, learner.thinking)

    @property
    def subtracts(self) -> bool:
        """Whether the learner has begun taking away."""
        return taught("subtract", self.grade) or self.skills["subtract"].right > 0

    @property
    def puzzle_stage(self) -> int:
        """How many of these are behind the learner: red dice in rolls, whole rolls, the tables."""
        for stage, key in enumerate(_PUZZLE_STAGE_STOPS):
            if not self.journey.is_past(STOPS[key]):
                return stage
        return len(_PUZZLE_STAGE_STOPS)

    def can_work(self, skill: str) -> bool:
        """Whether their grade has been taught it, or they have ever got it right."""
        return taught(skill, self.grade) or self.skills[skill].right > 0

    def has_met(self, question: Total) -> bool:
        """Whether a game may ask it. A fact is met by itself: 2 × 2 does not bring 7 × 8."""
        fact = fact_of(question)
        if fact not in HOMES or taught(question.skill, self.grade):
            return self.can_work(question.skill)
        return fact in self.fluency.facts or self.journey.is_past(HOMES[fact])

    @property
    def unmet_mistakes(self) -> list[str]:
        """The kinds of mistake whose explanation uses a sign, such as ×, that is new to them."""
        return [kind for kind, skill in NEEDS.items() if not self._has_seen(skill)]

    def _has_seen(self, skill: str) -> bool:
        return taught(skill, self.grade) or self.skills[skill].asked > 0

    @property
    def needs_practice(self) -> list[Fact]:
        """The weak facts, most missed first."""

        def order(fact: Fact) -> tuple[int, int]:
            record = self.fluency.facts[fact]
            return -record.recent.count(False), record.run

        weak = filter(self.fluency.is_weak, self.fluency.facts)
        return sorted(weak, key=order)

    def known(self, today: date) -> list[Fact]:
        day = today.toordinal()
        return [fact for fact in self.fluency.facts if self.fluency.is_known(fact, day)]

    def status(self, key: str, today: date) -> SkillStatus:
        """Where the skill with this key stands on the learner's map."""
        if self._is_mastered(key, today):
            return SkillStatus.MASTERED
        stops = stops_of(key)
        has_begun_a_stop = any(self.journey.records[stop.key].asked for stop in stops)
        if self.skills[key].asked or has_begun_a_stop:
            return SkillStatus.GROWING
        open_keys = {stop.key for stop in self.journey.open_stops(today.toordinal())}
        is_near = any(open_keys.issuperset(stop.needs) for stop in stops)
        return SkillStatus.NEXT if is_near else SkillStatus.LATER

    def facts_in_view(self, key: str, today: date) -> list[Fact]:
        """The facts of a skill that its grids show and its counts are out of.

        They are the facts that it takes to master it, those of any further stop that has been
        begun, and any other that is known or being missed.
        """
        by_heart = facts_by_heart(key)
        if not by_heart:
            return []
        in_view = list(by_heart)
        for fact, home in HOMES.items():
            if home.skill == key and self.journey.records[home.key].asked:
                in_view.append(fact)
        fluency = self.fluency
        day = today.toordinal()
        met = [fact for fact in fluency.facts if fact.skill == key]
        in_view += [fact for fact in met if fluency.is_known(fact, day) or fluency.is_weak(fact)]
        return list(dict.fromkeys(in_view))

    def has_passed(self, stop: Stop) -> bool:
        """Whether the stop has been passed, and is not a gap now."""
        return self.journey.is_passed(stop) and stop not in self.gaps

    def level(self, key: str) -> float:
        """The success expected in a skill, on only the kinds of its questions that were met."""
        stops = stops_of(key)
        met_kinds = [stop.kind for stop in stops if self.gaps.records[stop.key].answers]
        is_split_into_kinds = all(stop.kind for stop in stops)
        if is_split_into_kinds and 0 < len(met_kinds) < len(stops):
            return fmean(self.ability.level(key, kind) for kind in met_kinds)
        return self.ability.level(key)

    def progress_in(self, key: str, today: date) -> tuple[int, int]:
        """How many of a skill's facts are known, of how many; or with none, its stops passed."""
        if facts := self.facts_in_view(key, today):
            done = [self.fluency.is_known(fact, today.toordinal()) for fact in facts]
        else:
            done = [self.has_passed(stop) for stop in stops_of(key)]
        return sum(done), len(done)

    def _is_mastered(self, key: str, today: date) -> bool:
        """Whether nearly all of a well-practiced skill is known, and none of its stops is a gap."""
        has_a_gap = any(stop.skill == key for stop in self.gaps.open)
        if has_a_gap or not self._is_well_practiced(key):
            return False
        known = [self.fluency.is_known(fact, today.toordinal()) for fact in facts_by_heart(key)]
        share = fmean(known) if known else self.ability.level(key)
        return share >= self.constants.mastered_share

    def _is_well_practiced(self, key: str) -> bool:
        """Whether a skill has gone well often, on separate days, and in each of its kinds."""
        constants = self.constants
        tally = self.skills[key]
        enough = constants.rolls_to_master if SKILLS[key].board else constants.answers_to_master
        if tally.right < enough or tally.days < constants.known_days:
            return False
        return all(self.journey.is_passed(stop) for stop in stops_of(key) if stop.kind)

    def days_in_a_row(self, today: date) -> int:
        """The days of practice in a row. Having had none yet today does not break the run."""
        last = today.toordinal()
        if not self.diary.was_tried(last):
            last -= 1
        days = 0
        while self.diary.was_tried(last - days):
            days += 1
        return days

    def learn(self, attempt: Attempt) -> None:
        """Take in the next attempt of the log."""
        response = attempt.response
        day = attempt.day.toordinal()
        self._spend_time(response, day)
        waking_day = self.nights.waking_day(attempt)
        # One skip says "I don't know". In a run of skips and guesses, no answer says anything.
        was_idling = self.efforts.is_idling
        was_tried = self.efforts.judge(attempt)
        self.diary.count(response, day, was_tried=was_tried)
        self._rate(response, day)
        if response.helped:
            return
        is_evidence = was_tried or not was_idling
        question = response.question
        fact = fact_of(question)
        record = self.fluency.facts.get(fact) if fact else None
        if is_evidence:
            self.ability.learn(response, lapses=record.lapses if record else 0)
        if response.finished:
            is_repeat = record is not None and record.times_on(day) > 0
            well = was_tried and went_well(response, self.constants)
            answer = _Answer(
                attempt,
                day,
                waking_day,
                fact,
                topic(question),
                stops_for(question),
                is_repeat,
                was_tried,
                well,
            )
            self._count(answer)
            if is_evidence:
                self._weigh(answer)
        if attempt.round and attempt.ends_round:
            self.end_round(attempt.round, day)

    def end_round(self, round: Round, day: int) -> None:
        self.stars.in_all += self.rounds.end(round, day)

    def _spend_time(self, response: Response, day: int) -> None:
        if day not in self.seconds_by_day:
            self._begin_day(day)
        self.seconds_by_day[day] += response.active_seconds

    def _begin_day(self, day: int) -> None:
        """Write down what was known as the last day ended, and allow for the time since."""
        if self.seconds_by_day:
            last_day = next(reversed(self.seconds_by_day))
            known = self.known(date.fromordinal(last_day))
            self.diary.known[last_day] = len(known)
            self.ability.rest(abs(day - last_day))
        self.seconds_by_day[day] = 0.0

    def _rate(self, response: Response, day: int) -> None:
        """Move the puzzle rating, if this is a new target puzzle that was worked alone."""
        question = response.question
        if isinstance(question, Target) and self.rating.meet(question) and not response.helped:
            self.rating.learn(question.grade, credit_for(response, self.constants), day)

    def _count(self, answer: _Answer) -> None:
        """Count an answer in the diary, tallies, rounds and stars, even if it is no evidence."""
        attempt = answer.attempt
        response = attempt.response
        day = answer.day
        well = answer.well
        quick_seconds = self.fluency.quick_seconds if answer.fact in HOMES else 0
        self.diary.note(response, day, answer.is_repeat, quick_seconds, answer.was_tried)
        if answer.was_tried:
            self.diary.count_result(day, well=well)
        asked = self.total.asked + 1
        for tally in self._tallies(response.question):
            tally.count(well, asked, day, answer.waking_day)
        self.last_topics = [*self.last_topics, answer.topic][-_TOPICS_REMEMBERED:]
        if attempt.round and attempt.round is not Round.EXTRA:
            skill = response.question.skill
            stop_keys = [stop.key for stop in answer.stops]
            entry = Asked(attempt.round, skill, answer.topic, stop_keys, well, answer.was_tried)
            self.stars.in_all += self.rounds.add(entry, day, eases=self.efforts.needs_a_word)
        stars = stars_of(response) if well else 0
        self.stars.in_all += stars
        if attempt.round is None:
            self.stars.before_rounds += stars

    def _weigh(self, answer: _Answer) -> None:
        """Learn what the answer shows of habits, gaps, rests, facts and stops."""
        attempt = answer.attempt
        response = attempt.response
        question = response.question
        day = answer.day
        fact = answer.fact
        well = answer.well
        asked = self.total.asked
        self.recent = [*self.recent, well][-self.constants.recent_answers :]
        # The unmet kinds of mistake matter only to a miss.
        unmet = () if response.unaided else self.unmet_mistakes
        self.habits.learn(response, answer.topic, day, unmet)
        if not (answer.is_repeat and fact in HOMES):
            for stop in stops_with(fact) or answer.stops:
                self.gaps.learn(stop, answer.topic, well, day, asked)
        if attempt.round and attempt.activity == "practice":
            if fact:
                self.rests.learn(fact, well, day)
            for stop in answer.stops:
                self.rests.learn(stop.key, well, day)
        # A longer question's time is shared equally among the facts that are its steps.
        steps = [fact] if fact else SKILLS[question.skill].facts_within(question)
        for step in steps:
            seconds = response.seconds / len(steps), response.longest_seconds / len(steps)
            self.fluency.learn(step, response.unaided, seconds, day, answer.waking_day, asked)
        counts_for_its_stop = well and _found_each_kind(response)
        self.journey.learn(
            question, answer.stops, counts_for_its_stop, day, answer.waking_day, asked
        )

    def _tallies(self, question: Question) -> list[Tally]:
        """The tallies that a question counts in."""
        skill_tally = self.skills[question.skill]
        if not isinstance(question, CrossOff):
            return [self.total, skill_tally]
        # A roll that leaves out a die, or the board's start, does not count toward mastering it.
        is_whole = len(question.dice) > 2 and question.first == 1
        if is_whole:
            return [self.total, self.rolls, skill_tally]
        return [self.total, self.rolls]


def success_of(response: Response) -> float:
    """1 for a total right without help. For a roll, the share found, less any false marks."""
    if not isinstance(response.question, CrossOff):
        return response.unaided
    judged = response.judged
    if not judged.possible:
        return response.unaided
    found_unaided = sum(not mark.hinted for mark in response.marks if mark.number in judged.found)
    return max(found_unaided - len(judged.false), 0) / judged.possible


def went_well(response: Response, constants: ModelConstants = MODEL) -> bool:
    return success_of(response) >= constants.good_share


def stars_of(response: Response) -> int:
    """One star for an answer that went well. A puzzle that was solved unaided may earn more."""
    question = response.question
    if response.helped:
        return 0
    if isinstance(question, Puzzle) and response.unaided:
        with suppress(Refused, IndexError):
            solution = question.read(response.typed[0])
            return max(question.stars(solution), 1)
    return int(went_well(response))


def _found_each_kind(response: Response) -> bool:
    """Whether some number was found by each kind of way that a roll had. True of a total."""
    if not isinstance(response.question, CrossOff):
        return True
    judged = response.judged
    if not judged.missed:
        return True
    ways = response.question.ways
    kinds_missed = {ways[number][0].kind for number in judged.missed}
    kinds_found = {ways[number][0].kind for number in judged.found}
    return kinds_missed <= kinds_found


def topic(question: Question) -> str:
    """What a question is about, to tell repeats by: its fact, its arithmetic, or its dice."""
    if isinstance(question, Total):
        return fact_of(question) or question.arithmetic
    return " ".join(sorted(map(str, question.dice)))

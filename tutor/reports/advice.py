"""Advice on a finding: what Practice does about it, what to do together, and how to act."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum
from typing import NamedTuple, assert_never

import content
from exercises.path import HOMES, STOPS, Stop, questions_for
from exercises.skills import SKILLS, worked_skill
from exercises.skills.base import Fact
from tutor.learner.assignment import Assignment
from tutor.learner.claim import Claim
from tutor.learner.names import Learner
from tutor.learner.selection.plan import Plan
from tutor.reports.commands import as_command
from tutor.reports.finding import Finding, Kind
from tutor.reports.plain_words import stop_of_table
from tutor.reports.sentences import tables_named
from tutor.reports.set_aside import SetAside

FOCUS_LASTS = "1w"


class Act(NamedTuple):
    """What the advice offers to start.

    That is a `game`, a sprint, a week's focus on `tables`, or else a set of `skills` and `tables`.
    """

    words: str
    skills: tuple[str, ...] = ()
    tables: tuple[int, ...] = ()
    game: str = ""
    is_sprint: bool = False
    is_focus: bool = False

    def command(self, learner: Learner) -> str:
        """The command that starts this act for the learner."""
        arguments = ["practice"]
        learner_flag = "--learner"
        if self.game:
            arguments = ["play", self.game, "--computers", "1"]
            learner_flag = "--player"
        elif self.is_sprint:
            arguments = ["drill", "--totals", "green"]
        for skill in self.skills:
            arguments += ["--skill", skill]
        for table in self.tables:
            arguments += ["--table", str(table)]
        if self.is_focus:
            arguments += ["--until", FOCUS_LASTS]
        return as_command(*arguments, learner_flag, learner.name)


class Treatment(Enum):
    """What Practice is doing about one stop or fact."""

    TEACHING = "Practice is teaching “{}” now, with its lesson."
    TEACHING_FIRST = "Practice is teaching “{}” first."
    RESTING = "Practice is resting “{}”, and will then teach it again."
    BRINGING_BACK = "Practice keeps bringing {} back."
    NEXT = "The next challenge on the path is “{}”."


@dataclass(frozen=True)
class Treating(Claim):
    """The claim that Practice is giving a treatment. `about` is a stop's key, or a fact."""

    treatment: Treatment
    about: str

    @property
    def words(self) -> str:
        name = STOPS[self.about].name if self.about in STOPS else self.about
        return self.treatment.value.format(name)


class Advice(NamedTuple):
    """Three sentences of advice. The last is the act's, so that a key or a command can follow."""

    doing: Treating | str
    """A plain string claims nothing about this child. It says what Practice does for anyone."""
    together: str
    act: Act

    @property
    def claim(self) -> Claim | None:
        return self.doing if isinstance(self.doing, Treating) else None

    @property
    def sentences(self) -> tuple[str, str, str]:
        doing = self.doing.words if isinstance(self.doing, Treating) else self.doing
        return doing, f"Together, away from the screen: {self.together}", self.act.words

    @property
    def text(self) -> str:
        return " ".join(self.sentences)


@dataclass
class Adviser:
    """Gives advice. It reads Practice's own plan, so that it promises only what will happen."""

    plan: Plan
    stop: Stop
    """Where the learner is on the path."""
    task: Assignment | None
    """The assignment that a new focus would replace, if any."""

    def on(self, group: Sequence[Finding]) -> Advice:
        """The advice for findings of one kind. The first of them decides what is advised."""
        first = group[0]
        match first.kind:
            case Kind.SKIPPING:
                return Advice(
                    "Skipped questions earn nothing, and bring a short day of easy ones.",
                    "Sit beside them for a few questions, and ask for one try at each.",
                    Act("To go on with Practice"),
                )
            case Kind.GUESSING if first.is_of_rolls:
                return Advice(
                    "Practice counts each false mark against the roll.",
                    "Sit beside them for a roll or two, and have them say how each number is made.",
                    Act("To play Steals, where a false mark costs a number", game="13-up-steal"),
                )
            case Kind.GUESSING:
                together = "Ask a few easy sums out loud, with no hurry, and ask how they got each."
                return self._for_skill(first, "Practice shows how to work each miss.", together)
            case Kind.LEANS_ON_HINTS:
                doing = "Practice counts a thing as learned only when it is right without a hint."
                together = "Ask a few easy sums out loud, and wait for one try before you help."
                return self._for_skill(first, doing, together)
            case Kind.TOO_SOON if not first.skill:
                act = Act("Ten minutes on a few days will show more")
                return Advice("Practice is finding out what they know.", self.stop.together, act)
            case Kind.SLIPPING | Kind.STRUGGLING | Kind.TOO_SOON:
                return self._for_skill(first, "Practice eases off after misses.")
            case Kind.RECURRING_MISTAKE:
                return self._for_habit(first)
            case Kind.WEAK_STOP | Kind.WEAK_TABLE:
                return self._for_gap(group)
            case Kind.WEAK_FACT:
                return self._for_fact(first)
            case Kind.WEAK_WAY:
                together = content.value("hints", "together", first.about)
                doing = "After each roll, Practice shows how every missed number is made."
                return self._for_skill(first, doing, together)
            case Kind.SLOW:
                return self._for_slowness(first)
            case Kind.IMPROVING | Kind.ALL_WELL:
                return self._for_no_trouble()
            case _:
                assert_never(first.kind)

    def on_set_aside(self, thing: SetAside) -> Advice:
        """Practice is already resting it or teaching it again, so the act is just to go on."""
        if thing.key in STOPS:
            together = STOPS[thing.key].together
        else:
            # The key is a plain string, and the equal key of HOMES also knows its skill.
            fact = next(fact for fact in HOMES if fact == thing.key)
            together = _together_for(fact)
        return Advice("Other work goes on.", together, Act("To go on with Practice"))

    @property
    def _why_not_asked(self) -> str:
        """A sentence that says why Practice is not asking something."""
        if self.task and self.plan.focus.beside:
            return f"Practice is working on the assignment, {self.task.what}."
        return "Practice does not ask that by itself just now."

    def _for_skill(self, finding: Finding, doing: str, together: str = "") -> Advice:
        """Advise a set of the finding's skill. `doing` is said only if Practice asks that skill."""
        askable = [*self.plan.stops, *self.plan.beside.stops]
        stops = [stop for stop in askable if stop.skill == finding.skill]
        if not stops:
            doing = self._why_not_asked
        if not together:
            together = self._usual_together(finding, stops)
        return Advice(doing, together, _set_for(finding))

    def _usual_together(self, finding: Finding, stops: Sequence[Stop]) -> str:
        """What to do together for the finding's table, or the stop being taught, or the skill."""
        if finding.table:
            return stop_of_table(finding.table).together
        for stop in (self.plan.gap, self.plan.main):
            if stop and stop in stops:
                return stop.together
        return SKILLS[finding.skill].together

    def _for_slowness(self, finding: Finding) -> Advice:
        doing = "Practice brings back the facts that are slow."
        slow_fact = Fact.of(finding.skill, finding.example)
        advice = self._for_skill(finding, doing, _together_for(slow_fact))
        if finding.skill != "multiply":
            return advice
        return advice._replace(act=Act("For a one-minute sprint", is_sprint=True))

    def _for_habit(self, finding: Finding) -> Advice:
        doing = (
            "When they make this mistake, Practice shows why it goes wrong. "
            "It checks again after one, three and seven days."
        )
        together = content.value("mistakes", finding.about, "together")
        return self._for_skill(finding, doing, together)

    def _for_gap(self, group: Sequence[Finding]) -> Advice:
        stops = [STOPS.get(finding.about) or stop_of_table(finding.table) for finding in group]
        tables = tuple(sorted(stop.table for stop in stops))
        if not all(tables):
            act = _set_for(group[0])
        elif self.task:  # A focus would replace the assignment, so offer only a set.
            act = Act(f"For a set of {tables_named(group)}", tables=tables)
        else:
            act = Act(f"To focus on {tables_named(group)} for a week", tables=tables, is_focus=True)
        return Advice(self._doing_about_gaps(stops), stops[0].together, act)

    def _doing_about_gaps(self, stops: Sequence[Stop]) -> Treating | str:
        plan = self.plan
        first = stops[0]
        taught = plan.gap
        if taught and taught in stops:
            return Treating(Treatment.TEACHING, taught.key)
        is_askable = first in plan.stops
        if first in plan.reached and not is_askable:
            return Treating(Treatment.RESTING, first.key)
        if taught and is_askable and not plan.focus.is_by_hand:
            return Treating(Treatment.TEACHING_FIRST, taught.key)
        return self._why_not_asked

    def _for_fact(self, finding: Finding) -> Advice:
        """A weak product gets a set of the table of its larger factor."""
        fact = Fact.of(finding.skill, finding.about)
        if fact.skill == "multiply":
            factors = questions_for(fact)[0].terms
            finding = finding.but(table=max(factors))
        doing: Treating | str = self._why_not_asked
        if fact in self.plan.facts:
            doing = Treating(Treatment.BRINGING_BACK, fact)
        return Advice(doing, _together_for(fact), _set_for(finding))

    def _for_no_trouble(self) -> Advice:
        stop = self.stop
        if self.task and self.plan.focus.beside:
            return Advice(self._why_not_asked, self.plan.main.together, Act("To go on with it"))
        if self.plan.mastery.journey.is_passed(stop):
            act = Act("For the next challenge, try the puzzles", ("puzzle",))
            return Advice("Practice is keeping it all fresh.", SKILLS["puzzle"].together, act)
        doing = Treating(Treatment.NEXT, stop.key)
        return Advice(doing, stop.together, Act("To go on with Practice"))


def _set_for(finding: Finding) -> Act:
    """A set of questions on the finding's times table, or else on its whole skill."""
    if finding.table:
        return Act(f"For a set of × {finding.table}", tables=(finding.table,))
    skill = SKILLS[finding.skill]
    return Act(f"For a set of {skill.title}", (skill.key,))


def _together_for(fact: Fact) -> str:
    """What to do together about one fact: ask it often, with a way to work it out if stuck."""
    if fact not in HOMES:
        return SKILLS[fact.skill].together
    question = questions_for(fact)[0]
    strategy = worked_skill(question).strategy(question)
    steps = ", then ".join(map(str, strategy.steps))
    return (
        f"Ask {question.arithmetic} once at each meal. If they are stuck, say it together: {steps}."
    )

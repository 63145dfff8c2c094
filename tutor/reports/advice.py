"""For a finding: what Practice is doing about it, a thing to do together, and a way to act."""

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
from tutor.reports.sentences import tables_named
from tutor.reports.set_aside import SetAside

FOCUS_LASTS = "1w"


class Act(NamedTuple):
    """A `game`, a sprint, a week's focus on `tables`, or else a set of `skills` and `tables`."""

    words: str
    skills: tuple[str, ...] = ()
    tables: tuple[int, ...] = ()
    game: str = ""
    is_sprint: bool = False
    is_focus: bool = False

    def command(self, learner: Learner) -> str:
        words = ["practice"]
        who = "--learner"
        if self.game:
            words = ["play", self.game, "--computers", "1"]
            who = "--player"
        elif self.is_sprint:
            words = ["drill", "--totals", "green"]
        words += [word for skill in self.skills for word in ("--skill", skill)]
        words += [word for table in self.tables for word in ("--table", str(table))]
        words += ["--until", FOCUS_LASTS] if self.is_focus else []
        return as_command(*words, who, learner.name)


class Treatment(Enum):
    """What Practice is doing about one stop or fact."""

    TEACHING = "Practice is teaching “{}” now, with its lesson."
    TEACHING_FIRST = "Practice is teaching “{}” first."
    RESTING = "Practice is resting “{}”, and will then teach it again."
    BRINGING_BACK = "Practice keeps bringing {} back."
    NEXT = "The next challenge on the path is “{}”."


@dataclass(frozen=True)
class Treating(Claim):
    """`about` is a stop's key, or a fact."""

    treatment: Treatment
    about: str

    @property
    def words(self) -> str:
        name = STOPS[self.about].name if self.about in STOPS else self.about
        return self.treatment.value.format(name)


class Advice(NamedTuple):
    """Its text ends in the act's words, for a key or a command to follow."""

    doing: Treating | str
    """Bare words say what Practice does for any child."""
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
    """It reads Practice's own plan, so that it says only what will happen."""

    plan: Plan
    stop: Stop
    """Where the learner is on the path."""
    task: Assignment | None

    def on(self, group: Sequence[Finding]) -> Advice:
        first = group[0]
        match first.kind:
            case Kind.SKIPPING:
                return Advice(
                    "Skipped questions earn nothing, and bring a short day of easy ones.",
                    "Sit beside them for a few questions, and ask for one try at each.",
                    Act("To go on with Practice"),
                )
            case Kind.GUESSING if SKILLS[first.skill].uses_board:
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
                doing = "Practice brings back the facts that are slow."
                slowest = Fact.of(first.skill, first.example)
                advice = self._for_skill(first, doing, _together_for(slowest))
                sprint = Act("For a one-minute sprint", is_sprint=True)
                return advice._replace(act=sprint) if first.skill == "multiply" else advice
            case Kind.IMPROVING | Kind.ALL_WELL:
                return self._for_no_trouble()
            case _:
                assert_never(first.kind)

    def on_set_aside(self, thing: SetAside) -> Advice:
        """It is left to rest, or is being taught, so the act is only to go on."""
        if thing.key in STOPS:
            together = STOPS[thing.key].together
        else:
            together = _together_for(next(fact for fact in HOMES if fact == thing.key))
        return Advice("Other work goes on.", together, Act("To go on with Practice"))

    @property
    def _why_not(self) -> str:
        """Why Practice is not asking something."""
        if self.task and self.plan.focus.beside:
            return f"Practice is working on the assignment, {self.task.what}."
        return "Practice does not ask that by itself just now."

    def _for_skill(self, finding: Finding, doing: str, together: str = "") -> Advice:
        skill = SKILLS[finding.skill]
        plan = self.plan
        stops = [stop for stop in (*plan.stops, *plan.beside.stops) if stop.skill == skill.key]
        nearest = next((stop for stop in (plan.gap, plan.main) if stop and stop in stops), None)
        act = Act(f"For a set of {skill.title}", (skill.key,))
        if finding.table:
            act = Act(f"For a set of × {finding.table}", tables=(finding.table,))
        if finding.table and not together:
            together = _stop_of_table(finding.table).together
        together = together or (nearest or skill).together
        return Advice(doing if stops else self._why_not, together, act)

    def _for_habit(self, finding: Finding) -> Advice:
        doing = (
            "When they make this mistake, Practice shows why it goes wrong. "
            "It checks again after one, three and seven days."
        )
        return self._for_skill(finding, doing, content.value("mistakes", finding.about, "together"))

    def _for_gap(self, group: Sequence[Finding]) -> Advice:
        stops = [STOPS.get(finding.about) or _stop_of_table(finding.table) for finding in group]
        taught = self.plan.gap
        doing: Treating | str
        if taught and taught in stops:
            doing = Treating(Treatment.TEACHING, taught.key)
        elif stops[0] in self.plan.reached and stops[0] not in self.plan.stops:
            doing = Treating(Treatment.RESTING, stops[0].key)
        elif taught and not self.plan.focus.is_by_hand and stops[0] in self.plan.stops:
            doing = Treating(Treatment.TEACHING_FIRST, taught.key)
        else:
            doing = self._why_not
        act = self._for_skill(group[0], "").act
        tables = tuple(sorted(stop.table for stop in stops))
        if all(tables) and self.task:  # A focus would replace it.
            act = Act(f"For a set of {tables_named(group)}", tables=tables)
        elif all(tables):
            act = Act(f"To focus on {tables_named(group)} for a week", tables=tables, is_focus=True)
        return Advice(doing, stops[0].together, act)

    def _for_fact(self, finding: Finding) -> Advice:
        fact = Fact.of(finding.skill, finding.about)
        if fact.skill == "multiply":
            finding = finding.but(table=max(questions_for(fact)[0].terms))
        return Advice(
            Treating(Treatment.BRINGING_BACK, fact) if fact in self.plan.facts else self._why_not,
            _together_for(fact),
            self._for_skill(finding, "").act,
        )

    def _for_no_trouble(self) -> Advice:
        stop = self.stop
        if self.task and self.plan.focus.beside:
            return Advice(self._why_not, self.plan.main.together, Act("To go on with it"))
        if self.plan.mastery.journey.is_passed(stop):
            act = Act("For the next challenge, try the puzzles", ("puzzle",))
            return Advice("Practice is keeping it all fresh.", SKILLS["puzzle"].together, act)
        doing = Treating(Treatment.NEXT, stop.key)
        return Advice(doing, stop.together, Act("To go on with Practice"))


def _stop_of_table(table: int) -> Stop:
    return next(stop for stop in STOPS.values() if stop.table == table)


def _together_for(fact: Fact) -> str:
    """One fact is best asked often, with a way to fall back on."""
    if fact not in HOMES:
        return SKILLS[fact.skill].together
    question = questions_for(fact)[0]
    steps = ", then ".join(map(str, worked_skill(question).strategy(question).steps))
    return (
        f"Ask {question.arithmetic} once at each meal. If they are stuck, say it together: {steps}."
    )

"""For a finding: what Practice is doing about it, a thing to do together, and a way to act."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple, assert_never

import content
from exercises.path import HOMES, STOPS, Stop, questions_for
from exercises.skills import SKILLS
from exercises.skills.base import Fact
from tutor.learner.assignment import Assignment
from tutor.learner.names import Learner
from tutor.learner.selection.plan import Plan
from tutor.reports.commands import as_command
from tutor.reports.findings import Finding, Kind
from tutor.reports.sentences import tables_named, way_name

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
        words, who = ["practice"], "--learner"
        if self.game:
            words, who = ["play", self.game, "--computers", "1"], "--player"
        elif self.is_sprint:
            words = ["drill", "--totals", "green"]
        words += [word for skill in self.skills for word in ("--skill", skill)]
        words += [word for table in self.tables for word in ("--table", str(table))]
        words += ["--until", FOCUS_LASTS] if self.is_focus else []
        return as_command(*words, who, learner.name)


class Advice(NamedTuple):
    """Its text ends in the act's words, for a key or a command to follow."""

    doing: str
    together: str
    act: Act

    @property
    def sentences(self) -> tuple[str, str, str]:
        return self.doing, f"Together, away from the screen: {self.together}", self.act.words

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
                    "Roll three dice, and have them say how each number is made.",
                    Act("To play Steals, where a false mark costs a number", game="13-up-steal"),
                )
            case Kind.GUESSING:
                together = "Ask a few out loud, with no hurry, and ask how they got each answer."
                return self._for_skill(first, "Practice shows how to work each miss.", together)
            case Kind.LEANS_ON_HINTS:
                doing = "Practice counts a thing as learned only when it is right without a hint."
                together = "Ask a few out loud, and wait for one try before you help."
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
                together = f"Roll two black dice and a red, and look for {way_name(first.about)}."
                doing = "After each roll, Practice shows how every missed number is made."
                return self._for_skill(first, doing, together)
            case Kind.SLOW:
                advice = self._for_skill(first, "Practice brings back the facts that are slow.")
                sprint = Act("For a one-minute sprint", is_sprint=True)
                return advice._replace(act=sprint) if first.skill == "multiply" else advice
            case Kind.IMPROVING | Kind.ALL_WELL:
                return self._for_no_trouble()
            case _:
                assert_never(first.kind)

    @property
    def _why_not(self) -> str:
        """Why Practice is not asking something."""
        if self.task and self.plan.focus.beside:
            return f"Practice is working on the assignment, {self.task.what}."
        return "Practice does not ask that by itself just now."

    def _for_skill(self, finding: Finding, doing: str, together: str = "") -> Advice:
        skill, plan = SKILLS[finding.skill], self.plan
        stops = [it for it in (*plan.stops, *plan.beside.stops) if it.skill == skill.key]
        nearest = next((it for it in (plan.gap, plan.main) if it and it in stops), None)
        act = Act(f"For a set of {skill.title}", (skill.key,))
        if finding.table:
            act = Act(f"For a set of × {finding.table}", tables=(finding.table,))
        together = together or (nearest or skill).together
        return Advice(doing if stops else self._why_not, together, act)

    def _for_habit(self, finding: Finding) -> Advice:
        doing = (
            "When they make this mistake, Practice shows why it goes wrong. "
            "It checks again after one, three and seven days."
        )
        return self._for_skill(finding, doing, content.value("mistakes", finding.about, "together"))

    def _for_gap(self, group: Sequence[Finding]) -> Advice:
        stops, taught = [_stop_of(finding) for finding in group], self.plan.gap
        if taught and taught in stops:
            doing = f"Practice is teaching “{taught.name}” now, with its lesson."
        elif stops[0] in self.plan.reached and stops[0] not in self.plan.stops:
            doing = f"Practice is resting “{stops[0].name}”, and will then teach it again."
        elif taught and not self.plan.focus.is_by_hand and stops[0] in self.plan.stops:
            doing = f"Practice is teaching “{taught.name}” first."
        else:
            doing = self._why_not
        act, tables = self._for_skill(group[0], "").act, tuple(sorted(stop.table for stop in stops))
        if all(tables) and self.task:  # A focus would replace it.
            act = Act(f"For a set of {tables_named(group)}", tables=tables)
        elif all(tables):
            act = Act(f"To focus on {tables_named(group)} for a week", tables=tables, is_focus=True)
        return Advice(doing, stops[0].together, act)

    def _for_fact(self, finding: Finding) -> Advice:
        fact = Fact.of(finding.skill, finding.about)
        if fact.skill == "multiply":
            finding = finding._replace(table=max(questions_for(fact)[0].terms))
        return Advice(
            f"Practice keeps bringing {fact} back." if fact in self.plan.facts else self._why_not,
            (HOMES.get(fact) or SKILLS[fact.skill]).together,
            self._for_skill(finding, "").act,
        )

    def _for_no_trouble(self) -> Advice:
        stop = self.stop
        if self.task and self.plan.focus.beside:
            return Advice(self._why_not, self.plan.main.together, Act("To go on with it"))
        if self.plan.mastery.journey.is_passed(stop):
            act = Act("For the next challenge, try the puzzles", ("puzzle",))
            return Advice("Practice is keeping it all fresh.", SKILLS["puzzle"].together, act)
        doing = f"The next challenge on the path is “{stop.name}”."
        return Advice(doing, stop.together, Act("To go on with Practice"))


def _stop_of(gap: Finding) -> Stop:
    return next(stop for stop in STOPS.values() if gap.about in (stop.key, str(stop.table)))

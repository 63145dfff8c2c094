"""Findings in a parent's words, and the one thing to do about the first of them."""

from collections.abc import Sequence
from typing import NamedTuple, assert_never

import content
from exercises.path import Stop, questions_for
from exercises.phrases import counted, listed
from exercises.skills import SKILLS
from exercises.skills.base import Fact
from tutor.family.commands import as_command
from tutor.learner.names import Learner
from tutor.reports.findings import Finding, Kind

_MOST_NAMED = 3
_TOGETHER = (Kind.WEAK_TABLE, Kind.WEAK_FACT)


class Advice(NamedTuple):
    """What to do. It is a `game`, a sprint, or else practice of these `skills` and `tables`."""

    text: str
    skills: tuple[str, ...] = ()
    tables: tuple[int, ...] = ()
    game: str = ""
    is_sprint: bool = False

    def command(self, learner: Learner) -> str:
        words = ["drill", "--totals", "green"] if self.is_sprint else ["practice"]
        who = "--learner"
        if self.game:
            words, who = ["play", self.game, "--computers", "1"], "--player"
        words += [word for skill in self.skills for word in ("--skill", skill)]
        words += [word for table in self.tables for word in ("--table", str(table))]
        return as_command(*words, who, learner.name)


def grouped(findings: Sequence[Finding]) -> list[list[Finding]]:
    """What one sentence can tell: the first of each kind, or a few tables or facts together."""
    kinds = dict.fromkeys(it.kind for it in findings)
    groups = ([it for it in findings if it.kind is kind] for kind in kinds)
    return [group[: _MOST_NAMED if group[0].kind in _TOGETHER else 1] for group in groups]


def _way(kind: str) -> str:
    return str(content.value("hints", "kinds", kind))


def _tables(group: Sequence[Finding]) -> str:
    return listed(f"× {it}" for it in sorted(int(it.about) for it in group))


def headline(group: Sequence[Finding]) -> str:
    """In a few words, for a row of the class table."""
    first = group[0]
    words = first.kind.value.replace("-", " ").capitalize()
    match first.kind:
        case Kind.WEAK_TABLE:
            return f"Weak: {_tables(group)}"
        case Kind.WEAK_FACT:
            return f"Weak: {listed(it.about for it in group)}"
        case Kind.WEAK_WAY:
            return f"Misses {content.value('hints', 'short-kinds', first.about)} ways"
        case Kind.SLIPPING | Kind.IMPROVING | Kind.SLOW | Kind.STRUGGLING:
            return f"{words}: {SKILLS[first.skill].title}"
        case Kind.GUESSING | Kind.LEANS_ON_HINTS | Kind.ALL_WELL | Kind.TOO_SOON:
            return words
        case _:
            assert_never(first.kind)


def sentence(name: str, group: Sequence[Finding]) -> str:
    first = group[0]
    title = SKILLS[first.skill].title if first.skill else ""
    title = f"the × {first.table} table" if first.table else title
    count, of = first.part, first.of
    skips = f", with {counted(first.skipped, 'question')} skipped" * bool(first.skipped)
    got = "found" if first.skill and SKILLS[first.skill].uses_board else "right"
    match first.kind:
        case Kind.GUESSING if got == "found":
            return f"{name} may be guessing: {count} false marks in the last {of} rolls."
        case Kind.GUESSING:
            return (
                f"{name} may be guessing: {count} of the last {of} answers were rushed and wrong."
            )
        case Kind.LEANS_ON_HINTS:
            return f"{name} leans on hints: {count} of the last {of} questions had one."
        case Kind.SLIPPING | Kind.IMPROVING:
            before, now = first.before or 0, count / of
            change = f"from {before:.0%} {got} to {now:.0%}"
            if abs(now - before) < 0.05:
                change = f"{now:.0%} {got}, on harder questions than before"
            return f"{name} is {first.kind} at {title}: {change}."
        case Kind.WEAK_TABLE:
            each = listed(f"{it.part} of {it.of} on × {it.about}" for it in group)
            tables = "table" if len(group) == 1 else "tables"
            return (
                f"{name} is weak on the {_tables(group)} {tables}, lately getting {each} unaided."
            )
        case Kind.WEAK_FACT:
            each = listed(
                f"{it.about} (right unaided {it.part} of the last {it.of} times)" for it in group
            )
            return f"{name} keeps missing {each}."
        case Kind.WEAK_WAY:
            return (
                f"In rolls, {name} overlooks {_way(first.about)}: {count} of the last {of} found."
            )
        case Kind.STRUGGLING:
            return f"{name} is finding {title} hard: lately {count / of:.0%} {got}{skips}."
        case Kind.SLOW:
            return (
                f"At {title}, {name} is right but slow: about {first.seconds:.0f} seconds a fact."
            )
        case Kind.ALL_WELL:
            due = f" Practice will bring back {counted(count, 'missed fact')}." * bool(count)
            return f"All is well: no weakness stands out in {name}'s answers.{due}"
        case Kind.TOO_SOON if title:
            so_far = f"{count} of {of} {got} unaided so far{skips}"
            return f"It is too soon to be sure, but {title} may be hard for {name}: {so_far}."
        case Kind.TOO_SOON:
            return f"It is too soon to tell how {name} is doing, from {counted(of, 'question')}."
        case _:
            assert_never(first.kind)


def advice(group: Sequence[Finding], stop: Stop, is_passed: bool) -> Advice:
    """`stop` is where the learner is on the path."""
    first, skills = group[0], (group[0].skill,)
    match first.kind:
        case Kind.GUESSING if SKILLS[first.skill].uses_board:
            return Advice(
                "Play 13 Up Steals, where a false mark costs a number", game="13-up-steal"
            )
        case Kind.GUESSING:
            return Advice("Sit with them for a set, and ask how they got each answer", skills)
        case Kind.LEANS_ON_HINTS:
            return Advice("Do a set together, with one try before any hint", skills)
        case Kind.TOO_SOON if not first.skill:
            return Advice("Ten minutes of Practice on a few days will show more")
        case Kind.SLIPPING | Kind.STRUGGLING | Kind.TOO_SOON:
            look = "Sit with them for a set, to see what goes wrong"
            return Advice(look, tables=(first.table,)) if first.table else Advice(look, skills)
        case Kind.WEAK_TABLE:
            tables = tuple(sorted(int(it.about) for it in group))
            return Advice(f"Focus on {_tables(group)} for a week", tables=tables)
        case Kind.WEAK_FACT if first.skill == "multiply":
            table = max(questions_for(Fact.of(first.skill, first.about))[0].terms)
            return Advice(
                f"Practice the × {table} table, which brings it back often", tables=(table,)
            )
        case Kind.WEAK_FACT:
            return Advice(
                f"Practice {SKILLS[first.skill].title}, which brings it back often", skills
            )
        case Kind.WEAK_WAY:
            return Advice(f"Do some rolls together, and look for {_way(first.about)}", skills)
        case Kind.SLOW if first.skill == "multiply":
            return Advice("A one-minute sprint each day gives practice at recall", is_sprint=True)
        case Kind.SLOW:
            return Advice("A short set each day gives practice at recall", skills)
        case Kind.IMPROVING | Kind.ALL_WELL if is_passed:
            return Advice("For the next challenge, try the puzzles", ("puzzle",))
        case Kind.IMPROVING | Kind.ALL_WELL:
            return Advice(f"The next challenge on the path is “{stop.title}”")
        case _:
            assert_never(first.kind)

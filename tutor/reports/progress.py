"""The counts of a learner's history."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import asdict, dataclass, field
from datetime import date
from typing import Any

from exercises.phrases import counted, listed
from exercises.questions import CrossOff
from exercises.skills import SKILLS
from tutor.learner.attempt import Outcome, Response
from tutor.learner.names import Learner
from tutor.store.games import Status
from tutor.store.store import Store

_MOST_FACTS = 8


@dataclass
class Counts:
    questions: int = 0
    correct: int = 0
    """Wholly right at the first try, without a hint."""
    totals: int = 0
    totals_correct: int = 0
    numbers_found: int = 0
    numbers_possible: int = 0
    seconds: float = 0.0

    def add(self, response: Response) -> None:
        self.seconds += response.active_seconds
        if response.outcome is Outcome.LEFT:
            return
        self.questions += 1
        self.correct += response.unaided
        if isinstance(response.question, CrossOff):
            judged = response.judged
            self.numbers_found += len(judged.found)
            self.numbers_possible += judged.possible
        else:
            self.totals += 1
            self.totals_correct += response.unaided


@dataclass
class Progress:
    learner: str
    overall: Counts = field(default_factory=Counts)
    days: dict[date, Counts] = field(default_factory=lambda: defaultdict(Counts))
    skills: dict[str, Counts] = field(default_factory=lambda: defaultdict(Counts))
    needs_practice: list[str] = field(default_factory=list)
    games_finished: int = 0
    games_won: int = 0


def progress_of(store: Store, learner: Learner) -> Progress:
    progress = Progress(learner.name, needs_practice=store.mastery(learner).needs_practice)
    for attempt in store.attempts(learner):
        skill = attempt.response.question.skill
        for counts in (progress.overall, progress.days[attempt.day], progress.skills[skill]):
            counts.add(attempt.response)
    finished = [game for game in store.games(learner) if game.status is Status.FINISHED]
    progress.games_finished = len(finished)
    progress.games_won = sum(game.is_win for game in finished)
    return progress


def _data(counts: Counts) -> dict[str, Any]:
    data = asdict(counts)
    return data | {"seconds": round(counts.seconds), "minutes": round(counts.seconds / 60, 1)}


def as_data(progress: Progress) -> dict[str, Any]:
    days = sorted(progress.days.items())
    return {
        "learner": progress.learner,
        **_data(progress.overall),
        "days": [{"date": day.isoformat(), **_data(counts)} for day, counts in days],
        "skills": {key: _data(progress.skills[key]) for key in SKILLS if key in progress.skills},
        "needs_practice": progress.needs_practice,
        "games": {"finished": progress.games_finished, "won": progress.games_won},
    }


def as_lines(progress: Progress) -> Iterable[str]:
    overall = progress.overall
    if not overall.questions:
        yield f"{progress.learner} has not answered any questions yet."
        return
    yield (
        f"{progress.learner} has answered {counted(overall.questions, 'question')} on "
        f"{counted(len(progress.days), 'day')}."
    )
    for key, skill in SKILLS.items():
        if counts := progress.skills.get(key):
            right = f"{counts.totals_correct} of {counts.totals} right at the first try"
            found = f"{counts.numbers_found} of {counts.numbers_possible} numbers found"
            yield f"  {skill.title:<16}{right if counts.totals else found}"
    if progress.games_finished:
        yield f"Games finished: {progress.games_finished}. Won: {progress.games_won}."
    if progress.needs_practice:
        yield f"Needs practice: {listed(progress.needs_practice[:_MOST_FACTS])}."

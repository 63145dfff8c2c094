"""Everyone's best at one drill. It is shown only to someone who asks for it."""

from exercises.challenges import Challenge
from tutor.learner import records
from tutor.learner.names import Learner
from tutor.learner.records import Run
from tutor.store.store import Store


def family_bests(store: Store, challenge: Challenge) -> list[tuple[Learner, Run]]:
    """Return each learner's best run at this drill, the best of all first."""
    bests = []
    for learner in store.compared:
        runs = records.like(challenge, store.runs.of(learner))
        if best := records.best(runs):
            bests.append((learner, best))
    return sorted(bests, key=_rank, reverse=True)


def _rank(best: tuple[Learner, Run]) -> tuple[float, float]:
    _, run = best
    return run.rank

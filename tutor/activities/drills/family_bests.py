"""Everyone's best at one drill. It is shown only to someone who asks for it."""

from exercises.challenges import Challenge
from tutor.learner import records
from tutor.learner.names import Learner
from tutor.learner.records import Run
from tutor.store.store import Store


def family_bests(store: Store, challenge: Challenge) -> list[tuple[Learner, Run]]:
    """The best first."""
    bests = (
        (learner, records.best(records.like(challenge, store.runs.of(learner))))
        for learner in store.compared
    )
    return sorted(
        ((best, run) for best, run in bests if run), key=lambda best: best[1].rank, reverse=True
    )

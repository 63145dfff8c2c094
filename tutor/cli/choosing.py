"""Which learners a command is for."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from tutor.household.household import Household
    from tutor.learner.names import Learner


def named_or_only_learner(household: "Household", name: str | None) -> "Learner | None":
    """The learner with this name. With no name, the only learner, if there is just one."""
    if name is None:
        return household.only_learner()
    return household.store.find(name)


def each_once(learners: "Iterable[Learner]") -> "list[Learner]":
    """The learners in order, with no repeat of one who was named twice."""
    by_id = {learner.id: learner for learner in learners}
    return list(by_id.values())

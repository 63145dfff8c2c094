"""How a learner is getting on just now, and so how hard the next question should be."""

from dataclasses import dataclass
from math import log

from tutor.learner.mastery import Mastery

_USUAL_AIM, _GENTLEST_AIM, _PROBING_AIM, _HARDEST_AIM = 0.86, 0.95, 0.72, 0.6
_STEERING = 3.0
"""How far the aim moves against each point that real success is off it."""
_PROBING_QUESTIONS, _PROBING_RUN = 25, 4
_SINKING, _COPING, _COASTING = 0.84, 0.84, 0.87


@dataclass(frozen=True)
class DifficultyTarget:
    """The chance of success to aim for, and the signs that it rests on."""

    aim: float
    """The chance of success to look for in a question."""
    struggling: bool
    """The last few answers went badly."""
    sinking: bool
    """They did, or success has been low for a while."""
    coping: bool
    """Leaving aside the facts known to be weak, success is near the aim or above it."""
    thriving: bool
    """Success is above the aim."""
    coasting: bool
    """Success is so high that easy questions would be a waste."""

    @classmethod
    def of(cls, mastery: Mastery, shift: float = 0.0) -> "DifficultyTarget":
        """`shift` is how much gentler a parent has asked for it to be."""
        struggling, success = mastery.struggling, mastery.success - shift
        return cls(
            aim=_aim(mastery, shift),
            struggling=struggling,
            sinking=struggling or success < _SINKING,
            coping=not struggling and mastery.fresh_success - shift >= _COPING,
            thriving=success > _USUAL_AIM,
            coasting=success > _COASTING,
        )

    def easier_by(self, chance: float) -> float:
        """How far a chance of success is above the aim, in log-odds."""
        return log_odds(chance) - log_odds(self.aim)


def _aim(mastery: Mastery, shift: float) -> float:
    """No model fits every child, so the aim steers against their real success.

    Easy answers say little, so a new learner on a run of right ones is probed harder.
    """
    total, wanted = mastery.total, _USUAL_AIM + shift
    shaky_start = total.asked and not total.run and total.right < 2
    if mastery.struggling or shaky_start:
        return _GENTLEST_AIM
    on_a_run = total.run >= min(max(total.asked, 2), _PROBING_RUN)
    probing = on_a_run and total.asked < _PROBING_QUESTIONS
    steered = max(wanted - _STEERING * (mastery.success - wanted), _HARDEST_AIM)
    return min(steered, _PROBING_AIM + shift if probing else _GENTLEST_AIM)


def log_odds(chance: float) -> float:
    chance = min(max(chance, 1e-6), 1 - 1e-6)
    return log(chance / (1 - chance))

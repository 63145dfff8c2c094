"""A Gaussian filter that keeps a mean and a variance for each term of a learner's ability."""

from collections.abc import Callable
from math import exp, pi, sqrt
from typing import NamedTuple

_LEAST_VARIANCE = 1e-4


class Cue(NamedTuple):
    """One thing to predict: its value for a typical learner, and the terms that bear on it."""

    prior: float
    loadings: tuple[tuple[str, float], ...]
    """The key of each term, and how strongly it bears."""


class Filter:
    """Estimates some hidden terms from answers that each depend on a few of them."""

    def __init__(self, start: Callable[[str], tuple[float, float]]) -> None:
        """`start` gives the mean and variance of a term that has not been observed."""
        self._start = start
        self.terms: dict[str, tuple[float, float]] = {}

    def term(self, key: str) -> tuple[float, float]:
        """A term's mean and variance as they stand."""
        return self.terms.get(key) or self._start(key)

    def estimate(self, cue: Cue) -> tuple[float, float]:
        """The cue's mean and variance for this learner."""
        total = cue.prior
        spread = 0.0
        for key, loading in cue.loadings:
            mean, variance = self.term(key)
            total += loading * mean
            spread += loading * loading * variance
        return total, spread

    def chance(self, cue: Cue) -> float:
        """The chance of a right answer, where the cue is a logit."""
        return self._chance_and_damping(cue)[0]

    def _chance_and_damping(self, cue: Cue) -> tuple[float, float]:
        """The less sure the estimate is, the more damping draws the chance toward a half."""
        logit, variance = self.estimate(cue)
        damping = 1 / sqrt(1 + pi * variance / 8)
        return 1 / (1 + exp(-damping * logit)), damping

    def observe(self, cue: Cue, success: float, weight: float = 1.0) -> None:
        """Learn from an answer that was right (1), wrong (0) or partly the learner's own."""
        chance, damping = self._chance_and_damping(cue)
        surprise = weight * damping * (success - chance)
        information = weight * damping**2 * chance * (1 - chance)
        for key, loading in cue.loadings:
            mean, variance = self.term(key)
            gain = loading * variance
            variance = max(variance - gain * gain * information, _LEAST_VARIANCE)
            self.terms[key] = (mean + gain * surprise, variance)

    def drift(self, key: str, deviation: float) -> None:
        """Allow that a term may have moved. It is never less sure than it began."""
        start = self._start(key)
        _, first_variance = start
        mean, variance = self.terms.get(key, start)
        self.terms[key] = (mean, min(variance + deviation**2, first_variance))

    def drift_all(self, deviation: float) -> None:
        """Do as `drift` does to every term. One that is as unsure as it began is skipped."""
        added_variance = deviation**2
        for key, (mean, variance) in self.terms.items():
            _, first_variance = self._start(key)
            if variance != first_variance:
                self.terms[key] = (mean, min(variance + added_variance, first_variance))

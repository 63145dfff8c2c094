"""Three published kinds of memory for facts. None is the product's model.

Each says how likely a fact is to be recalled on a day, and learns from each meeting with it.
`head_start`, from 0 to 1, is how well a fact had been learned before the simulation began.
"""

from collections import defaultdict
from math import exp, log


class Activation:
    """After ACT-R with Pavlik and Anderson's spacing: each meeting leaves a trace that fades,
    and fades faster if the fact was fresh at the time."""

    def __init__(self, aptitude, head_start):
        self._threshold = 0.75 - 0.6 * log(aptitude)
        self._head_start, self._traces = head_start, defaultdict(list)

    def _strength(self, fact, day):
        traces = (((day - at) + 0.003) ** -decay for at, decay in self._traces[fact])
        return 0.1 + 7 * self._head_start(fact) ** 2 + 0.75 * sum(traces)

    def recall(self, fact, day):
        return 1 / (1 + exp((self._threshold + 0.35 - log(self._strength(fact, day))) / 0.25))

    def meet(self, fact, day, recalled, right):
        decay = min(0.25 + 0.04 * self._strength(fact, day), 0.9)
        self._traces[fact].append((day, decay))


class Stability:
    """After FSRS: recall falls with time, and each meeting makes the fall slower, the more so
    the nearer the fact was to being forgotten."""

    def __init__(self, aptitude, head_start):
        self._aptitude, self._head_start, self._state = aptitude, head_start, {}

    def _of(self, fact):
        return self._state.get(fact) or (0.02 * 30_000 ** self._head_start(fact), -30)

    def recall(self, fact, day):
        stability, last = self._of(fact)
        return 0.99 / (1 + (day - last) / (2 * stability))

    def meet(self, fact, day, recalled, right):
        stability, gap = self._of(fact)[0], 1 - self.recall(fact, day)
        if recalled:
            stability *= 1 + self._aptitude * 5 * stability**-0.2 * gap
        else:
            stability = max(0.6 * stability, min(stability + 0.12 * self._aptitude, 1.0))
        self._state[fact] = stability, day


class Association:
    """After Siegler: each answer given, right or wrong, is tied more strongly to its question,
    and an answer is recalled once it stands out. Repeats within a day count for less."""

    def __init__(self, aptitude, head_start):
        self._aptitude, self._head_start, self._state = aptitude, head_start, {}

    def _of(self, fact, day):
        if fact not in self._state:
            return 22 * self._head_start(fact) ** 2, 4.0, 0
        true, false, last, repeats = self._state[fact]
        floor = 22 * self._head_start(fact) ** 2
        faded = floor + (true - floor) * 0.985 ** (day - last)
        return faded, false, repeats if int(day) == int(last) else 0

    def recall(self, fact, day):
        true, false, _ = self._of(fact, day)
        return 0.99 * true**3 / (true**3 + (1.3 * false) ** 3)

    def meet(self, fact, day, recalled, right):
        true, false, repeats = self._of(fact, day)
        gain = self._aptitude * (1.0 if right else 0.6) / (1 + 0.5 * repeats)
        self._state[fact] = true + gain, false + 0.15 * (not right), day, repeats + 1


MEMORIES = (Activation, Stability, Association)

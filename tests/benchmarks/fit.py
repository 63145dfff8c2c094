"""Fit the weights of content/skills.toml for +, − and × to children's answers.

    python -m tests.benchmarks.fit ANSWERS.csv [MORE.csv ...]

It minimizes the log loss of the product's own filter, each learner starting cold, with a ridge
toward the judgment below. A feature that the data never shows keeps its judged weight.
Needs the `fit` extra.
"""

import sys
from collections import Counter, defaultdict
from math import log

import numpy as np
from scipy.optimize import minimize

from exercises.skills import fact_of
from tests.benchmarks.answers import read_rows
from tutor.learner.model.ability import Ability, repeat_weight
from tutor.learner.model.constants import MODEL
from tutor.learner.model.features import weighed

SHARED = {"base": 1.5, "smaller": -0.3}
JUDGMENT = {
    "add": SHARED | {"size": -1.2, "double": 0.8, "ten": 1.2, "tiny": 0.4, "carry": -0.2},
    "subtract": SHARED
    | {"size": -0.6, "double": 0.3, "ten": 0.6, "tiny": 0.3, "borrow": -0.4, "teens": -1.0},
    "multiply": SHARED
    | {"size": -0.6, "double": 0.5, "two": 0.3, "five": 0.4, "ten": 1.0, "tiny": 0.8},
}
RIDGE_DEVIATION = 0.3


def loss(rows, weights):
    cues = {it: weighed(it, weights[it.skill].__getitem__) for it in {row.question for row in rows}}
    learners = defaultdict(lambda: Ability(MODEL.usual_grade))
    total, lapses = 0.0, Counter()
    for row in rows:
        ability, cue = learners[row.learner], cues[row.question]
        chance = ability.filter.chance(cue)
        total -= log(chance if row.correct else 1 - chance)
        ability.drift(row.question.skill)
        fact = row.learner, fact_of(row.question)
        ability.filter.observe(cue, row.correct, repeat_weight(lapses[fact]))
        lapses[fact] = 0 if row.correct else lapses[fact] + 1
    return total


def fit(rows):
    skills = sorted({row.question.skill for row in rows})
    names = [(skill, name) for skill in skills for name in JUDGMENT[skill]]
    judged = np.array([JUDGMENT[skill][name] for skill, name in names])

    def unpacked(vector):
        weights = defaultdict(dict)
        for (skill, name), weight in zip(names, vector, strict=True):
            weights[skill][name] = float(weight)
        return weights

    def objective(vector):
        ridge = np.sum((vector - judged) ** 2) / (2 * RIDGE_DEVIATION**2)
        return loss(rows, unpacked(vector)) + ridge

    return unpacked(minimize(objective, judged, method="L-BFGS-B", options={"ftol": 1e-7}).x)


def main(paths):
    for path in paths:
        rows = read_rows(path)
        weights = fit(rows)
        print(f"# log loss {loss(rows, weights) / len(rows):.4f} on {len(rows)} answers")
        for skill, row in weights.items():
            print(f"{skill}:", ", ".join(f"{name} = {it:.2f}" for name, it in row.items()))


if __name__ == "__main__":
    main(sys.argv[1:])

"""Predict each of a file's answers before seeing it, with the product's model and constants.

python -m tests.benchmarks.replay ANSWERS.csv --predictions OUT
"""

import argparse
from collections import defaultdict
from datetime import UTC, datetime
from itertools import groupby
from math import log
from pathlib import Path
from statistics import fmean

from tests.benchmarks.answers import read_rows
from tutor.learner.attempt import Attempt, Response
from tutor.learner.model.mastery import Mastery


def predictions(rows):
    learners, at = defaultdict(lambda: Mastery.of(None)), datetime(2026, 1, 1, tzinfo=UTC)
    for number, row in enumerate(rows):
        yield learners[row.learner].ability.chance(row.question)
        stamp = {"id": str(number), "learner_id": row.learner, "sitting": row.learner}
        response = Response(question=row.question, correct=row.correct)
        learners[row.learner].learn(
            Attempt(**stamp, activity="practice", at=at, day=at.date(), response=response)
        )


def running_means(rows):
    """Each learner's share right so far, starting as if four of five had been."""
    counts = defaultdict(lambda: [4, 5])
    for row in rows:
        count = counts[row.learner]
        yield count[0] / count[1]
        count[:] = count[0] + row.correct, count[1] + 1


def log_loss(scored):
    return -fmean(log(chance if right else 1 - chance) for chance, right in scored)


def auc(scored):
    wrong_below = wins = 0
    for _, tied in groupby(sorted(scored), key=lambda pair: pair[0]):
        outcomes = [right for _, right in tied]
        wrong = outcomes.count(False)
        wins += outcomes.count(True) * (wrong_below + wrong / 2)
        wrong_below += wrong
    pairs = wrong_below * (len(scored) - wrong_below)
    return wins / pairs if pairs else float("nan")


def calibration(scored):
    """For each tenth of the scale in use: its answers, mean prediction and share right."""
    bands = defaultdict(list)
    for chance, right in scored:
        bands[int(chance * 10)].append((chance, right))
    return [(len(it), *map(fmean, zip(*it, strict=True))) for _, it in sorted(bands.items())]


def main(arguments=None):
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("answers", type=Path)
    parser.add_argument("--predictions", type=Path, help="where to write one probability a row")
    options = parser.parse_args(arguments)
    try:
        rows = read_rows(options.answers)
        ours = list(predictions(rows))
        if options.predictions:
            options.predictions.write_text("".join(f"{it:.6f}\n" for it in ours), encoding="utf-8")
    except (OSError, ValueError) as error:
        parser.error(str(error))
    if not rows:
        parser.error(f"{options.answers} has no answers.")
    for name, chances in (("model", ours), ("running mean", list(running_means(rows)))):
        scored = [(chance, row.correct) for chance, row in zip(chances, rows, strict=True)]
        bands = calibration(scored)
        error = sum(count * abs(said - seen) for count, said, seen in bands) / len(rows)
        print(
            f"{name}: log loss {log_loss(scored):.4f}, AUC {auc(scored):.3f}, "
            f"calibration error {error:.3f}"
        )
        for count, said, seen in bands:
            print(f"  predicted {said:.2f}, right {seen:.2f}, in {count} answers")


if __name__ == "__main__":
    main()

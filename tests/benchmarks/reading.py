"""One random child's days, question by question, to be read as a teacher would.

python -m tests.benchmarks.reading SEED [--days 10] [--who guesser|skipper|expert]

A ~ marks a slow answer, ✗ a miss, ? a guess and » a skip.
"""

import argparse

from exercises.path import Stop, stops_for
from exercises.puzzles.base import Puzzle
from exercises.questions import CrossOff
from exercises.skills import fact_of
from tests.benchmarks.generator import Child, Traits, plain
from tests.benchmarks.pupils import EXPERT
from tests.benchmarks.sittings import seated
from tutor.activities.practice.overview import Overview
from tutor.activities.practice.today import Today
from tutor.learner.attempt import Outcome
from tutor.learner.model.mastery import went_well
from tutor.reports.week import Week

WHO = {
    "guesser": {"guesses": 1.0},
    "skipper": {"skips": 1.0},
    "expert": {"knows": EXPERT, "start": 5},
}


def shown(response):
    question = response.question
    if isinstance(question, CrossOff):
        dice = " ".join(str(die)[0] + die.face for die in question.dice)
        text = f"[{dice}]" if question.skill == "13-up" else f"[{question.skill} {dice}]"
    elif isinstance(question, Puzzle):
        text = f"<{question.kind}>"
    elif fact_of(question):
        text = question.arithmetic.replace(" ", "")
    else:
        text = f"({stops_for(question)[0].key} {question.arithmetic.replace(' ', '')})"
    if response.outcome is Outcome.SKIPPED:
        return f"{text}»"
    if not went_well(response):
        return f"{text}✗" if response.was_tried else f"{text}?"
    return f"{text}~" if fact_of(question) and response.seconds > 5 else text


def described(traits):
    usual = vars(Traits())
    unusual = {name: value for name, value in vars(traits).items() if value != usual[name]}
    unusual |= {"knows": traits.knows, "start": traits.start, "memory": traits.memory.__name__}
    return {
        name: value.key if isinstance(value, Stop) else value for name, value in unusual.items()
    }


def read(child, days):
    print(described(child.traits))
    with seated(child) as sittings:
        for day in child.days(10 * days)[:days]:
            first = len(sittings.log)
            sittings.wake(day)
            greeting = Today(Overview(sittings.household, sittings.learner)).greeting
            print(f"\nDay {day + 1}. {greeting}", end="\n  ")
            sittings.practice([day])
            for place in range(first, len(sittings.log) + 1):
                for date, answers, words in sittings.said:
                    if (date, answers) == (sittings.today, place):
                        print(f"{{{words}}}", end=" " if words.startswith("Lesson") else "\n  ")
                if place < len(sittings.log):
                    print(shown(sittings.log[place].response), end=" ")
            print(*sittings.latest.summary.lines)
            print("  Week:", Week(sittings.outline).headline.words)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("seed", type=int)
    parser.add_argument("--days", type=int, default=10)
    parser.add_argument("--who", choices=WHO)
    options = parser.parse_args()
    child = plain(options.seed, **WHO[options.who]) if options.who else Child(options.seed)
    read(child, options.days)


if __name__ == "__main__":
    main()

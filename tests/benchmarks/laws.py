"""The day's laws, checked on random children from the log of what they were asked.

python -m tests.benchmarks.laws [--children 500] [--days 20] [--seed 0]

docs/reference/adapting.md states the laws. Each check here gives a sentence for each breach.
"""

import argparse
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass, replace
from datetime import date
from itertools import pairwise, repeat
from statistics import fmean

from exercises.habits import shown_by, skill_of
from exercises.path import HOMES, STOPS, questions_for, stops_for
from exercises.prizes import ROUND_STARS
from exercises.questions import CrossOff
from exercises.skills import SKILLS, fact_of
from tests.benchmarks.generator import Child
from tests.benchmarks.sittings import seated
from tutor.household.assignment import focus_for, in_hand
from tutor.learner.attempt import Round
from tutor.learner.model.mastery import topic, went_well
from tutor.learner.selection.plan import Plan
from tutor.reports.set_aside import set_aside

_TOLD = "No need to hurry"


@dataclass
class Lived:
    """One day of one child."""

    date: date
    is_idle: bool
    """Whether the child was in a mood to skip or to guess."""
    passed: set
    gaps: set
    habits: list
    """These three are as they stood in the morning, but a gap found later is added."""
    open_facts: set = ()
    taught_facts: set = ()
    """The open ones that had been asked by the morning, or whose stop was behind the child."""
    log: list = ()
    said: list = ()
    stars: int = 0
    counts: bool = False
    set_aside: dict = None
    stopped: list = ()
    """What the report said in the evening, and the habits that it said had stopped today."""
    can_do: int = 0
    """How many of the facts that are open to them they would nearly always get right."""

    @property
    def questions(self):
        return [attempt.response.question for attempt in self.log]

    def of(self, round):
        return [attempt.response for attempt in self.log if attempt.round is round]

    def results(self, stop):
        own = [one.response for one in self.log if stop in stops_for(one.response.question)]
        return list(map(went_well, own))

    @property
    def only_missed(self):
        """The facts that were missed twice or more, and never right."""
        results = Counter(
            (fact_of(one.response.question), one.response.unaided) for one in self.log
        )
        return {fact for fact in HOMES if results[fact, False] > 1 and not results[fact, True]}

    def went_badly(self, stop):
        results = self.results(stop)
        return len(results) >= 3 and fmean(results) < 0.5


def lived(child, day_count):
    days = []
    with seated(child) as sittings:
        mastery = sittings.mastery
        for number in child.days(day_count):
            traits = child.traits
            passed = set(filter(mastery.journey.is_passed, STOPS.values()))
            is_idle = bool(traits.skips or traits.guesses) and child.is_idle_on(number)
            habits = list(map(replace, mastery.habits.named))
            day = Lived(None, is_idle, passed, set(mastery.gaps.open), habits)
            met = {fact for fact, home in HOMES.items() if mastery.journey.is_past(home)}
            met |= {fact_of(attempt.response.question) for attempt in sittings.log}
            first = len(sittings.log)
            stars = mastery.stars.in_all
            sittings.practice([number])
            learner = sittings.household.store.learner(sittings.learner.id)
            work = in_hand(sittings.household.store, learner, sittings.today)
            plan = Plan(
                mastery, sittings.today, focus_for(learner, work.to_practice(sittings.today))
            )
            day.gaps |= set(mastery.gaps.open)
            day.open_facts = set(plan.beside.facts)
            day.taught_facts = day.open_facts & met
            day.date = sittings.today
            day.log = sittings.log[first:]
            day.said = [words for on, _, words in sittings.said if on == day.date]
            day.stars = mastery.stars.in_all - stars
            day.counts = mastery.diary.was_tried(plan.day)
            day.set_aside = {aside.key: aside.until for aside in set_aside(plan)}
            day.stopped = [
                replace(one) for one in mastery.habits.records if one.gone_on == plan.day
            ]
            day.can_do = sum(
                child.is_sure_of(questions_for(fact)[0], number + 0.5) for fact in day.open_facts
            )
            days.append(day)
    return days


def law_1(days, _child):
    for day in days:
        if len(day.log) > 60:
            yield f"{day.date}: {len(day.log)} questions"
        for name, count in Counter(map(topic, day.questions)).items():
            if count > 4:
                yield f"{day.date}: {name} came {count} times"
        rolls = [topic(question) for question in day.questions if isinstance(question, CrossOff)]
        if len(set(rolls)) < len(rolls):
            yield f"{day.date}: a roll came twice"


def law_2(days, _child):
    """The design lets the next be easier. This asks for more: the round always ends."""
    for day in days:
        for round in Round:
            results = "".join("✓" if went_well(response) else "✗" for response in day.of(round))
            if "✗✗✗" in results[:-1]:
                yield f"{day.date}: {round} went on, after {results}"
            is_told = any("leave that" in words or _TOLD in words for words in day.said)
            if results.endswith("✗✗✗") and not is_told:
                yield f"{day.date}: {round} ended without a word"


def is_assigned(child, stop):
    """A grown-up's setting beats any law."""
    task = child.traits.task or {}
    return stop.skill in task.get("skills", ["multiply"] if task else [])


def law_3(days, child):
    yield from _facts_that_go_badly(days, child)
    for place, (first, second) in enumerate(pairwise(days)):
        if first.is_idle or second.is_idle:
            continue
        for stop in STOPS.values():
            # A roll of All three also counts for Find them all, which may not be open yet.
            is_told = stop.key == "whole-search" and "all-three" in second.set_aside
            if first.went_badly(stop) and second.went_badly(stop) and not is_told:
                yield from _after_two_bad_days(stop, second, days[place + 2 :], days)


def _facts_that_go_badly(days, child):
    """Missed twice, and never right, on each of two days: it must rest on the next."""
    for first, second, third in zip(days, days[1:], days[2:], strict=False):
        if first.is_idle or second.is_idle or (third.date - second.date).days > 3:
            continue
        for fact in first.only_missed & second.only_missed & set(map(fact_of, third.questions)):
            if not is_assigned(child, HOMES[fact]):
                yield f"{third.date}: {fact} was not rested"


def _after_two_bad_days(stop, second, later, days):
    if stop.key not in second.set_aside:
        yield f"{second.date}: the report is silent about {stop.key}"
    elif (until := second.set_aside[stop.key]) and (until - second.date).days > 7:
        yield f"{second.date}: {stop.key} rests until {until}"
    for third in later[:1]:
        lately = [day for day in days if 0 <= (third.date - day.date).days < 4]
        lessons = {words for day in lately for words in day.said if words.startswith("Lesson")}
        titles = {f"Lesson · {title}" for title in _titles_of(stop)}
        if third.results(stop) and not lessons & titles:
            yield f"{third.date}: {stop.key} was neither rested nor taught"
        if not third.log:
            yield f"{third.date}: no other work went on"


def _titles_of(stop):
    return [(STOPS.get(stop.lesson) or SKILLS[stop.lesson]).title]


def law_4(days, child):
    """A stop is not being learned if it is passed, or went badly on the day before."""
    earlier = []
    went_badly = set()
    for place, day in enumerate(days):
        week = [
            attempt.response
            for before in days[:place]
            if (day.date - before.date).days < 7
            for attempt in before.log
        ]
        counts = Counter()
        so_far = []
        for attempt in day.log:
            for stop in stops_for(attempt.response.question):
                counts[stop] += 1
                is_over = counts[stop] > max(3, (len(so_far) + 1) / 5)
                is_bound = stop in day.passed | went_badly and attempt.round is not Round.ROLLS
                if (
                    not (is_over and is_bound)
                    or is_assigned(child, stop)
                    or _gave_way(day, earlier + so_far, week + so_far)
                ):
                    continue
                if _had_other_work(day, earlier, so_far, counts):
                    yield f"{day.date}: {stop.key} took {counts[stop]} of {len(so_far) + 1}"
            so_far.append(attempt.response)
        earlier += so_far
        # A day of skipping shows nothing of what is being learned.
        went_badly = set() if day.is_idle else set(filter(day.went_badly, STOPS.values()))


def _had_other_work(day, earlier, so_far, counts):
    """A fact that was never missed, of a passed stop that has had little of the day."""
    asked_today = {fact_of(response.question) for response in so_far}
    asked_today |= {fact_of(response.question) for response in earlier[-3:]}
    missed = {fact_of(response.question) for response in earlier if not response.unaided}
    troubled = {HOMES[fact] for fact in missed if fact in HOMES}
    facts = {fact_of(response.question) for response in earlier} - asked_today
    homes = {HOMES[fact] for fact in facts if fact in HOMES}
    return any(counts[stop] < 3 for stop in (homes & day.passed) - troubled)


def _gave_way(day, responses, week):
    """To laws 2, 6 and 8: after misses or skips, or with the week two misses from breaking."""
    results = [went_well(response) for response in week if response.was_tried]
    is_week_at_risk = results.count(False) >= 2 and fmean([*results, False, False]) < 0.75
    misses = sum(not went_well(response) for response in responses[-10:])
    return misses >= 2 or day.is_idle or is_week_at_risk


def law_5(days, _child):
    for day in days:
        rolls = [one.question for one in day.of(Round.ROLLS) if isinstance(one.question, CrossOff)]
        whole = [roll for roll in rolls if roll.open == tuple(range(1, 14))]
        if len(rolls) < 3 or len(whole) < 2:
            yield f"{day.date}: {len(rolls)} rolls, {len(whole)} on the whole board"
        adding = STOPS["count-on"]
        can_add = adding not in day.gaps
        if STOPS["each-die"] in day.passed and can_add:
            for roll in (question for question in day.questions if isinstance(question, CrossOff)):
                copied = {die.value for die in roll.dice} & set(roll.open)
                if roll.answer in (copied, set(roll.open)):
                    yield f"{day.date}: {topic(roll)} needed no arithmetic"


def law_6(days, _child):
    """Over any week with three days of practice, if eight open facts are nearly always right."""
    for first in days:
        week = [day for day in days if 0 <= (day.date - first.date).days < 7]
        if len(week) >= 3 and all(day.can_do >= 8 and not day.is_idle for day in week):
            share = fmean(went_well(attempt.response) for day in week for attempt in day.log)
            if share < 0.75:
                yield f"the week from {first.date}: {share:.0%} right"


def law_7(days, _child):
    for place, day in enumerate(days):
        for habit in day.stopped:
            waits = sorted(
                before.date.toordinal() - habit.seen_on
                for before in days[: place + 1]
                if before.date.toordinal() > habit.seen_on and _asked_about(before, habit)
            )
            if len(waits) < 3 or waits[-1] < 7 or waits[-2] < 3:
                yield f"{day.date}: {habit.kind} stopped, on checks after {waits} days"
        for habit in day.habits:
            is_due = day.date.toordinal() - habit.seen_on >= (1, 3, 7)[min(habit.rechecks, 2)]
            is_cut_short = not all(map(went_well, day.of(Round.WARM_UP)[:3])) or day.is_idle
            if is_due and not (
                _asked_about(day, habit) or is_cut_short or _is_out_of_reach(day, habit)
            ):
                yield f"{day.date}: {habit.kind} was not rechecked"


def _asked_about(day, habit):
    own = (question for question in day.questions if skill_of(question) == habit.skill)
    return any(habit.kind in shown_by(question) for question in own)


def _is_out_of_reach(day, habit):
    """Nothing that could show it is open: it is resting, rests on a gap, or is still to teach."""
    if habit.skill == "13-up":
        return all(
            len(question.dice) < 3 for question in day.questions if skill_of(question) == "13-up"
        )
    facts = (fact for fact in day.taught_facts if fact.skill == habit.skill)
    questions = (questions_for(fact)[0] for fact in facts)
    return not any(habit.kind in shown_by(question) for question in questions)


def law_8(days, child):
    traits = child.traits
    for place, day in enumerate(days):
        told = sum(_TOLD in words for words in day.said)
        if not day.is_idle and (told or not day.counts or day.stars < 3 * ROUND_STARS):
            yield f"{day.date}: trying was taken for skipping ({day.stars} stars)"
        if told > 1:
            yield f"{day.date}: told {told} times"
        if day.is_idle and 1.0 in (traits.skips, traits.guesses):
            # Until the child is plainly guessing, a right answer has the benefit of the doubt.
            results = [
                went_well(one.response) for before in days[: place + 1] for one in before.log
            ]
            lucky = _doubtful(days[: place + 1], results)
            if day.counts or day.stars > lucky or len(day.log) > 24:
                yield f"{day.date}: {day.stars} stars in {len(day.log)} questions, for no work"
            if not told:
                yield f"{day.date}: not told"


def _doubtful(days, results):
    """The latest day's right answers that did not come in the midst of guessing."""
    responses = [attempt.response for day in days for attempt in day.log]
    count = 0
    for at in range(len(results) - len(days[-1].log), len(results)):
        untried = [one for one in responses[max(at - 3, 0) : at] if not one.was_tried]
        is_guessing = len(untried) >= 2 and any(one.typed for one in untried)
        if results[at] and not is_guessing:
            count += 1
    return count


LAWS = (law_1, law_2, law_3, law_4, law_5, law_6, law_7, law_8)


def breaches(seed, day_count):
    """For each law, its breaches; and how many questions there were."""
    child = Child(seed)
    days = lived(child, day_count)
    return [list(law(days, child)) for law in LAWS], sum(len(day.log) for day in days)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--children", type=int, default=500)
    parser.add_argument("--days", type=int, default=20)
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    seeds = range(options.seed, options.seed + options.children)
    broken = Counter()
    questions = 0
    with ProcessPoolExecutor() as pool:
        results = pool.map(breaches, seeds, repeat(options.days))
        for seed, (by_law, count) in zip(seeds, results, strict=True):
            questions += count
            for number, found in enumerate(by_law, 1):
                if found:
                    broken[number] += 1
                    print(f"Child {seed}, law {number}, {len(found)} times: {found[0]}", flush=True)
    print(f"{len(seeds)} children, {questions} questions.")
    for number in range(1, len(LAWS) + 1):
        print(f"Law {number} was broken for {broken[number]}.")


if __name__ == "__main__":
    main()

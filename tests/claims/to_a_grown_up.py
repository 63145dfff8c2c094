"""Checks of what a parent or a teacher is told."""

from datetime import date, timedelta
from types import SimpleNamespace

from tests.claims import raw
from tests.claims.of_findings import (
    SHAPES,
    check_count,
    check_finding,
    no_trouble_stands_out,
    shows,
    usual_seconds,
)
from tests.claims.registry import check, checks
from tests.claims.to_a_child import work_on
from tutor.reports import good_news, week_figures, week_headlines
from tutor.reports.advice import Treating
from tutor.reports.assigned import AssignmentState
from tutor.reports.lead import Amount
from tutor.reports.pupil_week import WeeksWork
from tutor.reports.sentences import Found
from tutor.reports.set_aside import SetAsideLately
from tutor.reports.shared_needs import SharedNeed
from tutor.reports.trends import SkillTrend


def week_of(scene, weeks_back=0):
    last = scene.today - timedelta(days=7 * weeks_back)
    return last - timedelta(days=6), last


def questions_in(log, span):
    return [one for one in raw.within(log, span) if one.is_question]


def answers_to(key, log):
    """For a stop's key, or a fact."""
    return [
        one for one in raw.own(log) if (one.is_in(key) if key in raw.STOPS else one.fact == key)
    ]


# The details


@checks(Found)
def _(claim, scene):
    for finding in claim.group:
        check_finding(finding, scene.log)


@checks(Amount)
def _(claim, scene):
    answers = raw.within(scene.log, (claim.since or date.min, scene.today))
    assert claim.questions == sum(one.is_question for one in answers)
    assert claim.days == len({one.day for one in answers})
    assert claim.has_ever == bool(scene.log)
    # Each day is rounded by itself, and a long silence is cut short.
    assert claim.minutes <= sum(one.seconds for one in answers) / 60 + claim.days
    assert claim.minutes >= sum(min(one.seconds, 60) for one in answers) / 60 - claim.days


@checks(SkillTrend)
def _(claim, scene):
    counts = claim.counts
    check_count(counts, counts.earlier, scene.log)
    check_count(counts, counts.count, scene.log)
    before = counts.earlier.part / counts.earlier.of
    now = counts.count.part / counts.count.of
    holds = {
        "improving": now > before,
        "slipping": now < before,
        "steady": abs(now - before) < 0.1 and now >= 0.6,
        "still hard": max(now, before) < 0.6,
    }
    assert holds[claim.words]


@checks(Treating)
def _(claim, scene):
    """What Practice will do is in the laws' tests. Here it must be for something that happened."""
    answers = answers_to(claim.about, scene.log)
    if claim.treatment.name != "NEXT":
        assert any(not one.went_well or one.seconds > 3.5 for one in answers)


@checks(SetAsideLately)
@checks(week_figures.WentBadly)
def _(claim, scene):
    for thing in claim.things:
        in_practice = [one for one in scene.log if one.row["activity"] == "practice"]
        answers = [one for one in answers_to(thing.key, in_practice) if _is_at_home(thing.key, one)]
        bad_days = []
        for day in sorted({one.day for one in answers}):
            results = [one.went_well and one.was_tried for one in answers if one.day == day]
            if 2 * sum(results) < len(results):
                bad_days.append(day)
        assert len(bad_days) >= 2
        assert (scene.today - bad_days[-1]).days < 8
        assert not thing.until or (thing.until - bad_days[-1]).days <= 7


def _is_at_home(key, one):
    """A fact that two stops share counts for the first."""
    homes = [each for each, stop in raw.STOPS.items() if one.fact in stop.get("facts", ())]
    return key not in raw.STOPS or not homes or homes[0] == key


@checks(AssignmentState)
def _(claim, scene):
    assigned = claim.assigned
    task = assigned.assignment
    done = work_on(task, scene.log)
    size = task.questions or 30
    assert assigned.questions == len(done)
    assert assigned.well == sum(one.went_well for one in done)
    assert assigned.days == len({one.day for one in done})
    state = "not started" if not done else "started" if len(done) < size else "done"
    if state == "done" and task.until and done[size - 1].day > task.until:
        state = "done late"
    assert f": {state}" in claim.words
    assert assigned.state == state


@checks(good_news.HabitStopped)
@checks(week_headlines.Stopped)
def _(claim, scene):
    """Nothing is claimed without asking: on three days, and one of them a week later."""
    habit = claim.before
    check_finding(habit, scene.log)
    check_count(habit, claim.since, scene.log)
    assert claim.since.part == 0
    assert claim.since.span == (habit.count.span.last + timedelta(days=1), scene.today)
    since = raw.own(raw.within(scene.log, claim.since.span))
    answers = [one for one in since if one.skill == habit.skill and one.is_answered]
    waits = {(one.day - habit.count.span.last).days for one in answers if one.is_right}
    assert (len(waits) >= 3 and max(waits) >= 7) or habit.skill == "13-up"
    assert all(one.is_right or habit.about not in one.row["mistakes"] for one in answers)
    assert sum(shows(habit.about, one) is True for one in answers) <= len(answers) / 10


@checks(good_news.GapClosed)
def _(claim, scene):
    answers = [one for one in answers_to(claim.stop.key, scene.log) if one.was_tried]
    assert len({one.fact for one in answers_to(claim.stop.key, scene.log) if not one.is_right}) >= 3
    assert sum(one.is_right for one in answers[-10:]) >= 0.7 * len(answers[-10:])


# The week's figures


@checks(week_figures.Practiced)
def _(claim, scene):
    week = week_of(scene)
    questions = questions_in(scene.log, week)
    assert claim.week == week
    assert list(claim.days) == raw.days_tried(raw.within(scene.log, week))
    assert (claim.right, claim.questions) == (
        sum(one.is_right for one in questions),
        len(questions),
    )
    assert claim.skipped == sum(one.is_skipped for one in questions)
    totals = [one for one in raw.own(questions) if one.is_answered and not one.is_roll]
    assert claim.totals[1:] == (sum(one.is_right for one in totals), len(totals))
    assert claim.idle_days == len({one.day for one in questions} - set(claim.days))
    if claim.days_before is None:
        assert not questions_in(scene.log, (date.min, week_of(scene, 1)[1]))
    else:
        assert claim.days_before == len(raw.days_tried(raw.within(scene.log, week_of(scene, 1))))


@checks(week_figures.FactsKnown)
def _(claim, scene):
    earlier = raw.within(scene.log, (date.min, week_of(scene, 1)[1]))
    assert claim.count <= len(raw.could_be_known(scene.log))
    assert (claim.before is None) == (not earlier)
    assert (claim.before or 0) <= len(raw.could_be_known(earlier))


def roll_sums(log, shape, span):
    rolls = [one for one in raw.own(raw.within(log, span)) if one.shape == shape]
    rolls = [one for one in rolls if one.row["activity"] == "practice"]
    answered = [one for one in rolls if one.is_answered]
    return {
        "found_alone": sum(not one.marks[number] for one in answered for number in one.found),
        "looked_for": sum(len(one.ways) for one in answered),
        "rolls": len(rolls),
        "skipped": sum(one.is_skipped for one in rolls),
        "found": sum(len(one.found) for one in rolls),
        "possible": sum(len(one.ways) for one in rolls),
        "false": sum(len(one.false) for one in rolls),
    }


@checks(week_figures.NumbersFound)
def _(claim, scene):
    for weeks_back, sums in enumerate(filter(None, (claim.sums, claim.before))):
        counted = roll_sums(scene.log, SHAPES[claim.shape.name], week_of(scene, weeks_back))
        assert {name: getattr(sums, name) for name in counted} == counted
        assert abs(sums.in_100 - 100 * sums.found_alone / max(sums.looked_for, 1)) < 1


@checks(week_figures.Skipped)
def _(claim, scene):
    assert claim.count == sum(one.is_skipped for one in raw.within(scene.log, week_of(scene))) > 0


@checks(week_figures.DatedAhead)
def _(claim, scene):
    assert claim.day == min(one.day for one in scene.log if one.day > scene.today)


# The week's headline


@checks(week_headlines.Concern)
def _(claim, scene):
    for finding in claim.findings:
        assert finding.count.span == week_of(scene)
        check_finding(finding, scene.log)
    if claim.last_week:
        before = claim.last_week
        assert before.count.span == week_of(scene, 1)
        check_count(claim.findings[0], before.count, scene.log)
        assert not before.quick_seconds or before.seconds == usual_seconds(before, scene.log)


@checks(week_headlines.Change)
def _(claim, scene):
    check_finding(claim.finding, scene.log)
    assert claim.finding.count.span.last >= week_of(scene)[0]
    assert ("getting better" in claim.words) == (claim.finding.kind == "improving")


@checks(week_headlines.Stuck)
def _(claim, scene):
    check(claim.went_badly, scene)
    [thing] = claim.went_badly.things
    tries = answers_to(thing.key, raw.within(scene.log, week_of(scene)))
    assert (claim.count.part, claim.count.of) == (sum(one.went_well for one in tries), len(tries))
    assert claim.count.part < 0.6 * claim.count.of


@checks(week_headlines.SomeSkips)
def _(claim, scene):
    questions = questions_in(scene.log, week_of(scene))
    assert (claim.count.part, claim.count.of) == (
        sum(one.is_skipped for one in questions),
        len(questions),
    )


@checks(week_headlines.GotTheHang)
def _(claim, scene):
    about = SimpleNamespace(
        kind=SimpleNamespace(value="weak-stop"),
        about=claim.stop.key,
        skill=raw.STOPS[claim.stop.key]["skill"],
        quick_seconds=0,
    )
    assert claim.now.span == week_of(scene)
    assert claim.before.span == (week_of(scene, 2)[0], week_of(scene, 1)[1])
    check_count(about, claim.now, scene.log)
    check_count(about, claim.before, scene.log)
    assert claim.before.part / claim.before.of < 0.75 < claim.now.part / claim.now.of


@checks(week_headlines.BetterAtRolls)
def _(claim, scene):
    check(claim.numbers, scene)
    assert claim.numbers.sums.in_100 > claim.numbers.before.in_100


@checks(week_headlines.MoreFacts)
def _(claim, scene):
    check(claim.known, scene)
    assert claim.known.count > (claim.known.before or 0)
    right_this_week = {one.fact for one in raw.within(scene.log, week_of(scene)) if one.is_right}
    plain_facts = {fact for fact in claim.newest if "√" not in fact}
    assert plain_facts <= raw.could_be_known(scene.log) & right_this_week


@checks(week_headlines.NoTrouble)
def _(claim, scene):
    check(claim.practiced, scene)
    assert claim.is_enough == (len(raw.own(raw.within(scene.log, week_of(scene)))) >= 20)
    if claim.is_enough:
        no_trouble_stands_out(raw.within(scene.log, week_of(scene)))


@checks(week_headlines.Away)
def _(claim, scene):
    days = [one.day for one in questions_in(scene.log, (date.min, scene.today))]
    assert claim.last_day == max(days, default=None)
    assert not questions_in(scene.log, week_of(scene))


# The class


@checks(WeeksWork)
def _(claim, scene):
    week = week_of(scene)
    questions = questions_in(scene.log, week)
    assert claim.week == week
    assert claim.days == len(raw.days_tried(raw.within(scene.log, week)))
    assert (claim.right, claim.questions) == (
        sum(one.is_right for one in questions),
        len(questions),
    )


@checks(SharedNeed)
def _(claim, scene):
    """Of a group of one, since a scene has one log."""
    [(_, finding)] = claim.members
    check_finding(finding, scene.log)
    assert finding.kind.value not in ("improving", "all-well")


# JSON


def check_json(data, scene):
    """Of a report on all time."""
    first, last = week = week_of(scene)
    questions = questions_in(scene.log, week)
    assert data["week"] | {"headline": ""} == {
        "first_day": str(first),
        "last_day": str(last),
        "days": len(raw.days_tried(raw.within(scene.log, week))),
        "questions": len(questions),
        "correct": sum(one.is_right for one in questions),
        "headline": "",
    }
    weeks = []
    for weeks_back in reversed(range(8)):
        span = week_of(scene, weeks_back)
        sums = roll_sums(scene.log, SHAPES["THREE_DICE"], span)
        if sums["rolls"]:
            weeks.append([str(span[0]), sums["found"], sums["possible"], sums["false"]])
    assert [list(week.values())[:-1] for week in data["rolls_by_week"]] == weeks
    assert set(data["known"]) <= raw.could_be_known(scene.log)

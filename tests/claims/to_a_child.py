"""Checks of what a child is told."""

from collections import defaultdict
from datetime import timedelta

from tests.claims import raw
from tests.claims.registry import checks
from tutor.activities.games.praise import FoundInAGame, RightInAGame
from tutor.activities.practice import praise
from tutor.activities.together.racer import RightInARace

ROUNDS = ("warm-up", "learn", "rolls")
ROUND_STARS = 15


def _cheer_is_earned(words, right, tried, asked):
    assert "Every one" not in words or right == asked
    assert "Great" not in words or right >= 0.8 * asked
    assert "Good" not in words or right >= 0.5 * asked
    assert "stuck with it" not in words or tried >= 0.8 * asked


@checks(praise.DidASet)
def _(claim, scene):
    sat = scene.sat
    right = sum(one.is_right for one in sat)
    assert f"You did {len(sat)} " in claim.words
    assert claim.noun == "question" or all(one.skill == "puzzle" for one in sat)
    _cheer_is_earned(claim.words, right, sum(one.seems_tried for one in sat), len(sat))


@checks(praise.DidTheDay)
def _(claim, scene):
    asked = [one for one in raw.own(scene.log) if one.day == scene.today and one.round in ROUNDS]
    tried = [one for one in asked if one.was_tried]
    assert f"You did {len(tried)} " in claim.words
    _cheer_is_earned(claim.words, sum(one.went_well for one in tried), len(tried), len(asked))


@checks(praise.TotalsRight)
def _(claim, scene):
    totals = [one for one in scene.sat if not one.is_roll]
    assert (claim.right, claim.asked) == (sum(one.is_right for one in totals), len(totals))
    assert claim.hinted == sum(one.row["correct"] and one.row["hint_level"] > 0 for one in totals)


@checks(praise.CrossOffsFound)
def _(claim, scene):
    rolls = [one for one in scene.sat if one.is_roll]
    assert claim.rolls == len(rolls)
    assert claim.possible == sum(len(one.ways) for one in rolls)
    assert claim.found == sum(len(one.found) for one in rolls)
    assert claim.false == sum(len(one.false) for one in rolls)


@checks(praise.InARow)
def _(claim, scene):
    assert [one.is_right for one in scene.sat[-claim.count :]] == [True] * claim.count


@checks(praise.Rated)
def _(claim, scene):
    """The points are the model's own. That they rose must rest on a puzzle solved today."""
    today = raw.within(scene.log, (scene.today, scene.today))
    targets = [one for one in today if one.question.get("kind") == "target"]
    assert targets
    assert claim.rise_today <= 0 or any(one.row["correct"] for one in targets)


@checks(praise.KnowsNow)
def _(claim, scene):
    assert set(claim.facts) <= raw.could_be_known(scene.log)
    assert set(claim.facts) <= {one.fact for one in scene.sat if one.is_right}


@checks(praise.JumpedPast)
def _(claim, scene):
    for stop in claim.stops:
        if stop.uses_board:
            assert any(one.skill == stop.skill and one.went_well for one in scene.sat)
        else:
            assert any(one.is_in(stop.key) and one.went_well for one in scene.log)
            assert any(one.is_in(stop.key) for one in scene.sat)


@checks(praise.Passed)
def _(claim, scene):
    for stop in claim.stops:
        assert any(one.is_in(stop.key) and one.went_well for one in scene.log)
        assert any(one.is_in(stop.key) for one in scene.sat)


@checks(praise.MissedThenGot)
def _(claim, scene):
    first, *_, last = [one for one in scene.sat if one.fact == claim.fact]
    assert not (first.row["correct"] or first.is_skipped)
    assert last.is_right


@checks(praise.NewAndRight)
def _(claim, scene):
    for fact in claim.facts:
        assert {one.is_right for one in scene.sat if one.fact == fact} == {True}
        assert not any(one.fact == fact and one.was_tried for one in raw.own(scene.before_sitting))


@checks(praise.ComingBack)
def _(claim, scene):
    assert set(claim.facts) <= {one.fact for one in scene.sat if not one.is_right}


@checks(praise.HasStars)
def _(claim, scene):
    """For a child who has bought nothing. A puzzle may earn up to three."""
    answers = raw.own(scene.log)
    good = [one for one in answers if one.was_tried and one.went_well]
    rounds = defaultdict(list)
    for one in answers:
        if one.round in ROUNDS:
            rounds[one.day, one.round].append(one)
    sure = 0
    for asked in rounds.values():
        has_ended = asked[-1].row["ends_round"] and len({one.sitting for one in asked}) == 1
        sure += has_ended and 2 * sum(one.was_tried for one in asked) >= len(asked)
    possible = sum(any(one.was_tried for one in asked) for asked in rounds.values())
    puzzles = sum(one.skill == "puzzle" for one in good)
    assert len(good) + ROUND_STARS * sure <= claim.count
    assert claim.count <= len(good) + 2 * puzzles + ROUND_STARS * possible


def work_on(task, log):
    """The answers that count toward an assignment of tables or skills."""
    done = []
    for one in log:
        is_tried = one.was_tried and (one.is_answered or one.is_skipped)
        is_replaced = task.replaced and task.replaced < one.at
        if one.at < task.given or is_replaced or not (is_tried and _is_asked_by(task, one)):
            continue
        if task.until and one.day > task.until + timedelta(days=14):
            break
        if task.until and one.day > task.until and len(done) >= (task.questions or 30):
            break
        done.append(one)
    return done


def _is_asked_by(task, one):
    is_a_product = "product" in one.question.get("form", "")
    if task.tables and one.skill in ("multiply", "hidden-die") and is_a_product:
        return not set(task.tables).isdisjoint(one.terms)
    return one.skill in task.skills


@checks(praise.TaskStands)
def _(claim, scene):
    size = claim.task.questions or 30
    assert claim.left == max(size - len(work_on(claim.task, scene.log)), 0)


@checks(FoundInAGame)
def _(claim, scene):
    rolls = [one for one in scene.sat if one.is_roll and one.skill != "steal"]
    steals = [one for one in scene.sat if one.skill == "steal"]
    found = [(one, number) for one in rolls for number in one.found]
    assert claim.possible == sum(len(one.ways) for one in rolls)
    assert claim.alone <= sum(not one.marks[number] for one, number in found)
    assert claim.steals == sum(len(one.found) for one in steals)
    if not any(one.false or one.row["hint_level"] for one in rolls):
        assert claim.alone == len(found)


@checks(RightInAGame)
@checks(RightInARace)
def _(claim, scene):
    assert claim.right == sum(one.is_right for one in scene.sat)

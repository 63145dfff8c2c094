"""A class's race."""

from collections import Counter
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from exercises.skills import fact_of
from tests.claims import raw
from tests.claims.registry import Scene, check
from tests.claims.to_a_child import RightInARace
from tests.helpers import report, taught
from tutor.activities.core.prompt import Ask
from tutor.activities.together.race import COUNT_IN_SECONDS, RACE_SECONDS, deal_teams
from tutor.activities.together.race_questions import PAUSE_SECONDS, Deck
from tutor.activities.together.race_steps import Steps
from tutor.learner.attempt import Response

INVITATION = "Join the class race"


@pytest.fixture
def pupils(household, ada):
    others = [("Ben", 1), ("Cleo", 5)]
    return [ada, *(taught(household.store, household.store.add_learner(*one)) for one in others)]


def steps_on(projector):
    projector.follows()
    return sum(team.steps for team in projector.window.view.page.teams)


def begun(open_window, learners):
    users = [open_window(learner) for learner in learners]
    projector = open_window()
    projector.taps("Class race")
    for user in users:
        user.follows()
        user.taps(INVITATION)
    projector.taps("Start")
    for user in users:
        user.follows()
        user.does("go on", COUNT_IN_SECONDS)
    return projector, users


def test_each_right_answer_moves_a_team_and_counts_as_practice(
    open_window, pupils, clock, cli, folder
):
    projector, users = begun(open_window, pupils)
    for user in users:
        user.answers(2)
        user.answers(2)
    assert steps_on(projector) == 6
    clock.advance(RACE_SECONDS)
    assert "Together: 6 steps." in projector.follows().text
    assert not any(learner.name in projector.page.text for learner in pupils)
    ada = users[0]
    assert "Finish this one" in ada.follows().text
    sitting = ada.window.view.activity.sitting
    page = ada.answers(2)
    assert "You got 3 answers right." in page.text and "Together: 6 steps." in page.text
    projector.taps("Race again")
    ada.follows()
    assert "You are in!" in ada.taps("Join the next race").text
    assert report(cli, "--learner", "Ada")["correct"] == 3
    check(RightInARace(3), Scene(raw.read_log(folder / "progress.db", pupils[0].id), None, sitting))


def test_the_leaders_keep_moving_however_quick_they_are(open_window, pupils, clock):
    projector, [user] = begun(open_window, pupils[:1])
    shares = []
    for _ in range(50):
        user.answers(1)
        steps = steps_on(projector)
        shares.append(steps / projector.window.view.page.length)
    assert all(before < after for before, after in pairwise(shares))
    assert shares[-1] < 0.8
    clock.advance(RACE_SECONDS)
    assert steps_on(projector) == projector.window.view.page.length


def test_the_best_is_kept_for_the_next_race(open_window, pupils, clock):
    for answers, words in (
        (2, "Together: 2 steps."),
        (1, "Our best is 2."),
        (3, "beats our best, 2"),
    ):
        projector, [user] = begun(open_window, pupils[:1])
        for _ in range(answers):
            user.answers(2)
        clock.advance(RACE_SECONDS)
        assert words in projector.follows().text


def test_no_tap_cuts_the_pause_after_a_miss_short(open_window, pupils):
    _, [user] = begun(open_window, pupils[:1])
    user.does("enter", 0.5, text="999")
    user.does("go on", PAUSE_SECONDS - 1)
    assert user.prompt.ask is Ask.WATCH
    user.does("go on", 1)
    assert user.prompt.ask is Ask.LINE


def steps_for(answers, seconds):
    steps = Steps()
    for is_right in answers:
        response = Response(question=None, correct=is_right, typed=("1",), seconds=seconds)
        steps.take(response, is_in_time=True)
    return steps.made


@given(st.lists(st.booleans()))
def test_a_child_who_thinks_has_a_step_for_every_right_answer(answers):
    assert steps_for(answers, 3.5) == sum(answers)


@given(st.lists(st.booleans()), st.floats(0.2, 2.9))
def test_a_quick_guesser_gains_nothing_without_three_right_in_a_row(luck, seconds):
    has_a_run = any(all(luck[at : at + 3]) for at in range(len(luck) - 2))
    assert (steps_for([False, False, *luck], seconds) > 0) == has_a_run


def test_whoever_leaves_and_joins_again_keeps_their_count(open_window, pupils, clock):
    _, [user] = begun(open_window, pupils[:1])
    user.answers(2)
    user.taps("Back", INVITATION)
    user.does("go on", COUNT_IN_SECONDS)
    clock.advance(RACE_SECONDS)
    assert "You got 2 answers right." in user.answers(2).text


def test_questions_fit_the_child(household, pupils):
    def skills(learner):
        deck = Deck(household, learner)
        facts = [fact_of(deck.draw()) for _ in range(100)]
        assert all(fact != following for fact, following in pairwise(facts))
        return {fact.skill for fact in facts}

    assert skills(pupils[1]) == {"add"}
    assert skills(pupils[2]) & {"multiply", "divide"}


def test_someone_late_helps_the_team_that_is_behind(open_window, household, pupils):
    _, users = begun(open_window, [*pupils, household.store.add_learner("Dev")])
    users[0].answers(2)
    late = open_window(household.store.add_learner("Eve"))
    late.taps(INVITATION)
    assert late.window.view.activity.corner != users[0].window.view.activity.corner


def test_leaving_the_projector_stops_the_race_and_never_shows_the_class(open_window, pupils):
    teacher = open_window()
    pupil = open_window(pupils[0])
    teacher.taps("Grown-ups", "Race")
    assert "Nobody has joined" in teacher.taps("Start").text
    pupil.follows()
    pupil.taps(INVITATION)
    assert "Who is playing?" in teacher.taps("Back").text
    page = pupil.follows()
    assert "was stopped" in page.text and INVITATION not in page.text


@given(st.lists(st.floats(0.02, 0.7), min_size=4, max_size=40))
def test_teams_differ_by_no_more_than_one_childs_pace(paces):
    teams = deal_teams(dict(enumerate(paces)))
    totals = [
        sum(paces[one] for one in teams if teams[one] == team) for team in set(teams.values())
    ]
    assert min(Counter(teams.values()).values()) > 1
    assert len(totals) > 1 and max(totals) - min(totals) <= max(paces) + 1e-9

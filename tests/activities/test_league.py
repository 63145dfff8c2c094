"""The league: its points, its seasons, and a standing that follows the stored games."""

import json
from datetime import date
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from exercises.divisions import DIVISIONS
from exercises.errors import Illegal
from exercises.path import STOPS
from tests.benchmarks.generator import Child
from tests.benchmarks.league import a_year
from tests.helpers import taught
from tests.players import TYPED, play_to_the_end, take_a_step
from tutor.activities.core.prompt import Ask
from tutor.activities.games.league_words import how_far
from tutor.activities.league.dealing import next_game
from tutor.activities.league.fixture import Fixture
from tutor.activities.practice.practice import Practice
from tutor.learner.seasons import Dealt, Played, standing_after
from tutor.learner.work import Work
from tutor.menus.saved_games import _ending
from tutor.store.acts.moving import move

CAREFUL = Work(asked=12, slips=1, answers=3, tried=3)
CARELESS = Work(asked=12, slips=6, answers=3, tried=3)


def played(household, learner, games=1, carelessness=0.0):
    for _ in range(games):
        household.clock.advance(60)
        session = next_game(household, learner)
        rng = Random(len(household.store.games.of(learner)))
        while (prompt := session.prompt).ask is not Ask.OVER:
            household.clock.advance(2)
            if prompt.ask in TYPED and prompt.can_skip and rng.random() < carelessness:
                session.skip()
            else:
                take_a_step(session, rng)
    return session


def standing(household, learner):
    household.reload()
    return Fixture(household, learner).standing


def place(household, learner):
    season = standing(household, learner).season
    return season.division.number, len(season.games)


def learner_of_grade(household, grade, name="Bo"):
    return taught(household.store, household.store.add_learner(name, grade))


@pytest.mark.parametrize(("grade", "division"), [(0, 1), (1, 1), (2, 2), (3, 3), (5, 4), (12, 4)])
def test_a_child_starts_by_their_grade_and_no_higher_than_steals(household, grade, division):
    assert place(household, learner_of_grade(household, grade)) == (division, 0)


@given(st.lists(st.tuples(st.booleans(), st.booleans()), max_size=60), st.integers(2, 4))
def test_the_standing_is_ten_points_in_five_games_and_never_down(results, start):
    games = [
        Played(str(at), date(2026, 1, 1), None, CAREFUL if is_careful else CARELESS, won)
        for at, (is_careful, won) in enumerate(results)
    ]
    points = [2 * is_careful + won for is_careful, won in results]
    whole = len(points) - len(points) % 5
    climbs = sum(sum(points[first : first + 5]) >= 10 for first in range(0, whole, 5))
    season = standing_after(games, None, DIVISIONS[start], can_take_away=True).season
    assert season.division.number == min(start + climbs, 9)
    assert (len(season.games), season.points) == (len(points) % 5, sum(points[whole:]))


@pytest.mark.long
@pytest.mark.parametrize("clock_setting", ["on", "off"])
def test_a_careful_child_plays_every_division_by_turns(household, clock_setting):
    bo = household.store.add_learner("Bo", 3)
    household.store.set_setting(bo, "league-clock", clock_setting)
    seen = []
    for _ in range(40):
        lesson = next_game(household, bo).opening_lesson
        if lesson:
            lesson.skip()
        seen.append((played(household, bo).setup.kind.key, bool(lesson)))
    timed = "13-up-timed" if clock_setting == "on" else "13-up-steal"
    firsts = ["13-up-sum", "13-up-steal", timed, timed, "21-up", "35-up", timed, timed]
    assert [game for game, _ in seen[::5]] == [game for game, _ in seen[2::5]] == firsts
    assert [game for game, _ in seen[1::5]] == [
        "color-up",
        *["color-up-race"] * 2,
        *["bingo-bango-bongo"] * 2,
        *["color-up-advanced"] * 3,
    ]
    assert sum(has_lesson for _, has_lesson in seen) == (11 if clock_setting == "on" else 8)
    goal = "numbers a minute" if clock_setting == "on" else "points"
    assert goal in how_far(standing(household, bo))


def test_skipping_wins_no_cup_and_no_climb(household, ada):
    ending = played(household, ada, 5, carelessness=1.0).prompt.line
    [season] = standing(household, ada).past
    assert (place(household, ada), season.cup, season.points <= 5) == ((3, 0), "", True)
    assert "Try each question to win a cup." in ending


def test_marking_every_number_is_not_careful_work(household):
    bo = learner_of_grade(household, 2)
    session = next_game(household, bo)
    while session.prompt.ask is not Ask.OVER:
        if session.task:
            session.answer(" ".join(map(str, session.task.question.open)))
        else:
            take_a_step(session, Random(1))
    assert not standing(household, bo).season.games[0].work.is_careful


def test_only_the_red_die_holds_a_child_back_and_its_stop_opens_the_way(household):
    bo = learner_of_grade(household, 1)
    ending = played(household, bo, 5).prompt.line
    assert "Pass Count back on your map" in ending
    played(household, bo, 6)
    assert place(household, bo) == (1, 1)
    play_to_the_end(Practice(household, bo, count=40, stop=STOPS["count-back"]), Random(1))
    assert how_far(standing(household, bo)).startswith("13 Up opens after this season!")
    assert "You move up to 13 Up!" in played(household, bo, 4).prompt.line
    played(household, bo)
    assert place(household, bo) == (2, 1)


def test_a_game_that_is_left_comes_back_with_its_dice(household, ada, open_household):
    session = next_game(household, ada)
    assert next_game(open_household(2), ada).sitting == session.sitting
    session.go_on()
    session.leave()
    again = next_game(open_household(3), ada)
    assert again.prompt.dice == session.prompt.dice
    with pytest.raises(Illegal, match="waits for you"):
        next(_ending(None, *household.store.games.unfinished(ada)))


def test_the_clock_is_asked_about_once_and_a_longer_limit_holds(household, cli):
    bo = learner_of_grade(household, 5)
    played(household, bo, 5)
    assert "Do you want it?" in cli("league", "--learner", "Bo", typed="").out
    assert "You have 60 seconds" in cli("league", "--learner", "Bo", typed="yes\n").out
    household.reload()
    played(household, bo, 2)
    household.store.set_setting(bo, "limit:13", 120)
    assert next_game(household, bo).setup.limit_seconds(0) == 120


def league_in_report(cli, name, *where):
    return json.loads(cli(*where, "report", "--learner", name, "--format", "json").out)["league"]


def test_the_standing_follows_an_export(household, ada, cli, tmp_path):
    played(household, ada, 7)
    here = league_in_report(cli, "Ada")
    assert (here["division"], here["games"], here["points"] >= 4) == (4, 2, True)
    cli("export", "--learner", "Ada", tmp_path / "ada.db")
    elsewhere = "--data-dir", tmp_path / "school"
    cli(*elsewhere, "import", tmp_path / "ada.db", "--yes")
    assert league_in_report(cli, "Ada", *elsewhere) == here


def test_a_merge_joins_the_games_and_never_lowers_a_division(household, ada, cli):
    twin = learner_of_grade(household, 2, "Ada B")
    played(household, ada, 2)
    played(household, twin, 2, carelessness=1.0)
    played(household, ada, 3)
    assert cli("learners", "merge", "Ada B", "Ada", "--yes").code == 0
    assert place(household, ada)[0] == 4


RESULTS = st.lists(st.tuples(st.booleans(), st.booleans()), max_size=24)


def played_on(games, results, name):
    """Each further game is dealt by the standing that those before it give."""
    games = list(games)
    for at, (is_careful, won) in enumerate(results):
        season = standing_of(games).season
        dealt = Dealt(season.number, season.division)
        work = CAREFUL if is_careful else CARELESS
        games.append(Played(f"{name} {at}", date(2026, 1, 1), dealt, work, won))
    return games


def standing_of(games):
    return standing_after(games, None, DIVISIONS[2], can_take_away=True)


def ids_in(standing):
    return sorted(game.id for season in (*standing.past, standing.season) for game in season.games)


@given(RESULTS, RESULTS, RESULTS, st.randoms())
def test_games_from_elsewhere_in_any_order_all_count_and_undo_nothing(both, home, school, rng):
    shared = played_on([], both, "shared")
    here = played_on(shared, home, "home")
    there = played_on(shared, school, "school")
    games = [*here, *there[len(shared) :]]
    rng.shuffle(games)
    joined = standing_of(games)
    assert ids_in(joined) == sorted(game.id for game in games)
    for alone in map(standing_of, (here, there)):
        assert joined.division.number >= alone.division.number
        assert all(
            now.points >= was.points for was, now in zip(alone.past, joined.past, strict=False)
        )


@given(RESULTS, RESULTS, RESULTS)
def test_a_game_that_earns_nothing_never_lifts_a_child_whatever_was_moved(own, moved, later):
    given_to_them = [game._replace(dealt=None) for game in played_on([], moved, "moved")]
    games = played_on([*played_on([], own, "own"), *given_to_them], later, "later")
    before = standing_of(games)
    after = standing_of(played_on(games, [(False, False)], "last"))
    is_earned = before.season.games_left == 1 and not before.season.points_wanted
    assert after.division.number == min(before.division.number + is_earned, 9)


def test_a_moved_sitting_takes_its_game_but_not_its_division(household, ada):
    bo = learner_of_grade(household, 2)
    played(household, ada, 6)
    session = played(household, ada)
    log = household.store.answers.log(ada)
    move(household.store, [it for it in log if it.sitting == session.sitting], ada, bo)
    assert (place(household, ada), place(household, bo)) == ((4, 1), (2, 1))


def test_a_certificate_needs_a_season_and_keeps_a_name_as_text(household, cli):
    bo = learner_of_grade(household, 3, "<b>Bo</b>")
    played(household, bo, 4)
    refused = cli("worksheet", "--certificate", "--learner", bo.name)
    assert refused.code and "there is 1 to play" in refused.err
    played(household, bo)
    page = cli("worksheet", "--certificate", "--learner", bo.name).out
    assert "<h1>&lt;b&gt;Bo&lt;/b&gt;</h1>" in page
    assert "won a place in <b>Division 4: Steals</b>" in page
    assert "5 careful games" in page


def test_on_a_pipe_it_is_one_game_that_ends_with_its_winner(cli, ada):
    out = cli("league", "--learner", "Ada", typed="skip\n" * 60).out
    assert out.startswith("League, Division 3: Sums, game 1 of 5")
    assert out.splitlines()[-1].startswith("Winner")
    assert league_in_report(cli, "Ada")["games"] == 1


@pytest.mark.long
@pytest.mark.parametrize("seed", range(4))
def test_a_random_child_is_asked_only_what_they_have_met(seed):
    year = a_year(Child(seed), 3)
    assert (year.unmet, year.held_back, year.idle_climbs) == ([], [], 0)
    assert year.divisions == sorted(year.divisions)

"""Near names, the PIN, and line mode's menu."""

import json

from tests.helpers import rows_of
from tutor.activities.games import lobby
from tutor.activities.games.setup import GAMES


def test_a_near_name_is_suggested_and_never_makes_a_second_child(cli):
    for name in ("Ana Pérez", "Cara"):
        cli("learners", "add", name)
    for call in (("report", "--learner", "Ana"), ("learners", "add", "ana perez")):
        ran = cli(*call)
        assert (ran.code, 'Did you mean "Ana Pérez"?' in ran.err) == (2, True)


def test_the_menu_reaches_games_settings_and_grown_ups_behind_the_pin(cli, ada, folder):
    cli("pin", "set", typed="246810\n")
    assert b"246810" not in (folder / "progress.db").read_bytes()
    script = """settings, practice, 1111, 246810, daily goal, 25, done, back,
        grown, back, grown, 246810, assign, times, 7, , everyone, , back,
        practice, skip, menu, play, play, quit, back, my map, back, drill, family, match, back,
        progress, details, days, open, 1, move, 246810, someone, yes, undo, quit"""
    script = [word.strip() for word in script.split(",")]
    ran = cli("menu", typed="\n".join(script) + "\n")
    assert (ran.code, ran.err, ran.out.count("That is not the PIN.")) == (0, "", 1)
    assert "Type a number from" not in ran.out
    assert "Learner Ada" in ran.out and "Left out 1 answer." in ran.out
    assert "That is undone." in ran.out
    settings = {
        it["key"]: json.loads(it["value"]) for it in rows_of(folder / "progress.db")["setting"]
    }
    tables = {row["tables"] for row in rows_of(folder / "progress.db")["assignment"]}
    assert (settings["goal"], tables) == (25, {"[7]"})
    cli("pin", "clear")
    assert "Bring back" in cli("menu", typed="grown-ups\nmore\n").out


def test_the_menu_asks_which_of_two_saved_games_shall_end(cli, household, ada, clock):
    for key in ("color-up", "13-up"):
        clock.advance(60)
        game = lobby.start(household, lobby.usual_setup(GAMES[key], [ada]))
        game.go_on()
        game.leave()
    ran = cli("menu", typed="continue\nend\nback\nend\ncolor\ndone\nquit\n")
    household.reload()
    assert ran.out.count("Which game shall end?") == 2
    assert [game.key for game in household.store.games.unfinished(ada)] == ["13-up"]

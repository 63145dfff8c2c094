"""What the pages offer, what they say aloud, and how they follow other windows."""

import re

import pytest

from exercises.dice import Die
from exercises.questions import Compare
from tests.helpers import roll, taught
from tutor.activities.core.prompt import Ask
from tutor.activities.games import lobby
from tutor.activities.games.setup import GAMES
from tutor.activities.practice.practice import Practice
from tutor.household.pin import set_pin
from tutor.household.settings import READ_ALOUD, SOUNDS
from tutor.menus.practice import answering
from tutor.menus.visit import StartPlaying
from tutor.store.acts.removing import remove
from tutor.store.tables import GameStatus


def asks(user, *questions):
    def opening(visit):
        return answering(visit, Practice(visit.household, visit.learner, questions=questions))

    user.window._answer(StartPlaying(user.window.visit.learner, opening))
    return user.look()


@pytest.fixture
def listener(open_window, household, ada):
    return open_window(household.store.set_setting(ada, READ_ALOUD.key, True), has_voice=True)


def test_a_beginner_is_told_what_to_tap_from_the_name_to_a_games_end(open_window):
    user = open_window(has_voice=True)
    assert "What is your name?" in user.said[-1]
    user.does("enter", text="Bo")
    assert "For Adding, five plus eight, tap one." in user.said[-1]
    user.taps("Adding", "Yes", "Back", "Play", "Play")
    while user.is_playing:
        if not user.prompt.moves_on_seconds:
            user.does("hear")
            assert re.search(r"\btap\b", user.said[-1], re.IGNORECASE)
        user.answers()
    assert "To go on, tap the blue button" in user.said[-1]
    assert not re.search(r"\b(press|type)\b", " ".join(user.said[1:]), re.IGNORECASE)


def test_a_pupil_whom_a_teacher_added_is_told_how_to_start(open_window, household):
    user = open_window(household.store.add_learner("Bo"), has_voice=True)
    assert "For Start" in user.said[-1]


def test_who_wins_is_a_choice_like_any_other(listener, household, ada):
    question = Compare("compare", (Die("green", 2), Die("green", 3)))
    asks(listener, question)
    assert listener.prompt.ask is Ask.CHOICE
    assert "For Black, tap one. For Green, tap two. For Can't tell, tap three." in listener.said[-1]
    listener.taps(str(question.answer).capitalize())
    assert next(iter(household.store.answers.log(ada))).response.unaided


def test_a_listener_hears_a_mark_and_all_that_a_long_page_has(listener):
    asks(listener, roll([2, 5]))
    listener.does("number", place=7)
    assert listener.said[-1] == "Seven is marked."
    listener.taps("Back", "My map")
    assert "For lesson, tap L." in listener.said[-1]
    listener.taps("Skills", "Hear it again")
    assert "Adding" in listener.said[-1] and "Division" in listener.said[-1]


def test_a_voice_that_fails_is_said_to_have(listener):
    page = listener.does("voice", what="failed")
    assert "The voice did not work. Turn on an English voice" in page.text


def test_a_screen_reader_is_told_each_question_and_verdict(open_window, ada):
    user = open_window(ada)
    assert re.search("What is .* times", user.taps("Start").data["announce"])
    assert " equals " in user.answers().data["announce"]
    assert user.said == []


@pytest.mark.parametrize("is_wanted", [True, False])
def test_only_a_right_answer_has_a_sound_and_only_if_wanted(open_window, household, ada, is_wanted):
    user = open_window(household.store.set_setting(ada, SOUNDS.key, is_wanted))
    user.taps("Start")
    assert user.does("enter", text="999").data["sound"] == ""
    assert user.answers().data["sound"] == ("right" if is_wanted else "")


def test_working_that_is_typed_with_spaces_marks_only_its_result(open_window, ada):
    user = open_window(ada)
    asks(user, roll([2, 7]))
    for reply in [user.reply("keys", text=keys) for keys in ("7 ", "+ ", "2 ")]:
        user.send(reply)
    assert user.window.view.activity.task.numbers == (9,)


def test_a_steal_cannot_be_passed_up_in_the_moment_that_it_shows(open_window, household, ada):
    user = open_window(ada)
    user.taps("More", "All games", GAMES["13-up-steal"].title, "Play")
    user.plays(until=lambda prompt: "Steal one" in prompt.text)
    assert float(user.page.data["no-pass-seconds"]) == 1


def test_the_second_of_two_saved_games_can_be_ended(open_window, household, ada, clock):
    for key in ("color-up", "13-up"):
        clock.advance(60)
        game = lobby.start(household, lobby.usual_setup(GAMES[key], [ada]))
        game.go_on()
        game.leave()
    user = open_window(ada)
    user.taps("Continue", "End this game")
    assert "Which game shall end?" in user.page.text
    user.taps("Color Up", "Done")
    household.reload()
    assert [game.key for game in household.store.games.unfinished(ada)] == ["13-up"]


def test_going_back_from_the_list_of_names_stays_there(open_window, household, ada):
    household.store.add_learner("Bo")
    user = open_window()
    assert "Back" not in [control.label for control in user.page.controls]
    assert "Who is playing?" in user.does("back").text


def test_a_tap_goes_to_the_name_that_was_shown_though_the_list_has_moved(open_window, household):
    for name in ("Bo", "Cy"):
        household.store.add_learner(name, 3)
    user = open_window()
    tap = user.reply(**user.page.reply_of("Bo"))
    household.store.add_learner("Al", 3)
    assert user.window.check_for_changes() and "Al" in user.look().text
    assert "Hi Bo!" in user.send(tap).text


def test_pages_follow_other_windows_but_not_a_classmates_answers(open_window, household, ada):
    bo = household.store.add_learner("Bo", 3)
    at_home, same_child, classmate = open_window(ada), open_window(ada), open_window(bo)
    classmate.taps("Start")
    classmate.plays(until=lambda prompt: prompt.ask is Ask.CHEER and not prompt.in_lesson)
    assert not at_home.window.check_for_changes()
    same_child.taps("Start")
    same_child.answers()
    assert at_home.window.check_for_changes() and "1 stars" in at_home.look().text
    remove(household.store, [ada])
    assert at_home.window.check_for_changes() and "Ada has been removed" in at_home.look().text


def test_the_pin_opens_only_the_tab_where_it_was_given(open_window, household, ada):
    set_pin(household.store, "2468")
    teacher, pupil = open_window(ada), open_window(ada)
    teacher.taps("Grown-ups")
    assert "This week" in teacher.does("enter", text="2468").text
    assert "Tap the PIN" in pupil.taps("Grown-ups").text
    set_pin(household.store, "1357")
    assert "The PIN has just changed" in teacher.taps("More").text


def test_one_tabs_guest_is_not_anothers(open_window, household, ada):
    first, second = open_window(ada), open_window(ada)
    for user in (first, second):
        user.taps("Learners", "Guest")
    first.taps("More", "Settings", "Look and sound")
    assert first.does("change", what="Theme", text="dark").data["theme"] == "dark"
    assert second.taps("More").data["theme"] == "usual"


def test_a_question_about_an_upload_names_the_file_as_it_was_sent(
    open_window, ada, cli, tmp_path, monkeypatch
):
    temporary = tmp_path / "O'Brien"
    temporary.mkdir()
    monkeypatch.setattr("tempfile.tempdir", str(temporary))
    user = open_window(ada)
    user.taps("Grown-ups", "More", "Import")
    upload = user.files.place_for_upload("ada.db")
    cli("--data-dir", tmp_path / "other", "learners", "add", "Ada")
    cli("--data-dir", tmp_path / "other", "export", upload)
    user.window.take_upload(user.page.data["step"], upload)
    assert user.look().text.startswith("Grown-ups ada.db holds Ada")


@pytest.mark.parametrize("name", ["[/", "<b>Al</b>", "O'Brien", '"{{7}}"', "さくら"])
def test_a_name_is_shown_as_typed(open_window, household, name):
    learner = taught(household.store, household.store.add_learner(name, 3))
    for taps in (["Learners"], ["Grown-ups"], ["More", "Progress"], ["More", "Settings"]):
        assert name in open_window(learner).taps(*taps).text
    user = open_window(learner)
    assert name in user.taps("More", "All games", "13 Up", "Play").text
    assert name in user.plays().text


def test_home_meets_the_new_day_by_itself(open_window, ada, clock):
    user = open_window(ada)
    user.taps("Start")
    user.plays(until=lambda prompt: prompt.is_a_break)
    assert "✓ done" in user.taps("Back").text
    clock.advance(24 * 3600)
    assert "✓ done" not in user.follows().text


def test_closing_an_idle_tab_rewinds_no_game(open_window, household, ada):
    idle = open_window(ada)
    idle.taps("More", "All games", "13 Up", "Play")
    idle.plays(until=lambda prompt: prompt.ask is Ask.MARKS)
    busy = open_window(ada)
    busy.taps("Continue", "13 Up")
    busy.plays()
    idle.window.end()
    household.reload()
    assert [game.status for game in household.store.games.of(ada)] == [GameStatus.FINISHED]


@pytest.mark.parametrize("how", ["change", "another number"])
def test_a_games_time_limit_is_behind_the_pin(open_window, household, ada, how):
    set_pin(household.store, "2468")
    user = open_window(ada)
    user.taps("More", "All games", GAMES["13-up-timed"].title)
    limit = next(field for field in user.window.view.page.fields if field.typed)
    assert "Tap the PIN" in user.does(how, what=limit.label, text="60").text

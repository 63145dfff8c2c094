from collections import Counter
from random import Random

import pytest

from exercises.actions import from_data
from exercises.errors import Illegal
from tests.helpers import PlainBox, locked
from tests.players import play_to_the_end, right_answer, take_a_step
from tutor.activities import saved_games
from tutor.activities.core.prompt import Ask
from tutor.activities.games import lobby
from tutor.activities.games.form import fields
from tutor.activities.games.setup import GAMES, Seat, Setup, seated
from tutor.learner.attempt import Outcome
from tutor.store.acts.removing import remove
from tutor.store.tables import GameStatus

EVERY_TABLE = [(key, players) for key, kind in GAMES.items() for players in kind.sizes]


def table_for(household, key, learners, computers=0, own_dice=False, **choices):
    return lobby.start(household, Setup(GAMES[key], seated(learners, computers), choices, own_dice))


def said(table):
    return " ".join(note.text for note in table.take_notes())


@pytest.mark.parametrize(("key", "players"), EVERY_TABLE)
@pytest.mark.long
def test_random_play_keeps_every_invariant(open_household, key, players):
    for seed in range(2):
        household, rng = open_household(seed), Random(seed)
        seats = [
            Seat(),
            *(Seat(strength=rng.choice(["", "easy", "hard"])) for _ in range(players - 1)),
        ]
        table = lobby.start(household, Setup(GAMES[key], tuple(seats), own_dice=seed % 2 == 1))
        game, turns, calls, earned = table.game, Counter(), Counter(), Counter()
        play_to_the_end(table, rng, carelessness=0.3)
        for entry in table._log.entries:
            before, game = game, game.after(from_data(entry))
            turns[before.seat] += entry["do"] == "done"
            calls[before.seat] += entry["do"] == "call"
            if entry["do"] == "roll" and getattr(game, "steps", ()):
                won = {game.current.winner: 1}
                scores = {seat: game.current.score(seat) for seat in range(players)}
                earned.update(won if game.rules.by_rounds_won else scores)
        assert game == table.game
        scores = [game.score(seat) for seat in range(players)]
        assert game.winners == tuple(seat for seat in range(players) if scores[seat] == max(scores))
        assert len({(turns[seat], calls[seat]) for seat in range(players)}) == 1
        if GAMES[key].family == "color-up":
            assert scores == [earned[seat] for seat in range(players)]
        assert table.prompt.line.splitlines()[-1].startswith("Winner")


@pytest.mark.parametrize("key", GAMES)
@pytest.mark.parametrize("own_dice", [False, True])
@pytest.mark.long
def test_a_game_resumes_wherever_it_stopped(household, ada, open_household, key, own_dice):
    table, rng = (
        table_for(household, key, [ada], max(GAMES[key].sizes[0] - 1, 1), own_dice),
        Random(key),
    )
    for _ in range(14):
        take_a_step(table, rng, carelessness=0.3)
        if table.prompt.can_hint and table.task:
            table.hint()
        if table.game.over:
            break
        if not table._log:
            continue
        later = open_household()
        [saved] = later.store.games.unfinished(ada)
        resumed = saved_games.resume(later, saved)
        assert (resumed.game, resumed.names) == (table.game, table.names)
        if table.task:
            assert resumed.task.draft() == table.task.draft()


def test_a_finished_game_and_its_answers_are_kept(household, ada):
    table = table_for(household, "13-up", [ada], 1)
    play_to_the_end(table, Random(1))
    [game] = household.store.games.of(ada)
    assert (game.status, game.won) == (GameStatus.FINISHED, 0 in table.game.winners)
    assert [it.response.unaided for it in list(household.store.answers.log(ada))] == [True] * 3
    assert household.store.games.unfinished(ada) == []


def test_only_a_learners_own_work_counts_toward_mastery(household, ada):
    table = table_for(household, "13-up", [ada], own_dice=True)
    table.answer("5 10 3")
    table.answer("5 10")
    table.answer("2 3 7 12")
    assert table.game.boards[0] == {2, 3, 5, 7, 10, 12}
    assert [it.response.judged.found for it in list(household.store.answers.log(ada))] == [(5, 10)]


def test_a_helped_game_with_company_counts_toward_minutes_alone(household, ada, clock):
    table = table_for(household, "13-up", [ada, household.store.guest], own_dice=True)
    table.answer("5 10 3")
    clock.advance(30)
    table.answer("2 3 5 7 10 12")
    mastery = household.mastery(ada)
    assert (sum(mastery.seconds_by_day.values()), mastery.ability.filter.terms) == (30, {})


def test_on_a_pipe_the_tutor_works_a_skill_that_is_not_open_yet(household):
    beginner, household.is_piped = household.store.add_learner("Bo", 1), True
    assert "The tutor works it for Bo" in " ".join(
        play_to_the_end(table_for(household, "color-up", [beginner], 1), Random(1))
    )
    assert list(household.store.answers.log(beginner)) == []


def test_a_slip_earns_a_hint_and_the_true_score_counts(household, ada):
    table = table_for(household, "color-up-race", [ada], 1, own_dice=True)
    for text in ("9", "2", "green", "4 7 6 13", "7 8", "54"):
        table.answer(text)
    assert (table.prompt.arithmetic, "5 groups" in said(table)) == ("7 × 8 = ?", True)
    table.answer("56")
    while table.game.round == 1:
        table.go_on()
    [stored] = list(household.store.answers.log(ada))
    assert (table.game.totals, stored.response.tries, stored.response.unaided) == (
        (56, 30),
        2,
        False,
    )


def test_a_total_can_be_worked_either_way(household, ada):
    table = table_for(household, "13-up-sum", [ada], own_dice=True)
    for marks in ("2 3 5 7 10 12", "none", "none"):
        table.answer("5 10 3")
        table.answer(marks)
        table.go_on()
    assert table.prompt.arithmetic == "2 + 3 + 5 + 7 + 10 + 12 = ?"
    table.answer("w")
    assert table.prompt.arithmetic == "91 − 1 − 4 − 6 − 8 − 9 − 11 − 13 = ?"
    table.answer("39")
    assert table.prompt.text == "You got 39 points!"


def test_a_mistyped_roll_is_taken_back_with_its_answers(household, ada, open_household):
    table = table_for(household, "13-up", [ada], own_dice=True)
    table.answer("5 10 3")
    table.answer("2 3 5 7 10 12")
    with pytest.raises(Illegal, match="Undo again"):
        table.take_back()
    table.take_back()
    assert (table.game.boards, household.mastery(ada).total.asked) == ((set(),), 0)
    table.answer("5 11 3")
    assert 13 in table.task.question.answer
    assert list(open_household().store.answers.log(ada)) == []


def test_an_unaided_turn_gives_nothing_away(household, ada):
    table = table_for(household, "13-up-steal", [ada, household.store.guest], own_dice=True)
    table.answer("7 10 7")
    for ask_for_help in (table.hint, table.coach):
        with pytest.raises(Illegal):
            ask_for_help()
    table.mark("7 8")
    assert set(table.prompt.cells.values()) == {"marked"}
    table.done()
    assert not {3, 10} & set(table.prompt.cells)


def test_the_clock_runs_through_rerolls_and_survives_a_crash(household, ada, clock, open_household):
    setup = Setup(
        GAMES["13-up-timed"], (Seat(ada, seconds=30), Seat(strength="hard")), own_dice=True
    )
    table = lobby.start(household, setup)
    table.answer("7 10 7")
    clock.advance(4)
    table.answer("reroll red 7")
    table.answer("3")
    table.mark("7")
    clock.advance(6)
    table.save_clock()
    clock.advance(5000)
    later = open_household()
    table = saved_games.resume(later, later.store.games.unfinished(ada)[0])
    assert table.prompt.dice == ()
    clock.advance(60)
    table.go_on()
    assert (table.countdown.seconds_left, table.task.numbers) == (20, (7,))
    clock.advance(20)
    assert table.is_late


@pytest.mark.parametrize(
    ("in_box", "board"), [("12", {5, 12}), ("1", {5}), ("10 -", {5, 10}), ("10 - 5", {5})]
)
def test_a_number_in_the_box_at_time_up_counts_only_if_right(household, ada, clock, in_box, board):
    table = table_for(household, "13-up-timed", [ada], 1, own_dice=True)
    table.answer("5 10 3")
    table.mark("5")
    clock.advance(41)
    table.time_up(in_box)
    assert table.game.boards[0] == board
    assert next(iter(household.store.answers.log(ada))).response.outcome is Outcome.TIMED_OUT


def test_together_chases_the_family_best(household, ada):
    def result(faces):
        table = table_for(household, "13-up", [ada], own_dice=True, together=True)
        for _ in range(3):
            table.answer(faces)
            table.answer(right_answer(table.prompt, None))
            table.go_on()
        assert table.prompt.ask is Ask.OVER
        return table.prompt.tip

    assert [result(it) for it in ("3 6 2", "5 10 3")] == [
        "That's a new family best!",
        "Your family's best is 7.",
    ]


def test_a_wrong_set_up_gets_a_sentence(household, ada):
    for why, start in {
        "for 3 players, not 2": lambda: table_for(household, "bingo-bango-bongo", [ada], 1),
        "only have one seat": lambda: table_for(household, "color-up", [ada, ada]),
        "no choice of target": lambda: table_for(
            household, "color-up-advanced", [ada], 4, target=50
        ),
        "multiple of 5": lambda: table_for(household, "color-up-advanced", [ada], 4, rounds=6),
    }.items():
        with pytest.raises(Illegal, match=why):
            start()


@pytest.mark.parametrize("key", GAMES)
def test_every_set_up_that_the_form_reaches_is_playable_and_remembered(household, ada, key):
    setup, rng = lobby.last_setup(household, GAMES[key], ada), Random(key)
    for _ in range(60):
        field = rng.choice(fields(setup, household.store))
        setup = field.set_to(rng.choice(list(field.choices)))
        setup.check()
    lobby.remember(household, ada, setup)
    assert lobby.last_setup(household, GAMES[key], ada).as_data() == setup.as_data()


def test_a_removed_learners_seat_goes_to_a_guest(household, ada, open_household):
    ben = household.store.add_learner("Ben")
    table = lobby.start(household, lobby.usual_setup(GAMES["13-up"], [ada, ben]))
    table.go_on()
    remove(household.store, [ben])
    later = open_household()
    assert saved_games.resume(later, later.store.games.unfinished(ada)[0]).names == ("Ada", "Guest")


def test_answers_seen_before_an_undo_earn_no_mastery(household, ada):
    table = table_for(household, "13-up", [ada], own_dice=True)
    table.answer("5 10 3")
    table.skip()
    with pytest.raises(Illegal):
        table.take_back()
    table.take_back()
    table.answer("5 10 3")
    table.answer("2 3 5 7 10 12")
    assert [it.response.helped for it in list(household.store.answers.log(ada))] == [True]


def test_typing_for_a_steal_never_reaches_the_next_prompt(household, ada):
    guest = household.store.guest
    table = table_for(household, "13-up-steal", [ada, guest, guest], own_dice=True)
    table.answer("5 10 3")
    table.answer("2 3 5 10")
    typing = PlainBox(table)
    for entry in ("10 - 3 = 7", "13 ", "9 "):
        for char in entry:
            typing.type(char)
        typing.enter()
    assert (table.game.boards[1], table.game.seat, table.game.current.named) == ({13}, 2, ())


def played_and_taken_back(table, roll):
    table.answer(roll)
    table.skip()
    with pytest.raises(Illegal):
        table.take_back()
    table.take_back()


def test_rolls_taken_back_are_remembered_when_the_game_is_continued(household, ada):
    table = table_for(household, "13-up", [ada], own_dice=True)
    played_and_taken_back(table, "5 10 3")
    played_and_taken_back(table, "4 11 2")
    table = saved_games.resume(household, *household.store.games.unfinished(ada))
    table.answer("5 10 3")
    table.answer("2 3 5 7 10 12")
    assert [it.response.helped for it in list(household.store.answers.log(ada))] == [True]


def test_a_lock_after_an_undo_costs_no_answer(household, ada, folder, open_household):
    table = table_for(household, "13-up", [ada], own_dice=True)
    played_and_taken_back(table, "4 11 2")
    for typed in ("5 10 3", "2 3 5 7 10 12"):
        with locked(folder) as let_go:
            household.store.database.patience.say = lambda _: let_go()
            table.answer(typed)
    household.store.close()
    household.catch_up(ada)
    assert household.mastery(ada).total.asked == 1
    again = open_household()
    assert saved_games.resume(again, *again.store.games.unfinished(ada)).game == table.game

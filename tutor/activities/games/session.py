"""The course of any game: what is asked, making a move, and taking one back.

Its other subjects have modules of their own: `keeping` saves it, `answers` logs a person's work,
`own_totals` decides who works a total, `stand_ins` has the robots, and `ending` and `tally` have
the result.
"""

from abc import abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import Any, Generic

from exercises.actions import Action, Worked
from exercises.computers import Strength
from exercises.errors import Illegal
from exercises.rivals import COMPUTERS
from tutor.activities.core.activity import Activity, Corner
from tutor.activities.core.note import Note, Tone
from tutor.activities.core.prompt import PAUSED, Ask, Prompt
from tutor.activities.core.scores import Scoreboard, ScoreLine, ScoreSheet
from tutor.activities.games import ending
from tutor.activities.games.answers import GameAnswers, WorkInAMove
from tutor.activities.games.keeping import GameKeeper, draft_of
from tutor.activities.games.league_words import after_game
from tutor.activities.games.log import ActionLog, Move
from tutor.activities.games.own_totals import (
    MOST_TRIES,
    OwnTotals,
    as_an_offer,
    verdict_on,
    with_working,
)
from tutor.activities.games.position import AnyGame
from tutor.activities.games.rival_talk import RivalTalk
from tutor.activities.games.setup import Seat, Setup
from tutor.activities.games.stand_ins import without_idle_robots
from tutor.activities.games.tally import tally_line, wins_before
from tutor.activities.tasks.total import TotalTask
from tutor.household.household import Household
from tutor.learner.attempt import Attempt, Outcome, Response
from tutor.store.games import SavedGame


class GameSession(Activity, Generic[AnyGame]):
    """A game being played. A subclass says what each position asks, and what each answer does."""

    def __init__(self, household: Household, setup: Setup, saved: SavedGame | None = None) -> None:
        super().__init__(household)
        self.setup = setup
        self.names = setup.names
        self.learners = setup.learners
        if saved:
            self.sitting = saved.id
        for seat in setup.seats:
            # Read each mastery now, so that no move waits for a long history.
            household.mastery(seat.learner)
        self._dice_rng = household.new_rng()
        self._computer_rng = household.new_rng()
        self._undo_warned_at = -1
        """The value of `moves` when the player was last warned of how much an undo would undo."""
        self._has_cheered_a_fact = False
        self._wins_before = wins_before(household.store, setup, self.sitting)
        self.talk = RivalTalk(setup, self._wins_before.total(), partial(self.say, drawn=True))
        self._keeper = GameKeeper(household.store, setup, self.sitting, saved)
        self._answers = GameAnswers(household, self.sitting, setup.kind.key)
        self._totals = OwnTotals(household, setup)
        self._load(saved)
        if self._keeper.saves_from_the_start and not saved:
            self._save()

    def _load(self, saved: SavedGame | None) -> None:
        """Set up a new game, or replay a saved one and take up its work in hand, paused."""
        draft = saved.draft if saved else {}
        actions = saved.actions if saved else ()
        self._log = ActionLog(actions, draft.get("seen", ()))
        self._held: Prompt | None = None
        """Something to look at before the game goes on."""
        self.held_seat = 0
        """The seat whose work the held prompt shows."""
        self._typed_parts: list[Any] = []
        """The parts of a real roll typed so far."""
        self.task = None
        self.game = self._replayed_position()
        self._restore(draft)
        self._set_up_task()
        if saved:
            self._typed_parts = list(draft.get("entered", ()))
            if self.task and self._task_key in draft:
                self.task.restore(draft[self._task_key])
                self.say(self.task.shown_hint.text, Tone.HINT)
            self.pause_and_hide()

    # What each game provides

    @abstractmethod
    def _opening_position(self) -> AnyGame:
        """Return the position that the game starts from."""

    @abstractmethod
    def _set_up_task(self) -> None:
        """Set up the task, if any, that the game's position asks of a person."""

    @abstractmethod
    def _position_prompt(self) -> Prompt:
        """Return the prompt for a game that is neither held nor over."""

    @abstractmethod
    def _play_automatic_move(self) -> None:
        """Make the move that needs nobody's answer: a roll, or the computer's."""

    @abstractmethod
    def _answer(self, text: str) -> None:
        """Act on what a person has typed or chosen."""

    @abstractmethod
    def _narrate(self, before: AnyGame, action: Action) -> None:
        """Say what an action did, and hold the game if there is something to look at."""

    @property
    @abstractmethod
    def players(self) -> list[ScoreLine]: ...

    @property
    @abstractmethod
    def progress(self) -> str:
        """How far the game has got, such as "round 4"."""

    @property
    @abstractmethod
    def goal(self) -> str:
        """How the game is won, such as "first to 200"."""

    @property
    @abstractmethod
    def sheet(self) -> ScoreSheet: ...

    @property
    def worker(self) -> int:
        """The seat that the task is for."""
        return self.game.seat

    @property
    def _is_shared(self) -> bool:
        """Whether another person at the table could have supplied an answer."""
        return False

    @property
    def _task_key(self) -> str:
        """The key under which the task's work is saved in the draft."""
        return "task"

    def _work_in_hand(self) -> dict[str, Any]:
        """Return the unfinished work, which is saved in the game's draft."""
        task_draft = self.task.draft() if self.task else None
        return {self._task_key: task_draft}

    def _restore(self, draft: Mapping[str, Any]) -> None:
        """Take up whatever a subclass adds to the draft."""

    # What shows

    @property
    def title(self) -> str:
        ours = ", our two-dice way" if self.setup.rules.get("two_dice") else ""
        league = "League · " if self.setup.division else ""
        return f"{league}{self.setup.kind.title}{ours} · {self.progress}"

    @property
    def corner(self) -> Corner:
        return Corner(self.goal)

    @property
    def scoreboard(self) -> Scoreboard:
        is_shared = bool(self.setup.rules.get("together"))
        return Scoreboard(self.players, self.talk.key, self.talk.latest, is_shared)

    @property
    def is_settled(self) -> bool:
        """Whether it is too late to change this game for another."""
        return self.has_begun or self.setup.own_dice or self.setup.division is not None

    @property
    def has_begun(self) -> bool:
        return bool(self._log)

    @property
    def moves_made(self) -> list[Move[AnyGame]]:
        return list(self._log.moves(self._opening_position()))

    @property
    def help_page(self) -> str:
        key = self.setup.kind.key
        if key == "13-up" and self.setup.rules.get("two_dice"):
            return "rules/13-up-two-dice"
        return f"rules/{key}"

    @property
    def prompt(self) -> Prompt:
        if self._held:
            prompt = self._held
        elif self.game.over:
            prompt = self._result()
        elif self._is_an_offer:
            prompt = as_an_offer(self._position_prompt())
        else:
            prompt = self._position_prompt()
        can_take_back = bool(self._typed_parts or self._log.from_typed_roll)
        return replace(prompt, can_take_back=can_take_back)

    @property
    def farewell(self) -> str:
        if self._keeper.saved and self.setup.learners:
            return 'To go on with this game later, run "dicetutor continue".'
        return "See you next time!"

    @property
    def name(self) -> str:
        """The name of the player who acts now."""
        return self.names[self.game.seat]

    @property
    def _strength(self) -> Strength | None:
        """The strength of the computer who acts now. None if it is a person's move."""
        return COMPUTERS.get(self.setup.seats[self.game.seat].strength)

    @property
    def _ask_for_news(self) -> Ask:
        """How to show news: people go on when ready, and computers alone go on by themselves."""
        return Ask.READ if self.setup.people else Ask.WATCH

    # What a front end calls

    def answer(self, text: str) -> None:
        if self._held or self.game.over:
            raise Illegal("There is nothing to answer just now.")
        self._answer(text)

    def go_on(self) -> None:
        """Dismiss the held prompt, or if there is none, make the move that needs no answer."""
        if not self._held:
            self._play_automatic_move()
            return
        self._held = None
        self.moves += 1
        if self.task:
            self.task.watch.resume()
        else:
            self._set_up_task()
            self._after_held_prompt()

    def _after_held_prompt(self) -> None:
        """Make the next move at once, if it would otherwise need a second Enter."""

    def resume(self) -> None:
        if not self._held:
            super().resume()

    def hint(self) -> None:
        if not (self.task and self.prompt.can_hint):
            raise Illegal("There is no hint just now.")
        self.tell(self.task.hint())
        self._save()

    def leave(self) -> None:
        self.pause()
        self.household.reload()
        self._save()

    def pause_and_hide(self) -> None:
        was_timed = self.countdown is not None
        self.interrupt()
        if was_timed:
            self._held = PAUSED
            self.held_seat = self.game.seat

    # Players at several devices

    @property
    def is_held(self) -> bool:
        return self._held is not None

    @property
    def is_open_to_all(self) -> bool:
        """Whether any player may answer just now."""
        return False

    def can_take_up(self, place: int) -> bool:
        """Whether a person could sit down here now, and not be left with half of another's work."""
        return True

    def reseat(self, place: int, seat: Seat) -> None:
        """Have a robot stand in for a learner, or give their seat back. Work in hand is logged."""
        is_their_move = self.worker == place and not self.game.over
        attempts = []
        if is_their_move and self.task and self.task.typed:
            unfinished = replace(self.task.response(Outcome.LEFT), helped=self._is_shared)
            attempts.append(self._answers.attempt(seat.learner, unfinished))
        self._change_seats(self.setup.with_seat(place, seat))
        if is_their_move:
            self._move_on_from_task()
        self._save(attempts)

    def _change_seats(self, setup: Setup) -> None:
        self.setup = setup
        self.names = setup.names
        self._totals.seats = setup.seats

    # Acting and saving

    def _play(self, action: Action, response: Response | None = None, **details: object) -> None:
        """Make a move for the current seat, say what it did, and save the game.

        `response` is the work that a person did for it. `details` go in its entry in the log,
        unless they are False.
        """
        self.household.reload()
        before = self.game
        worker = self.worker
        is_an_offer = self._is_an_offer
        details = {key: value for key, value in details.items() if value is not False}
        if self.setup.seats[before.seat].is_stood_in:
            details["stand_in"] = True
        self.game = before.after(action)
        work = WorkInAMove()
        if response:
            # A try at a total that was only offered counts as helped, so that it neither teaches
            # the model nor opens a skill.
            is_helped = self._is_shared or self._log.is_replay or is_an_offer
            response = replace(response, helped=is_helped)
            work = self._answers.for_move(self.setup, worker, action, response)
        self._follow_other_window(work.attempts)
        self._on_move_accepted(action, response)
        self._log.add(action, **details, **work.log_details)
        if self.game.over and self.setup.is_apart:
            self._change_seats(without_idle_robots(self.setup, self.moves_made))
        self.task = None
        self._typed_parts = []
        self.moves += 1
        self.held_seat = worker
        self._narrate(before, action)
        self._cheer_once(work.new_fact_cheer)
        if not self._held:
            self._set_up_task()
        self._save(work.attempts)
        if self.game.over:
            self._on_game_over()

    def _cheer_once(self, cheer: str) -> None:
        """Cheer the use of a newly learned fact, but only the first time in a game."""
        if cheer and not self._has_cheered_a_fact:
            self._has_cheered_a_fact = True
            self.tell([Note(cheer, Tone.GOOD, is_personal=True)])

    def _move_on_from_task(self) -> None:
        """Drop the task without making a move, and set up the next unless a prompt is held."""
        self.task = None
        self.moves += 1
        if not self._held:
            self._set_up_task()

    def _on_move_accepted(self, action: Action, response: Response | None) -> None:
        """Take note of a move that has been accepted, just before it joins the log."""

    def _follow_other_window(self, attempts: Sequence[Attempt] = ()) -> None:
        """If another window has moved the game on, load its position and raise `Illegal`.

        This window's move is then too late, but its attempts still count, so they are stored.
        """
        if newer := self._keeper.take_newer():
            for attempt in attempts:
                self.household.store.answers.record(attempt)
            self._load(newer)
            self.moves += 1
            raise Illegal("This game went on in another window. Here is where it is now.")

    def data_changed(self) -> None:
        try:
            self._follow_other_window()
        except Illegal as news:
            self.say(str(news), Tone.HINT)

    def _replayed_position(self) -> AnyGame:
        """Return the position that the log leads to."""
        moves = self.moves_made
        return moves[-1].after if moves else self._opening_position()

    def _save(self, attempts: Sequence[Attempt] = ()) -> None:
        """Save the game with these new attempts. A game between computers is not saved."""
        has_people = self.setup.people or self.learners
        if not (has_people and self._keeper.should_save(self._log)):
            return
        draft = draft_of(self.setup, self.game, self._log, self._work_in_hand(), self._typed_parts)
        self._keeper.save(self.game, self._log, draft, self.progress, attempts)

    def put_away(self) -> None:
        self._keeper.put_away()

    def take_back(self) -> None:
        """Undo the last part of a roll that is being typed, or else the last typed roll.

        If moves were made with that roll, the first call only warns that they would be undone too.
        """
        self.household.reload()
        self._follow_other_window()
        undone = self._log.from_typed_roll
        if self._typed_parts:
            self._typed_parts.pop()
        elif not undone:
            super().take_back()
        elif len(undone) > 1 and self._undo_warned_at != self.moves:
            self._undo_warned_at = self.moves
            raise Illegal("That also undoes what was done with the roll. Undo again to go ahead.")
        else:
            self._undo_roll()
        self.moves += 1
        self.say("That is taken back.")
        self._save()

    def _undo_roll(self) -> None:
        attempt_ids = self._log.take_back()
        self._keeper.take_back(attempt_ids)
        self.household.reload()
        self.game = self._replayed_position()
        self.task = None
        self._held = None
        self._set_up_task()

    # Totals

    @property
    def _is_an_offer(self) -> bool:
        """Whether the task is a total that is new to its player, who may pass it to the tutor."""
        task = self.task
        return isinstance(task, TotalTask) and self._totals.is_on_offer(self.worker, task.question)

    def _skip_total(self, task: TotalTask) -> None:
        """Skip a total. An offer that is passed up without a try is not logged as a skip."""
        if self._is_an_offer and not task.typed:
            self._totals.pass_up(self.worker, task.question.skill)
            self.task = None
            self.moves += 1
            self._set_up_task()
        else:
            self._finish_total(task, Outcome.SKIPPED)

    def _try_total(self, task: TotalTask, text: str) -> None:
        """Take a try at a total. A slip gets a hint and another try, and never alters the score."""
        if task.check(text) or len(task.typed) >= MOST_TRIES:
            self._finish_total(task, Outcome.ANSWERED)
        else:
            self.tell([task.slip(), *task.hint()])
            self._save()

    def _finish_total(self, task: TotalTask, outcome: Outcome) -> None:
        response = task.response(outcome)
        self._show_answer(task)
        self._play(Worked(), response)

    def _show_answer(self, task: TotalTask) -> None:
        """Give a total's answer. If it was missed, hold the game until its working is read."""
        self.tell([verdict_on(task)])
        if not task.correct:
            self._held = with_working(task)

    # The end

    @property
    def margin(self) -> str:
        return ending.margin(self.game)

    @property
    def tally(self) -> str:
        return tally_line(self.setup, self._wins_before, self.game.winners)

    @property
    def rematch(self) -> Setup:
        return ending.rematch(self.setup, self.game)

    def _on_game_over(self) -> None:
        """Finish off a game that has just ended and been saved."""
        self.talk.end(self.game.winners)
        ending.reward_players(self.household, self.setup, self.game.winners, self.talk.key)

    def _result(self) -> Prompt:
        league_news = after_game(self.household, self.setup, self.sitting)
        return ending.result(self.game, self.names, self.sheet, self.tally, league_news)

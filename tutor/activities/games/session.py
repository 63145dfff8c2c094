"""What every game in play does: act, save, resume, take back, and have totals worked out."""

from abc import abstractmethod
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import Any, Generic

from exercises import wording
from exercises.actions import Action, Done, Worked
from exercises.computers import Strength
from exercises.errors import Illegal
from exercises.questions import OneAnswer
from exercises.rivals import COMPUTERS
from tutor.activities.core.activity import Activity, Corner
from tutor.activities.core.note import Note, Tone
from tutor.activities.core.prompt import PAUSED, Ask, Prompt
from tutor.activities.core.scores import Scoreboard, ScoreLine, ScoreSheet
from tutor.activities.games import ending
from tutor.activities.games.keeping import GameKeeper
from tutor.activities.games.league_words import after_game
from tutor.activities.games.log import ActionLog, Move
from tutor.activities.games.new_facts import new_fact_used
from tutor.activities.games.own_totals import OwnTotals, as_an_offer
from tutor.activities.games.position import AnyGame
from tutor.activities.games.rival_talk import RivalTalk
from tutor.activities.games.setup import Seat, Setup
from tutor.activities.games.tally import wins_before
from tutor.activities.tasks.total import TotalTask, task_for
from tutor.household.earned import note_game_played
from tutor.household.household import Household
from tutor.learner.attempt import Attempt, Outcome, Response
from tutor.learner.work import Work
from tutor.store.games import SavedGame

_MOST_TRIES = 3


class GameSession(Activity, Generic[AnyGame]):
    """A game being played: its position, its players and its saving."""

    def __init__(self, household: Household, setup: Setup, saved: SavedGame | None = None) -> None:
        super().__init__(household)
        self.setup = setup
        self.names = setup.names
        self.learners = [seat.learner for seat in setup.seats if seat.is_learner]
        for seat in setup.seats:
            # Read it now, so that no move waits for a long history.
            household.mastery(seat.learner)
        self._dice_rng = household.new_rng()
        self._computer_rng = household.new_rng()
        self._asked_to_undo = -1
        self._has_cheered_a_fact = False
        self._wins_before = wins_before(household.store, setup, saved.id if saved else "")
        self.talk = RivalTalk(setup, self._wins_before.total(), partial(self.say, drawn=True))
        self.sitting = saved.id if saved else self.sitting
        self._keeper = GameKeeper(household.store, setup, self.sitting, saved)
        self._totals = OwnTotals(household, setup)
        self._load(saved)
        if self._is_saved_from_the_start and not saved:
            self._save()

    def _load(self, saved: SavedGame | None) -> None:
        self._log = ActionLog(saved.actions, saved.draft.get("seen", ())) if saved else ActionLog()
        self._held: Prompt | None = None
        """Something to look at before the game goes on."""
        self.held_seat = 0
        """Whose work that is."""
        self._entered: list[Any] = []
        """The parts of a real roll typed so far."""
        self.task = None
        self.game = self._replayed()
        self._restore(saved.draft if saved else {})
        self._arrive()
        if saved:
            self._entered = list(saved.draft.get("entered", ()))
            if self.task and self._task_key in saved.draft:
                self.task.restore(saved.draft[self._task_key])
                self.say(self.task.shown_hint.text, Tone.HINT)
            self.hold()

    @abstractmethod
    def _opening(self) -> AnyGame: ...

    @abstractmethod
    def _arrive(self) -> None:
        """Set up the task, if any, that the game's position asks of a person."""

    @abstractmethod
    def _asking(self) -> Prompt: ...

    @abstractmethod
    def _move(self) -> None:
        """Make the move that needs nobody's answer: a roll, or the computer's."""

    @abstractmethod
    def _answer(self, text: str) -> None: ...

    @property
    @abstractmethod
    def players(self) -> list[ScoreLine]: ...

    @property
    @abstractmethod
    def progress(self) -> str: ...

    @property
    @abstractmethod
    def goal(self) -> str: ...

    @property
    @abstractmethod
    def sheet(self) -> ScoreSheet: ...

    @property
    def _task_key(self) -> str:
        return "task"

    def _draft(self) -> dict[str, Any]:
        """What is saved beside the actions."""
        return {self._task_key: self.task and self.task.draft()}

    def _restore(self, draft: Mapping[str, Any]) -> None:
        """Take up whatever a subclass adds to the draft."""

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
    def has_begun(self) -> bool:
        return bool(self._log)

    @property
    def tally(self) -> str:
        """ "Wins: Ada 2, Robo 1", with this game once it is over. Empty before any."""
        wins = self._wins_before + Counter(self.names[seat] for seat in self.game.winners)
        is_a_contest = len(self.names) > 1 and not self.setup.rules.get("together")
        if self.setup.division or not (wins and is_a_contest):
            return ""
        return "Wins: " + ", ".join(f"{name} {wins[name]}" for name in self.names)

    @property
    def rematch(self) -> Setup:
        """The next player starts."""
        first = (self.game.first + 1) % len(self.names)
        return replace(self.setup.tidied(), first=first, is_apart=False)

    @property
    def help_page(self) -> str:
        is_easy = self.setup.kind.key == "13-up" and self.setup.rules.get("two_dice")
        return "rules/13-up-two-dice" if is_easy else f"rules/{self.setup.kind.key}"

    @property
    def prompt(self) -> Prompt:
        prompt = self._held or (self._result() if self.game.over else self._asking())
        if self._is_an_offer and not self._held:
            prompt = as_an_offer(prompt)
        return replace(prompt, can_take_back=bool(self._entered or self._log.from_typed_roll))

    @property
    def farewell(self) -> str:
        if self._keeper.saved and any(seat.is_learner for seat in self.setup.seats):
            return 'To go on with this game later, run "dicetutor continue".'
        return "See you next time!"

    @property
    def name(self) -> str:
        """Of the player who acts now."""
        return self.names[self.game.seat]

    @property
    def _strength(self) -> Strength | None:
        """Of the player who acts now, if that is a computer."""
        return COMPUTERS.get(self.setup.seats[self.game.seat].strength)

    @property
    def _reading(self) -> Ask:
        """People go on when they are ready. Computers alone go on by themselves."""
        return Ask.READ if self.setup.people else Ask.WATCH

    def answer(self, text: str) -> None:
        if self._held or self.game.over:
            raise Illegal("There is nothing to answer just now.")
        self._answer(text)

    def go_on(self) -> None:
        if not self._held:
            self._move()
            return
        self._held = None
        self.moves += 1
        if self.task:
            self.task.watch.resume()
        else:
            self._arrive()
            self._after_hold()

    def _after_hold(self) -> None:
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
        self.household.look()
        self._save()

    def hold(self) -> None:
        running = self.countdown
        self.interrupt()
        if running:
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
        """A computer stands in for a learner, or gives their seat back. Work in hand is logged."""
        is_their_move = self.worker == place and not self.game.over
        attempts = []
        if is_their_move and self.task and self.task.typed:
            left = replace(self.task.response(Outcome.LEFT), helped=self._is_shared)
            attempts.append(
                self.household.attempt(seat.learner, self.sitting, self.setup.kind.key, left)
            )
        self._put_in_seat(place, seat)
        if is_their_move:
            self.task = None
            self.moves += 1
            if not self._held:
                self._arrive()
        self._save(attempts)

    def _put_in_seat(self, place: int, seat: Seat) -> None:
        self.setup = self.setup.with_seat(place, seat)
        self.names = self.setup.names
        self._totals.seats = self.setup.seats

    def _send_idle_robots_away(self) -> None:
        """At the end, a seat in which a robot never had to play is still the child's."""
        played_in = {move.before.seat for move in self.moves_made if move.is_a_stand_ins}
        for place, seat in enumerate(self.setup.seats):
            if seat.is_stood_in and place not in played_in:
                self._put_in_seat(place, seat.given_back())

    # Acting and saving

    def _do(self, action: Action, response: Response | None = None, **extra: object) -> None:
        """Act for the current seat. `response` is a person's own work; `extra` joins the log."""
        self.household.look()
        before = self.game
        worker = self.worker
        attempts = []
        news = ""
        is_an_offer = self._is_an_offer
        beside = {key: value for key, value in extra.items() if value is not False}
        if self.setup.seats[before.seat].is_stood_in:
            beside["stand_in"] = True
        self.game = before.after(action)
        if response:
            learner = self.setup.seats[worker].learner
            # A try at something that was only offered neither teaches the model, nor opens a skill.
            is_helped = self._is_shared or self._log.is_replay or is_an_offer
            response = replace(response, helped=is_helped)
            if isinstance(action, Done | Worked):
                beside |= {"by": worker, "work": Work.of(response)}
            today = self.household.clock.today().toordinal()
            news = new_fact_used(response, self.household.mastery(learner), today)
            attempts.append(
                self.household.attempt(learner, self.sitting, self.setup.kind.key, response)
            )
            beside["attempt"] = None if learner.is_guest else attempts[0].id
        self._follow_other_window(attempts)
        self._accepted(action, response)
        self._log.add(action, **beside)
        if self.game.over and self.setup.is_apart:
            self._send_idle_robots_away()
        self.task = None
        self._entered = []
        self.moves += 1
        self.held_seat = worker
        self._narrate(before, action)
        if news and not self._has_cheered_a_fact:
            self._has_cheered_a_fact = True
            self.tell([Note(news, Tone.GOOD, is_personal=True)])
        if not self._held:
            self._arrive()
        self._save(attempts)
        if self.game.over:
            self._ended()

    @property
    def worker(self) -> int:
        """The seat that the task is for."""
        return self.game.seat

    def _ended(self) -> None:
        self.talk.end(self.game.winners)
        game = self.setup.kind.key
        for place, seat in enumerate(self.setup.seats):
            if seat.is_person:
                has_won = place in self.game.winners
                note_game_played(self.household, seat.learner, game, self.talk.key, has_won=has_won)

    def _accepted(self, action: Action, response: Response | None) -> None:
        """A move is about to join the log."""

    def _follow_other_window(self, attempts: Sequence[Attempt] = ()) -> None:
        """If the game has gone on elsewhere, this move is too late. Its answers still count."""
        if newer := self._keeper.take_newer():
            for attempt in attempts:
                self.household.store.answers.record(attempt)
            self._load(newer)
            self.moves += 1
            raise Illegal("This game went on in another window. Here is where it is now.")

    def follow(self) -> None:
        try:
            self._follow_other_window()
        except Illegal as news:
            self.say(str(news), Tone.HINT)

    @abstractmethod
    def _narrate(self, before: AnyGame, action: Action) -> None:
        """Say what an action did, and hold the game if there is something to look at."""

    def _replayed(self) -> AnyGame:
        moves = self.moves_made
        return moves[-1].after if moves else self._opening()

    @property
    def _is_saved_from_the_start(self) -> bool:
        return bool(self.setup.division or self.setup.is_apart)

    def _save(self, attempts: Sequence[Attempt] = ()) -> None:
        is_under_way = self._keeper.saved or self._log or self._is_saved_from_the_start
        if not (is_under_way and (self.setup.people or self.learners)):
            return
        absent = [place for place, seat in enumerate(self.setup.seats) if seat.is_stood_in]
        draft = self._draft() | {
            "absent": absent,
            "winners": list(self.game.winners),
            "entered": list(self._entered),
            "seen": self._log.seen_rolls,
            "work": self._log.work_of(0) if self.setup.division else None,
        }
        winners = self.game.winners if self.game.over else None
        self._keeper.save(self._log.entries, draft, self.progress, winners, attempts, absent)

    def put_away(self) -> None:
        if self._keeper.saved:
            self.household.store.games.put_away(self._keeper.saved)

    def take_back(self) -> None:
        """Undo a mistyped roll, and whatever was done with it."""
        self.household.look()
        self._follow_other_window()
        undone = self._log.from_typed_roll
        if self._entered:
            self._entered.pop()
        elif not undone:
            super().take_back()
        elif len(undone) > 1 and self._asked_to_undo != self.moves:
            self._asked_to_undo = self.moves
            raise Illegal("That also undoes what was done with the roll. Undo again to go ahead.")
        else:
            self._undo_roll()
        self.moves += 1
        self.say("That is taken back.")
        self._save()

    def _undo_roll(self) -> None:
        self._keeper.take_back(self._log.take_back())
        self.household.look()
        self.game = self._replayed()
        self.task = None
        self._held = None
        self._arrive()

    # Totals

    @property
    def _is_an_offer(self) -> bool:
        task = self.task
        return isinstance(task, TotalTask) and self._totals.is_on_offer(self.worker, task.question)

    def _skip_total(self, task: TotalTask) -> None:
        """Passing up an offer is no skip, and is not logged."""
        if self._is_an_offer and not task.typed:
            self._totals.pass_up(self.worker, task.question.skill)
            self.task = None
            self.moves += 1
            self._arrive()
        else:
            self._finish_total(task, Outcome.SKIPPED)

    def _task_for(self, question: OneAnswer, place: int) -> TotalTask:
        return task_for(self.household, self.setup.seats[place].learner, question)

    def _try_total(self, task: TotalTask, text: str) -> None:
        """A slip earns a hint and another try. The true score counts either way."""
        if task.check(text) or len(task.typed) >= _MOST_TRIES:
            self._finish_total(task, Outcome.ANSWERED)
        else:
            self.tell([task.slip(), *task.hint()])
            self._save()

    def _finish_total(self, task: TotalTask, outcome: Outcome) -> None:
        response = task.response(outcome)
        self._show_answer(task)
        self._do(Worked(), response)

    def _show_answer(self, task: TotalTask) -> None:
        """The working of a missed total stays until it has been read."""
        solved = wording.answer(task.question)
        if task.correct:
            self.say(f"Yes! {solved}.", Tone.GOOD)
            return
        self.say(f"Here it is: {solved}.", Tone.HINT)
        task.show_working()
        shown = replace(task.prompt(), ask=Ask.READ, line="", tip="", enter="go on")
        self._held = replace(shown, arithmetic=solved, can_hint=False, can_skip=False)

    @property
    def _is_shared(self) -> bool:
        """Whether another person at the table could have supplied an answer."""
        return False

    # The end

    @property
    def margin(self) -> str:
        return ending.margin(self._scores_now, self.game.winners)

    @property
    def _scores_now(self) -> list[int]:
        return list(map(self.game.score, range(len(self.names))))

    def _result(self) -> Prompt:
        news = after_game(self.household, self.setup, self.sitting)
        winners = self.game.winners
        return ending.result(self.names, self._scores_now, winners, self.sheet, self.tally, news)

    @property
    def moves_made(self) -> list[Move[AnyGame]]:
        return list(self._log.moves(self._opening()))

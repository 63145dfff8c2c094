"""13 Up, 21 Up or 35 Up in play: it turns what players type into the game's actions."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import cached_property, partial
from random import Random
from typing import Any

from exercises import coach, wording
from exercises.actions import Action, Done, Keep, Pass, Reroll, Roll, Spot, Steal, Take, Worked
from exercises.answers import read_number, says_none, tidy
from exercises.dice import STANDARD_DICE
from exercises.errors import Illegal, Refused
from exercises.hints import NUDGE, PLAN
from exercises.own_dice import read_faces
from exercises.thirteen_up import opponent
from exercises.thirteen_up.game import Game, Phase, Rules
from tutor.activities.core.note import Tone
from tutor.activities.core.prompt import Ask, Choice, Countdown, Prompt
from tutor.activities.core.scores import ScoreLine, ScoreSheet
from tutor.activities.games import thirteen_up_prompts as prompts
from tutor.activities.games import thirteen_up_scores as scores
from tutor.activities.games.family_best import FamilyBest
from tutor.activities.games.session import GameSession
from tutor.activities.games.stealing import steal_response
from tutor.activities.games.thirteen_up_story import narration, react, turn_summary
from tutor.activities.tasks.cross_off import CrossOffTask
from tutor.activities.tasks.total import TotalTask
from tutor.household import settings
from tutor.learner.attempt import Outcome
from tutor.timing.stopwatch import Stopwatch

_OTHER_WAY = Choice("w", "other way")
_SAVE_CLOCK_SECONDS = 1.0


class ThirteenUpSession(GameSession[Game]):
    """A game of 13 Up, or of a bigger board, being played."""

    hide_clock = False
    _carried_seconds = 0.0
    """Time used before a reroll, which still counts against the turn."""
    _saved_at_seconds = 0.0
    _steal_watch: Stopwatch | None = None
    _help_hint = 0
    """How far the tutor's hints to the helpers have gone."""

    def _opening(self) -> Game:
        return Game.start(Rules(**self.setup.rules), len(self.names), self.setup.first or 0)

    @property
    def progress(self) -> str:
        game = self.game
        if game.over and not self._held:
            return "game over"
        is_looking_back = self._held and game.phase is Phase.ROLL
        number = (game.turns_done - 1) // game.players + 1 if is_looking_back else game.round
        return f"turn {number} of {game.rules.board.turns}"

    @property
    def goal(self) -> str:
        rules = self.game.rules
        if rules.together:
            return f"family best: {self._best.before}" if self._best.before else "one board for all"
        return "highest total wins" if rules.by_sum else "most numbers wins"

    @cached_property
    def _best(self) -> FamilyBest:
        return FamilyBest(self.household.store, self.setup, self.game, self.sitting)

    def _undo_roll(self) -> None:
        used = self.task.watch.seconds if self.task else 0.0
        super()._undo_roll()
        if self.task:
            self.task.watch.add(used)
        if self.game.rules.together:
            self._best.keep(self.game)
        self._scores.keep_bests(self.game)

    def _result(self) -> Prompt:
        together = self.game.rules.together
        return prompts.result(self.game, super()._result(), self._best if together else None)

    def _restore(self, draft: Mapping[str, Any]) -> None:
        self._scores = scores.ScoreKeeper(
            self.household.store, self.setup, self._opening(), self._log, self.sitting
        )

    def _ended(self) -> None:
        super()._ended()
        self._scores.keep_bests(self.game)

    @property
    def sheet(self) -> ScoreSheet:
        return self._scores.sheet(self.game, self.setup)

    @property
    def _seat_on_table(self) -> int | None:
        game = self.game
        if self._held:
            return self.held_seat
        if game.phase in (Phase.HELP, Phase.STEAL) or (game.phase is Phase.TAKE and self._strength):
            return game.current.roller
        return None if game.over else game.seat

    @property
    def _found_alone(self) -> list[int]:
        """In this turn. Nothing is, in a roll whose answers were seen before an undo."""
        task = self.task
        return (
            task.found_alone if isinstance(task, CrossOffTask) and not self._log.is_replay else []
        )

    @property
    def prompt(self) -> Prompt:
        prompt = super().prompt
        seat = self._seat_on_table
        if seat is None or isinstance(self.task, TotalTask):
            return prompt
        is_person = self.setup.seats[seat].is_person
        return scores.gilded(
            prompt, self._scores.credits(self.game)[seat], self._found_alone if is_person else None
        )

    @property
    def players(self) -> list[ScoreLine]:
        prompt = self.prompt
        shown = self._seat_on_table if prompt.top else None
        return scores.players(self.game, self.names, self._scores.credits(self.game), shown, prompt)

    @property
    def countdown(self) -> Countdown | None:
        limit = self.setup.limit_seconds(self.game.seat)
        if limit and self.task and not self._held and self._is_turn:
            learner = self.setup.seats[self.game.seat].learner
            hidden = self.hide_clock or settings.CLOCK.of(learner) == "hidden"
            return Countdown(self.task.watch.seconds, limit, hidden)
        return None

    @property
    def _is_turn(self) -> bool:
        return self.game.phase in (Phase.REROLL, Phase.MARK)

    @property
    def is_open_to_all(self) -> bool:
        return self.game.phase is Phase.HELP and not self._held

    def can_take_up(self, place: int) -> bool:
        return self.game.seat != place or self.game.phase in (Phase.ROLL, Phase.TOTAL)

    @property
    def _is_rivals_roll(self) -> bool:
        return not self.setup.seats[self.game.current.roller].is_person

    @property
    def _is_shared(self) -> bool:
        return self.setup.people > 1 and not self.game.rules.unaided

    @property
    def _types_roll(self) -> bool:
        return self.setup.own_dice and not self._strength

    def _arrive(self) -> None:
        game = self.game
        clock = self.household.clock
        if game.phase is Phase.TOTAL and (ways := scores.ways_to_total(self.game)):
            totals = self._totals
            if totals.can_work(game.seat, ways[0]) or totals.is_on_offer(game.seat, ways[0]):
                self.task = self._task_for(ways[0], self.worker)
        elif self._is_turn and not self._strength:
            self.task = CrossOffTask(game.current.question, clock, checked=not game.rules.unaided)
            self.task.watch.add(self._carried_seconds)
        elif game.phase is Phase.STEAL and not game.current.named:
            self._steal_watch = Stopwatch(clock)
        self._carried_seconds = self._saved_at_seconds = 0.0

    def _asking(self) -> Prompt:
        game = self.game
        task = self.task
        if isinstance(task, TotalTask):
            return prompts.total(task.prompt(), self.name, _OTHER_WAY)
        if game.phase is Phase.ROLL:
            if self._types_roll:
                return prompts.type_roll(game, self.name)
            return prompts.about_to_roll(game, self.name, self._waiting_to_roll)
        if game.phase is Phase.HELP and self.setup.people:
            return prompts.helping(game, self.names, self._help_hint, self._is_rivals_roll)
        if self._strength or game.phase is Phase.TOTAL:
            return prompts.watching(game, self.name)
        if game.phase is Phase.TAKE:
            return prompts.taking(game, self.name)
        if game.phase is Phase.STEAL:
            return prompts.stealing(game, self.names)
        if self._entered:
            return prompts.type_reroll(game, self._entered[0])
        assert task is not None
        return prompts.marking(game, self.name, task.prompt(), self.countdown)

    @property
    def _waiting_to_roll(self) -> Ask:
        if self._strength:
            return Ask.WATCH
        return Ask.READY if self.setup.kind.timed else Ask.READ

    # Moves that need no answer

    def _move(self) -> None:
        game = self.game
        strength = self._strength
        rng = self._computer_rng
        if game.phase is Phase.ROLL:
            dice = STANDARD_DICE.roll(game.rules.dice, self._dice())
            self._do(Roll(tuple(die.value for die in dice)))
        elif game.phase is Phase.TOTAL:
            ways = scores.ways_to_total(self.game)
            total = wording.answer(ways[0]) if ways else game.score(game.seat)
            whose = "The board" if game.rules.together else self.name
            self.say(f"{whose} scores {total}.")
            self._do(Worked())
        elif game.phase is Phase.HELP:
            self._do(Pass())
        elif strength is None:
            raise Illegal(f"It is {self.name}'s turn.")
        elif game.phase is Phase.REROLL:
            place = opponent.choose_reroll(game, strength, rng)
            self._do(Keep() if place is None else self._rerolled(place))
        else:
            self._do(opponent.choose_action(game, strength, rng))

    def _dice(self) -> Random:
        return self._dice_rng

    def _rerolled(self, place: int) -> Reroll:
        kind = self.game.current.question.dice[place].kind
        return Reroll(place, self._dice().choice(STANDARD_DICE.faces[kind]))

    def _after_hold(self) -> None:
        if self.game.phase is Phase.ROLL and not self._types_roll:
            self._move()

    def _narrate(self, before: Game, action: Action) -> None:
        game = self.game
        self.rolls += isinstance(action, Roll | Reroll)
        self.held_seat = game.current.roller if before.phase is not Phase.TOTAL else before.seat
        by_person = self.setup.seats[before.seat].is_person
        self.tell(narration(before, action, game, self.names, by_person))
        if isinstance(action, Roll):
            self.talk.hush()
        react(self.talk, before.seat, action, game)
        if isinstance(action, Done):
            alone = self.setup.people == 1 and by_person
            self._help_hint = NUDGE if alone else 0
        if game.over and game.rules.together:
            self._best.keep(self.game)
        if game.turns_done > before.turns_done:
            self.tell(turn_summary(before, game, self.names))
            timed = game.phase is Phase.ROLL and self._waiting_to_roll is Ask.READY
            ask = Ask.READY if timed and not self._types_roll else self._reading
            self._held = prompts.review(game, self.names, ask)

    # What people do

    def _answer(self, text: str) -> None:
        phase = self.game.phase
        task = self.task
        if isinstance(task, TotalTask):
            ways = scores.ways_to_total(self.game)
            if tidy(text) in (_OTHER_WAY.key, _OTHER_WAY.label):
                other_way = ways[1] if task.question == ways[0] else ways[0]
                task.question = other_way
                task.shown_hint = replace(task.shown_hint, steps=(), picture=None)
            else:
                self._try_total(task, text)
        elif phase is Phase.ROLL and self._types_roll:
            self._do(Roll(read_faces(text, self.game.rules.dice, STANDARD_DICE)), typed=True)
        elif self._entered:
            kind = self.game.current.question.dice[self._entered[0]].kind
            self._reroll(Reroll(self._entered[0], *read_faces(text, [kind], STANDARD_DICE)))
        elif (place := prompts.reroll_named(self.game, text)) is not None:
            self._choose_reroll(place)
        elif phase is Phase.REROLL and tidy(text) in ("", "k", "keep"):
            self._keep()
        elif self._is_turn:
            self.mark(text)
            self._hand_in(Outcome.ANSWERED)
        elif phase is not Phase.TAKE and (not tidy(text) or says_none(text)):
            self.done()
        else:
            self.mark(text)

    def _choose_reroll(self, place: int) -> None:
        if self._types_roll:
            self._entered = [place]
            self._save()
        else:
            self._reroll(self._rerolled(place))

    def _reroll(self, action: Reroll) -> None:
        assert self.task is not None
        self._carried_seconds = self.task.watch.seconds
        self._do(action, typed=self._types_roll)

    def _keep(self) -> None:
        task = self.task
        self._do(Keep())
        self.task = task
        self._save()

    def mark(self, text: str) -> list[int]:
        phase = self.game.phase
        if self.prompt.ask is not Ask.MARKS:
            raise Illegal("There is no board to mark just now.")
        if self._is_turn:
            new = super().mark(text)
            if phase is Phase.REROLL:
                self._keep()
            else:
                self._save()
            return new
        if phase is Phase.TAKE:
            self._steal(Take(read_number(text)))
        else:
            self._claim(text)
        return []

    def _claim(self, text: str) -> None:
        """Spot or steal the numbers that the text names."""
        game = self.game
        named = CrossOffTask(game.current.question, self.household.clock).numbers_in(text)
        if game.phase is Phase.STEAL:
            if len(set(named)) > 1:
                raise Illegal("Steal one number at a time.")
            for number in named[:1]:
                self._steal(Steal(number))
            return
        for number in named:
            try:
                if self.game.phase is Phase.HELP:
                    self._do(Spot(number))
            except Refused as refusal:
                self.say(str(refusal), Tone.HINT)

    def _steal(self, action: Steal | Take | Pass) -> None:
        seconds = self._steal_watch.seconds if self._steal_watch else 0.0
        self._do(action, steal_response(self.game, action, seconds))

    def unmark(self, number: int | None = None) -> None:
        if self._is_turn:
            super().unmark(number)
            self._save()

    def withdraw(self, numbers: list[int]) -> None:
        if self._is_turn:
            super().withdraw(numbers)
            self._save()

    def done(self) -> None:
        phase = self.game.phase
        if phase is Phase.REROLL:
            self._keep()
        elif phase is Phase.HELP and self._help_hint < PLAN and not self._is_rivals_roll:
            self._help_hint += 1
        elif phase is Phase.HELP:
            self._do(Pass())
        elif phase is Phase.STEAL:
            self._steal(Pass())
        elif phase is Phase.TAKE:
            raise Illegal("Pick any open number on your own board.")
        else:
            super().done()

    def _hand_in(self, outcome: Outcome) -> None:
        task = self.task
        assert isinstance(task, CrossOffTask)
        self._do(Done(task.numbers), task.response(outcome), alone=self._found_alone)

    def hint(self) -> None:
        if self.game.phase is Phase.HELP and self.prompt.can_hint:
            self._help_hint = min(self._help_hint + 1, PLAN)
        else:
            super().hint()

    def skip(self) -> None:
        phase = self.game.phase
        if not self.prompt.can_skip and not self.prompt.optional and phase is not Phase.TAKE:
            super().skip()
        elif isinstance(self.task, TotalTask):
            self._skip_total(self.task)
        elif self._is_turn and self.task:
            self._hand_in(Outcome.SKIPPED)
        elif phase is Phase.HELP:
            self._do(Pass())
        elif phase is Phase.STEAL:
            self.done()
        else:
            self._steal(Take(opponent.choose_take(self.game)))

    def coach(self) -> Callable[[], coach.Advice]:
        if not self.prompt.can_coach:
            raise Illegal("The coach helps with rerolls, in games without steals.")
        return partial(coach.on_rerolls, self.game.current.question, self.game.rules.by_sum)

    def time_up(self, text: str = "") -> None:
        task = self.task
        assert isinstance(task, CrossOffTask)
        task.watch.pause(at_most=self.setup.limit_seconds(self.game.seat))
        if not self._entered:
            task.mark_if_right(text)
        self.say("Time is up!", drawn=True)
        self._hand_in(Outcome.TIMED_OUT)
        self._held = replace(self._held or prompts.marks_in(self.game), text="Time is up!")

    def keep_time(self) -> None:
        if self.task and self.task.watch.seconds >= self._saved_at_seconds + _SAVE_CLOCK_SECONDS:
            self._saved_at_seconds = self.task.watch.seconds
            self._save()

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
"""How often a timed turn is saved, so that closing the window wins no time."""


class ThirteenUpSession(GameSession[Game]):
    """A game of 13 Up, or of a bigger board, being played."""

    hide_clock = False
    _carried_seconds = 0.0
    """Time used before a reroll, which still counts against the turn."""
    _saved_at_seconds = 0.0
    """What the turn's clock showed when `keep_time` last saved it."""
    _steal_watch: Stopwatch | None = None
    _help_level = 0
    """How far the tutor's hints to the helpers have gone."""

    def _opening_position(self) -> Game:
        rules = Rules(**self.setup.rules)
        return Game.start(rules, len(self.names), self.setup.first or 0)

    @property
    def progress(self) -> str:
        game = self.game
        if game.over and not self._held:
            return "game over"
        number = game.round
        is_looking_back = self._held and game.phase is Phase.ROLL
        if is_looking_back:
            number = (game.turns_done - 1) // game.players + 1
        return f"turn {number} of {game.rules.board.turns}"

    @property
    def goal(self) -> str:
        rules = self.game.rules
        if rules.together:
            return (
                f"family best: {self._family_best.before}"
                if self._family_best.before
                else "one board for all"
            )
        return "highest total wins" if rules.by_sum else "most numbers wins"

    @cached_property
    def _family_best(self) -> FamilyBest:
        return FamilyBest(self.household.store, self.setup, self.game, self.sitting)

    def _undo_roll(self) -> None:
        """Undo the roll, and any best that it led to. Time that was used stays on the clock."""
        used_seconds = self.task.watch.seconds if self.task else 0.0
        super()._undo_roll()
        if self.task:
            self.task.watch.add(used_seconds)
        if self.game.rules.together:
            self._family_best.save(self.game)
        self._scores.save_bests(self.game)

    def _result(self) -> Prompt:
        contest = super()._result()
        family_best = self._family_best if self.game.rules.together else None
        return prompts.result(self.game, contest, family_best)

    def _restore(self, draft: Mapping[str, Any]) -> None:
        self._scores = scores.ScoreKeeper(
            self.household.store, self.setup, self._opening_position(), self._log, self.sitting
        )

    def _on_game_over(self) -> None:
        super()._on_game_over()
        self._scores.save_bests(self.game)

    @property
    def sheet(self) -> ScoreSheet:
        return self._scores.sheet(self.game, self.setup)

    @property
    def _seat_on_table(self) -> int | None:
        """The seat whose board the prompt shows. None once the game is over."""
        game = self.game
        if self._held:
            return self.held_seat
        is_a_computer_taking = game.phase is Phase.TAKE and self._strength
        if game.phase in (Phase.HELP, Phase.STEAL) or is_a_computer_taking:
            return game.current.roller
        return None if game.over else game.seat

    @property
    def _found_alone(self) -> list[int]:
        """The numbers found alone in this turn. None count if the roll was seen before an undo."""
        if isinstance(self.task, CrossOffTask) and not self._log.is_replay:
            return self.task.found_alone
        return []

    @property
    def prompt(self) -> Prompt:
        prompt = super().prompt
        seat = self._seat_on_table
        if seat is None or isinstance(self.task, TotalTask):
            return prompt
        credit = self._scores.credits(self.game)[seat]
        found_alone = self._found_alone if self.setup.seats[seat].is_person else None
        return scores.with_gold(prompt, credit, found_alone)

    @property
    def players(self) -> list[ScoreLine]:
        prompt = self.prompt
        shown_seat = self._seat_on_table if prompt.top else None
        credits = self._scores.credits(self.game)
        return scores.players(self.game, self.names, credits, shown_seat, prompt)

    @property
    def countdown(self) -> Countdown | None:
        limit = self.setup.limit_seconds(self.game.seat)
        if limit and self.task and not self._held and self._is_marking:
            learner = self.setup.seats[self.game.seat].learner
            hidden = self.hide_clock or settings.CLOCK.of(learner) == "hidden"
            return Countdown(self.task.watch.seconds, limit, hidden)
        return None

    @property
    def _is_marking(self) -> bool:
        """Whether the roller has their dice, and has not yet handed in their marks."""
        return self.game.phase in (Phase.REROLL, Phase.MARK)

    @property
    def is_open_to_all(self) -> bool:
        return self.game.phase is Phase.HELP and not self._held

    def can_take_up(self, place: int) -> bool:
        return self.game.seat != place or self.game.phase in (Phase.ROLL, Phase.TOTAL)

    @property
    def _is_computers_roll(self) -> bool:
        roller = self.game.current.roller
        return not self.setup.seats[roller].is_person

    @property
    def _is_shared(self) -> bool:
        return self.setup.people > 1 and not self.game.rules.unaided

    @property
    def _types_roll(self) -> bool:
        """Whether the player who acts now rolls real dice, and types what they show."""
        return self.setup.own_dice and not self._strength

    def _set_up_task(self) -> None:
        game = self.game
        clock = self.household.clock
        if game.phase is Phase.TOTAL:
            self._ask_for_board_total()
        elif self._is_marking and not self._strength:
            self.task = CrossOffTask(game.current.question, clock, checked=not game.rules.unaided)
            self.task.watch.add(self._carried_seconds)
        elif game.phase is Phase.STEAL and not game.current.named:
            self._steal_watch = Stopwatch(clock)
        self._carried_seconds = 0.0
        self._saved_at_seconds = 0.0

    def _ask_for_board_total(self) -> None:
        """Have the player add up their board, if it needs adding and they can have a go."""
        ways = scores.ways_to_total(self.game)
        if not ways:
            return
        seat = self.game.seat
        if self._totals.can_work(seat, ways[0]) or self._totals.is_on_offer(seat, ways[0]):
            self.task = self._totals.task_for(seat, ways[0])

    def _position_prompt(self) -> Prompt:
        game = self.game
        task = self.task
        if isinstance(task, TotalTask):
            return prompts.total(task.prompt(), self.name, _OTHER_WAY)
        if game.phase is Phase.ROLL:
            if self._types_roll:
                return prompts.type_roll(game, self.name)
            return prompts.about_to_roll(game, self.name, self._waiting_to_roll)
        if game.phase is Phase.HELP and self.setup.people:
            return prompts.helping(game, self.names, self._help_level, self._is_computers_roll)
        if self._strength or game.phase is Phase.TOTAL:
            return prompts.watching(game, self.name)
        if game.phase is Phase.TAKE:
            return prompts.taking(game, self.name)
        if game.phase is Phase.STEAL:
            return prompts.stealing(game, self.names)
        if self._typed_parts:
            return prompts.type_reroll(game, self._typed_parts[0])
        assert task is not None
        return prompts.marking(game, self.name, task.prompt(), self.countdown)

    @property
    def _waiting_to_roll(self) -> Ask:
        """What a roll waits for. A timed one needs a go-ahead, since it starts the clock."""
        if self._strength:
            return Ask.WATCH
        return Ask.READY if self.setup.kind.timed else Ask.READ

    # Moves that need no answer

    def _play_automatic_move(self) -> None:
        game = self.game
        strength = self._strength
        rng = self._computer_rng
        if game.phase is Phase.ROLL:
            dice = STANDARD_DICE.roll(game.rules.dice, self._rng_for_roll())
            faces = tuple(die.value for die in dice)
            self._play(Roll(faces))
        elif game.phase is Phase.TOTAL:
            self._announce_board_total()
            self._play(Worked())
        elif game.phase is Phase.HELP:
            self._play(Pass())
        elif strength is None:
            raise Illegal(f"It is {self.name}'s turn.")
        elif game.phase is Phase.REROLL:
            place = opponent.choose_reroll(game, strength, rng)
            action = Keep() if place is None else self._rerolled(place)
            self._play(action)
        else:
            self._play(opponent.choose_action(game, strength, rng))

    def _announce_board_total(self) -> None:
        game = self.game
        ways = scores.ways_to_total(game)
        total = wording.answer(ways[0]) if ways else game.score(game.seat)
        whose = "The board" if game.rules.together else self.name
        self.say(f"{whose} scores {total}.")

    def _rng_for_roll(self) -> Random:
        """Return the generator for the next roll or reroll. A match has its own."""
        return self._dice_rng

    def _rerolled(self, place: int) -> Reroll:
        """Roll the die in this position again, and return that as an action."""
        kind = self.game.current.question.dice[place].kind
        face = self._rng_for_roll().choice(STANDARD_DICE.faces[kind])
        return Reroll(place, face)

    def _after_held_prompt(self) -> None:
        if self.game.phase is Phase.ROLL and not self._types_roll:
            self._play_automatic_move()

    def _narrate(self, before: Game, action: Action) -> None:
        game = self.game
        if isinstance(action, Roll | Reroll):
            self.rolls += 1
        self.held_seat = before.seat if before.phase is Phase.TOTAL else game.current.roller
        by_person = self.setup.seats[before.seat].is_person
        self.tell(narration(before, action, game, self.names, by_person))
        if isinstance(action, Roll):
            self.talk.hush()
        react(self.talk, before.seat, action, game)
        if isinstance(action, Done):
            # With no other person to help, the tutor starts with a hint at once.
            has_no_helpers = self.setup.people == 1 and by_person
            self._help_level = NUDGE if has_no_helpers else 0
        if game.over and game.rules.together:
            self._family_best.save(self.game)
        if game.turns_done > before.turns_done:
            self.tell(turn_summary(game, self.names))
            is_timed_next = game.phase is Phase.ROLL and self._waiting_to_roll is Ask.READY
            going_on_starts_clock = is_timed_next and not self._types_roll
            ask = Ask.READY if going_on_starts_clock else self._ask_for_news
            self._held = prompts.review(game, self.names, ask)

    # What people do

    def _answer(self, text: str) -> None:
        phase = self.game.phase
        task = self.task
        if isinstance(task, TotalTask):
            self._answer_total(task, text)
        elif phase is Phase.ROLL and self._types_roll:
            faces = read_faces(text, self.game.rules.dice, STANDARD_DICE)
            self._play(Roll(faces), typed=True)
        elif self._typed_parts:
            self._type_reroll(self._typed_parts[0], text)
        elif (place := prompts.reroll_named(self.game, text)) is not None:
            self._choose_reroll(place)
        elif phase is Phase.REROLL and tidy(text) in ("", "k", "keep"):
            self._keep_dice()
        elif self._is_marking:
            self.mark(text)
            self._hand_in(Outcome.ANSWERED)
        elif phase is not Phase.TAKE and (not tidy(text) or says_none(text)):
            self.done()
        else:
            self.mark(text)

    def _answer_total(self, task: TotalTask, text: str) -> None:
        """Take a try at the board's total, or switch to the other way of adding it up."""
        if tidy(text) not in (_OTHER_WAY.key, _OTHER_WAY.label):
            self._try_total(task, text)
            return
        ways = scores.ways_to_total(self.game)
        task.question = ways[1] if task.question == ways[0] else ways[0]
        task.shown_hint = replace(task.shown_hint, steps=(), picture=None)

    def _type_reroll(self, place: int, text: str) -> None:
        """Take the new face of the real die that was rolled again."""
        kind = self.game.current.question.dice[place].kind
        [face] = read_faces(text, [kind], STANDARD_DICE)
        self._reroll(Reroll(place, face))

    def _choose_reroll(self, place: int) -> None:
        """Roll this die again. With real dice, wait for its new face to be typed."""
        if self._types_roll:
            self._typed_parts = [place]
            self._save()
        else:
            self._reroll(self._rerolled(place))

    def _reroll(self, action: Reroll) -> None:
        assert self.task is not None
        self._carried_seconds = self.task.watch.seconds
        self._play(action, typed=self._types_roll)

    def _keep_dice(self) -> None:
        """Keep the dice as they are. The same task goes on, with its marks and its clock."""
        task = self.task
        self._play(Keep())
        self.task = task
        self._save()

    def mark(self, text: str) -> list[int]:
        """Mark numbers in one's own turn, or else spot, steal, or cross one off for a steal."""
        phase = self.game.phase
        if self.prompt.ask is not Ask.MARKS:
            raise Illegal("There is no board to mark just now.")
        if self._is_marking:
            new_marks = super().mark(text)
            if phase is Phase.REROLL:
                self._keep_dice()
            else:
                self._save()
            return new_marks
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
            if named:
                self._steal(Steal(named[0]))
            return
        for number in named:
            if self.game.phase is not Phase.HELP:
                break  # An earlier number was the last one missing.
            try:
                self._play(Spot(number))
            except Refused as refusal:
                self.say(str(refusal), Tone.HINT)

    def _steal(self, action: Steal | Take | Pass) -> None:
        """Make a move in a person's chance to steal, with their response if it ends the chance."""
        seconds = self._steal_watch.seconds if self._steal_watch else 0.0
        self._play(action, steal_response(self.game, action, seconds))

    def unmark(self, number: int | None = None) -> None:
        if self._is_marking:
            super().unmark(number)
            self._save()

    def withdraw(self, numbers: list[int]) -> None:
        if self._is_marking:
            super().withdraw(numbers)
            self._save()

    def done(self) -> None:
        """Keep the dice, get a hint, pass, or hand in the marks, as the phase calls for."""
        phase = self.game.phase
        if phase is Phase.REROLL:
            self._keep_dice()
        elif phase is Phase.HELP and self._help_level < PLAN and not self._is_computers_roll:
            self._help_level += 1
        elif phase is Phase.HELP:
            self._play(Pass())
        elif phase is Phase.STEAL:
            self._steal(Pass())
        elif phase is Phase.TAKE:
            raise Illegal("Pick any open number on your own board.")
        else:
            super().done()

    def _hand_in(self, outcome: Outcome) -> None:
        task = self.task
        assert isinstance(task, CrossOffTask)
        self._play(Done(task.numbers), task.response(outcome), alone=self._found_alone)

    def hint(self) -> None:
        if self.game.phase is Phase.HELP and self.prompt.can_hint:
            self._help_level = min(self._help_level + 1, PLAN)
        else:
            super().hint()

    def skip(self) -> None:
        """Give up on what is asked. After a steal, a number is crossed off for the player."""
        phase = self.game.phase
        prompt = self.prompt
        may_skip = prompt.can_skip or prompt.optional or phase is Phase.TAKE
        if not may_skip:
            super().skip()
        elif isinstance(self.task, TotalTask):
            self._skip_total(self.task)
        elif self._is_marking and self.task:
            self._hand_in(Outcome.SKIPPED)
        elif phase is Phase.HELP:
            self._play(Pass())
        elif phase is Phase.STEAL:
            self.done()
        else:
            self._steal(Take(opponent.choose_take(self.game)))

    def coach(self) -> Callable[[], coach.CoachAdvice]:
        if not self.prompt.can_coach:
            raise Illegal("The coach helps with rerolls, in games without steals.")
        return partial(coach.on_rerolls, self.game.current.question, self.game.rules.by_sum)

    def time_up(self, text: str = "") -> None:
        task = self.task
        assert isinstance(task, CrossOffTask)
        task.watch.pause(at_most=self.setup.limit_seconds(self.game.seat))
        if not self._typed_parts:
            task.mark_if_right(text)
        self.say("Time is up!", drawn=True)
        self._hand_in(Outcome.TIMED_OUT)
        self._held = replace(self._held or prompts.marks_in(self.game), text="Time is up!")

    def save_clock(self) -> None:
        if not self.task:
            return
        used_seconds = self.task.watch.seconds
        if used_seconds >= self._saved_at_seconds + _SAVE_CLOCK_SECONDS:
            self._saved_at_seconds = used_seconds
            self._save()

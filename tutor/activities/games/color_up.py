"""Color Up in play: it turns what players type into the game's actions."""

import re
from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial
from typing import Any

from exercises import coach, wording
from exercises.actions import Action, Call, Pick, Roll, Worked
from exercises.answers import in_digits, tidy
from exercises.color_up import opponent
from exercises.color_up.game import ROLL_OFF_DIE, Game, Phase, Rules
from exercises.color_up.round import Scoring
from exercises.dice import HANDS, Color
from exercises.errors import Illegal
from exercises.own_dice import read_faces, read_operator
from tutor.activities.core.prompt import Ask, Prompt, chosen
from tutor.activities.core.scores import ScoreLine, ScoreSheet
from tutor.activities.games import color_up_prompts as prompts
from tutor.activities.games.asking import RANGE, Asked, next_question, own_question
from tutor.activities.games.color_up_story import narration, praise, range_verdict, scored_rounds
from tutor.activities.games.session import GameSession
from tutor.activities.tasks.total import TotalTask
from tutor.household.dice import dice_from
from tutor.learner.attempt import Outcome

_HURRIED = (Phase.PICK, Phase.CALL, Phase.WORK)


class ColorUpSession(GameSession[Game]):
    """A game of Color Up being played."""

    def _opening(self) -> Game:
        rules = Rules(**self.setup.rules, dice=dice_from(self.setup.faces))
        return Game.start(rules, len(self.names), self.setup.first)

    def _restore(self, draft: Mapping[str, Any]) -> None:
        self._asked: Asked | None = None
        self._done: list[str] = list(draft.get("asked", ()))
        """The tags of the questions that this round has had."""
        self._right: list[list[int]] = [[int(at), int(seat)] for at, seat in draft.get("right", ())]
        """The round and seat of each answer that was right at the first try."""
        self._held_next: Prompt | None = None

    @property
    def _task_key(self) -> str:
        """A pipe asks only a player's own total, so it must not take up the work on another."""
        asked = self._asked
        if asked and (asked.is_aside or asked.seat != self.game.seat):
            return f"extra:{asked.seat}:{asked.question.skill}"
        return "task"

    def _draft(self) -> dict[str, Any]:
        return super()._draft() | {"asked": list(self._done), "right": list(self._right)}

    @property
    def _is_looking_back(self) -> bool:
        """Whether the round just scored is still on show."""
        return bool(self._held) and self.game.phase is not Phase.WORK

    @property
    def sheet(self) -> ScoreSheet:
        rounds = scored_rounds(self.moves_made)
        rows = [[played.score(seat) for played in rounds] for seat in range(len(self.names))]
        right = [seat for _, seat in self._right]
        said = [praise(name, at, rounds, right.count(at)) for at, name in enumerate(self.names)]
        people = [seat.is_person for seat in self.setup.seats]
        return ScoreSheet.of(
            people, self.game.winners, said, rows, self.names, "Round", "♦ the best score"
        )

    @property
    def progress(self) -> str:
        game = self.game
        if game.over and not self._held:
            return "game over"
        number = game.round - (self._is_looking_back and not game.over)
        return f"round {number} of {game.rules.rounds}" if game.rules.rounds else f"round {number}"

    @property
    def goal(self) -> str:
        target = self.game.rules.target
        return f"first to {target}" if target else "most points wins"

    @property
    def players(self) -> list[ScoreLine]:
        return prompts.players(
            self.game, self.names, self.worker, looking_back=self._is_looking_back
        )

    @property
    def _types_roll(self) -> bool:
        return self.setup.own_dice and self.setup.people > 0

    def _arrive(self) -> None:
        game = self.game
        self._asked = None
        step = game.steps[0] if game.steps else None
        offer = None
        if step and step.question and self._totals.is_on_offer(step.seat, step.question):
            offer = Asked(step.seat, step.question)
        if step and self.household.is_piped:
            self._asked = own_question(step, self._totals.can_work)
        elif step:
            people = [at for at, seat in enumerate(self.setup.seats) if seat.is_person]
            self._asked = next_question(game, people, self._totals.can_work, self._done, offer)
        if self._asked:
            self.task = self._task_for(self._asked.question, self._asked.seat)

    @property
    def worker(self) -> int:
        return self._asked.seat if self.task and self._asked else self.game.seat

    def _finish_total(self, task: TotalTask, outcome: Outcome) -> None:
        asked = self._asked
        response = task.response(outcome)
        assert asked is not None
        self.held_seat = asked.seat
        self._done += [str(asked.seat), asked.tag]
        self._right += (
            [[self.game.round, asked.seat]] if response.unaided and not self._log.is_replay else []
        )
        if not asked.is_aside:
            super()._finish_total(task, outcome)
            return
        # The range question comes with green worked out, and real dice may yet be taken back.
        response = replace(response, helped=asked.tag == RANGE or self.setup.own_dice)
        learner = self.setup.seats[asked.seat].learner
        attempt = self.household.attempt(learner, self.sitting, self.setup.kind.key, response)
        self._follow_other_window([attempt])
        if asked.tag != RANGE:
            self._show_answer(task)
        else:
            green = self.game.current.rolled(Color.GREEN)
            self.tell([range_verdict(green, task.correct, is_skipped=not task.given)])
            self._held = prompts.reading(self.game, "Do we need to add?")
        self.task = None
        self.moves += 1
        if not self._held:
            self._arrive()
        self._save([attempt])

    def _asking(self) -> Prompt:
        game = self.game
        if isinstance(self.task, TotalTask) and self._asked:
            prompt = prompts.asking(game, self.names, self._asked, self.task.prompt())
            return replace(prompt, skip="pass") if self._is_helping else prompt
        if game.phase is Phase.ROLL_OFF:
            if self._types_roll:
                name = self.names[game.contenders[len(self._entered)]]
                return prompts.type_roll_off(name, game.rules.dice)
            return prompts.roll_off(game, self._reading)
        if game.phase is Phase.ROLL and self._types_roll:
            return prompts.type_roll(self._next_to_type(), game.rules.dice)
        if game.phase is Phase.PICK and not self._strength:
            return prompts.picking(game, self.name)
        if game.phase is Phase.CALL and not self._strength:
            return prompts.calling(game, self.name)
        return prompts.watching(game, self.name)

    def _move(self) -> None:
        game = self.game
        strength = self._strength
        dice = self.game.rules.dice
        if game.phase is Phase.WORK:
            if question := game.steps[0].question:
                helper = self.name if strength else f"The tutor works it for {self.name}"
                self.say(f"{helper}: {wording.answer(question)}.", drawn=bool(strength))
            self._do(Worked())
        elif game.phase is Phase.ROLL_OFF:
            self._roll([ROLL_OFF_DIE] * len(game.contenders))
        elif game.phase is Phase.ROLL:
            operator = self._dice_rng.choice(dice.operators) if game.rules.advanced else ""
            self._roll(game.kinds(operator), operator)
        elif strength is None:
            raise Illegal(f"It is {self.name}'s turn.")
        elif game.phase is Phase.PICK:
            self._do(Pick(opponent.choose_color(game, strength, self._computer_rng).value))
        else:
            self._do(Call(opponent.choose_call(game, strength, self._computer_rng)))

    def _roll(self, kinds: list[str], operator: str = "") -> None:
        dice = self.game.rules.dice.roll(kinds, self._dice_rng)
        self._do(Roll(tuple(die.value for die in dice), operator))

    def _narrate(self, before: Game, action: Action) -> None:
        self.rolls += isinstance(action, Roll)
        self.tell(narration(before, action, self.game, self.setup, RANGE in self._done))
        if isinstance(action, Roll):
            self._done = []
            self.talk.hush()
        if before.phase is not Phase.WORK:
            return
        if self.game.phase is not Phase.WORK:
            self._hold(prompts.round_over(self.game, self.names, self._reading))
            if (winner := (rolled := self.game.current).winner) is not None:
                color = rolled.picks[winner]
                self.talk.react_to(winner, "round", score=rolled.score(winner), color=color)
        elif before.steps[0].stage is Scoring.CALLS and self.setup.people:
            self._hold(prompts.reading(self.game, "Was a call right?"))

    def _hold(self, prompt: Prompt) -> None:
        """After the working of a missed total, if that is on show."""
        self._held, self._held_next = (self._held, prompt) if self._held else (prompt, None)

    def go_on(self) -> None:
        if self._held_next:
            self._held = self._held_next
            self._held_next = None
            self.moves += 1
        else:
            super().go_on()
        self._hurry()

    def _hurry(self) -> None:
        """Computers choose together, and add up together, so that a child never waits on each."""
        while self.setup.people and self.prompt.ask is Ask.WATCH and self.game.phase in _HURRIED:
            self._move()

    def answer(self, text: str) -> None:
        super().answer(text)
        self._hurry()

    @property
    def _is_helping(self) -> bool:
        """Whether the question is a computer's, which a child may pass."""
        asked = self._asked if self.task and not self._held else None
        return bool(asked and not asked.is_aside and self._strength)

    def _undo_roll(self) -> None:
        self._held_next = None
        super()._undo_roll()
        self._right = [entry for entry in self._right if entry[0] < self.game.round]

    def _answer(self, text: str) -> None:
        game = self.game
        prompt = self.prompt
        if isinstance(self.task, TotalTask) and prompt.ask is Ask.CHOICE:
            self.task.check(prompts.range_answer(text))
            self._finish_total(self.task, Outcome.ANSWERED)
        elif isinstance(self.task, TotalTask):
            self._try_total(self.task, text)
        elif prompt.ask is Ask.CHOICE:
            word = chosen(prompt.choices, text).value
            self._do(Pick(word) if game.phase is Phase.PICK else Call(word))
        elif prompt.ask is Ask.LINE:
            self._type_roll(text)
        else:
            raise Illegal("There is nothing to answer just now.")

    # Real dice are typed a color at a time: the white die first, since it decides about the reds.

    @property
    def _typed_operator(self) -> str:
        return self._entered[0] if self._entered and self.game.rules.advanced else ""

    def _next_to_type(self) -> Color | None:
        """The color to type now, or None for the white die."""
        advanced = self.game.rules.advanced
        if advanced and not self._entered:
            return None
        return self.game.hands(self._typed_operator)[len(self._entered) - advanced]

    def _whole_roll(self, text: str) -> tuple[int, ...]:
        """Every die on one line, where just the first color was asked for. Empty if it is not."""
        game = self.game
        kinds = game.kinds(self._typed_operator)
        is_first = len(self._entered) == game.rules.advanced
        is_whole = is_first and len(re.findall(r"\d+", in_digits(text))) >= len(kinds)
        return read_faces(text, kinds, game.rules.dice) if is_whole else ()

    def _type_roll(self, text: str) -> None:
        game = self.game
        dice = self.game.rules.dice
        if game.phase is Phase.ROLL_OFF:
            self._entered.append(read_faces(text, [ROLL_OFF_DIE], dice))
            operator = ""
            parts = len(game.contenders)
        else:
            color = self._next_to_type()
            if color and (whole := self._whole_roll(text)):
                self._do(Roll(whole, self._typed_operator), typed=True)
                return
            typed = read_faces(text, HANDS[color], dice) if color else read_operator(text, dice)
            self._entered.append(typed)
            operator = self._typed_operator
            parts = len(game.hands(operator))
            if operator:
                parts += 1  # The white die is typed by itself.
        if len(self._entered) < parts:
            self.say(f"Got {tidy(text)}.")
            self._save()
            return
        hands = self._entered[1:] if operator else self._entered
        faces = tuple(face for hand in hands for face in hand)
        self._do(Roll(faces, operator), typed=True)

    def skip(self) -> None:
        """Skipping a total has the tutor work it. Skipping a choice takes the first."""
        if self._is_helping and self.task and not self.task.typed:
            self._move()
        elif isinstance(self.task, TotalTask):
            self._skip_total(self.task)
        elif self.prompt.ask is Ask.CHOICE:
            self._answer(self.prompt.choices[0].key)
        else:
            super().skip()
        self._hurry()

    def coach(self) -> Callable[[], coach.Advice]:
        game = self.game
        rules = self.game.rules
        if game.phase is Phase.CALL:
            return partial(coach.on_calls, rules.dice)
        basic = rules.by_rounds_won
        return partial(
            coach.on_colors, game.colors, game.free_colors, rules.dice, by_rounds_won=basic
        )

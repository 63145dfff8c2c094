"""Color Up in play: it turns what players type into the game's actions."""

import re
from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial
from itertools import chain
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
from tutor.activities.games import color_up_scores
from tutor.activities.games.asking import RANGE, SeatQuestion, next_question, own_question
from tutor.activities.games.color_up_story import narration, range_verdict, scored_rounds
from tutor.activities.games.praise import RightInAGame
from tutor.activities.games.session import GameSession
from tutor.activities.tasks.total import TotalTask
from tutor.household.dice import dice_from
from tutor.learner.attempt import Outcome, Response

_HURRIED = (Phase.PICK, Phase.CALL, Phase.WORK)


class ColorUpSession(GameSession[Game]):
    """A game of Color Up being played."""

    def _opening_position(self) -> Game:
        rules = Rules(**self.setup.rules, dice=dice_from(self.setup.faces))
        return Game.start(rules, len(self.names), self.setup.first)

    def _restore(self, draft: Mapping[str, Any]) -> None:
        self._asked: SeatQuestion | None = None
        self._tags_asked: list[str] = list(draft.get("asked", ()))
        """The seats that have had a question in this round, and RANGE if that has been asked."""
        saved_right = draft.get("right", ())
        self._right = [[int(round), int(seat)] for round, seat in saved_right]
        """The round and seat of each answer that was right at the first try."""
        self._held_next: Prompt | None = None
        """A prompt to hold once the one that is held now has been read."""

    @property
    def _task_key(self) -> str:
        """An extra question has a key of its own.

        A game that is resumed on a pipe asks only a player's own total, and must not take up the
        work that was saved for a different question.
        """
        asked = self._asked
        if asked and (asked.is_aside or asked.seat != self.game.seat):
            return f"extra:{asked.seat}:{asked.question.skill}"
        return "task"

    def _work_in_hand(self) -> dict[str, Any]:
        questions = {"asked": list(self._tags_asked), "right": list(self._right)}
        return super()._work_in_hand() | questions

    @property
    def _is_looking_back(self) -> bool:
        """Whether the round just scored is still on show."""
        return bool(self._held) and self.game.phase is not Phase.WORK

    @property
    def sheet(self) -> ScoreSheet:
        rounds = scored_rounds(self.moves_made)
        right_answers = Counter(seat for _, seat in self._right)
        rows = []
        claims = []
        for seat, name in enumerate(self.names):
            scores = [played.score(seat) for played in rounds]
            rows.append(scores)
            claims.append(RightInAGame(name, right_answers[seat], max(scores, default=0)))
        is_person = [seat.is_person for seat in self.setup.seats]
        return ScoreSheet.of(
            is_person, self.game.winners, claims, rows, self.names, "Round", "♦ the best score"
        )

    @property
    def progress(self) -> str:
        game = self.game
        if game.over and not self._held:
            return "game over"
        number = game.round
        if self._is_looking_back and not game.over:
            number -= 1
        if game.rules.rounds:
            return f"round {number} of {game.rules.rounds}"
        return f"round {number}"

    @property
    def goal(self) -> str:
        target = self.game.rules.target
        return f"first to {target}" if target else "most points wins"

    @property
    def players(self) -> list[ScoreLine]:
        return color_up_scores.players(
            self.game, self.names, self.worker, looking_back=self._is_looking_back
        )

    @property
    def _types_roll(self) -> bool:
        """Whether the dice are real, so that a person types what they show."""
        return self.setup.own_dice and self.setup.people > 0

    def _set_up_task(self) -> None:
        self._asked = self._question_to_ask()
        if self._asked:
            self.task = self._totals.task_for(self._asked.seat, self._asked.question)

    def _question_to_ask(self) -> SeatQuestion | None:
        """Return the question for this step of the scoring. A pipe asks only a player's own."""
        if not self.game.steps:
            return None
        step = self.game.steps[0]
        can_work = self._totals.can_work
        if self.household.is_piped:
            return own_question(step, can_work)
        offer = None
        if step.question and self._totals.is_on_offer(step.seat, step.question):
            offer = SeatQuestion(step.seat, step.question)
        people = [place for place, seat in enumerate(self.setup.seats) if seat.is_person]
        return next_question(self.game, people, can_work, self._tags_asked, offer)

    @property
    def worker(self) -> int:
        return self._asked.seat if self.task and self._asked else self.game.seat

    def _finish_total(self, task: TotalTask, outcome: Outcome) -> None:
        asked = self._asked
        response = task.response(outcome)
        assert asked is not None
        self.held_seat = asked.seat
        self._tags_asked += [str(asked.seat), asked.tag]
        if response.unaided and not self._log.is_replay:
            self._right.append([self.game.round, asked.seat])
        if asked.is_aside:
            self._finish_aside(asked, task, response)
        else:
            super()._finish_total(task, outcome)

    def _finish_aside(self, asked: SeatQuestion, task: TotalTask, response: Response) -> None:
        """End a question that is no part of the scoring. Its answer is saved, but is no move."""
        is_range_question = asked.tag == RANGE
        # It counts as helped if it is the range question, which comes with green worked out, or
        # if the dice are real, since their roll may yet be taken back.
        response = replace(response, helped=is_range_question or self.setup.own_dice)
        learner = self.setup.seats[asked.seat].learner
        attempt = self._answers.attempt(learner, response)
        self._follow_other_window([attempt])
        if is_range_question:
            green = self.game.current.rolled(Color.GREEN)
            self.tell([range_verdict(green, task.correct, is_skipped=not task.given)])
            self._held = prompts.reading(self.game, "Do we need to add?")
        else:
            self._show_answer(task)
        self._move_on_from_task()
        self._save([attempt])

    def _position_prompt(self) -> Prompt:
        game = self.game
        if isinstance(self.task, TotalTask) and self._asked:
            prompt = prompts.asking(game, self.names, self._asked, self.task.prompt())
            return replace(prompt, skip="pass") if self._is_helping else prompt
        if game.phase is Phase.ROLL_OFF:
            if self._types_roll:
                seat = game.contenders[len(self._typed_parts)]
                return prompts.type_roll_off(self.names[seat], game.rules.dice)
            return prompts.roll_off(game, self._ask_for_news)
        if game.phase is Phase.ROLL and self._types_roll:
            return prompts.type_roll(self._next_to_type(), game.rules.dice)
        if game.phase is Phase.PICK and not self._strength:
            return prompts.picking(game, self.name)
        if game.phase is Phase.CALL and not self._strength:
            return prompts.calling(game, self.name)
        return prompts.watching(game, self.name)

    def _play_automatic_move(self) -> None:
        game = self.game
        strength = self._strength
        dice = self.game.rules.dice
        if game.phase is Phase.WORK:
            if question := game.steps[0].question:
                helper = self.name if strength else f"The tutor works it for {self.name}"
                self.say(f"{helper}: {wording.answer(question)}.", drawn=bool(strength))
            self._play(Worked())
        elif game.phase is Phase.ROLL_OFF:
            self._roll([ROLL_OFF_DIE] * len(game.contenders))
        elif game.phase is Phase.ROLL:
            operator = self._dice_rng.choice(dice.operators) if game.rules.advanced else ""
            self._roll(game.kinds(operator), operator)
        elif strength is None:
            raise Illegal(f"It is {self.name}'s turn.")
        elif game.phase is Phase.PICK:
            color = opponent.choose_color(game, strength, self._computer_rng)
            self._play(Pick(color.value))
        else:
            call = opponent.choose_call(game, strength, self._computer_rng)
            self._play(Call(call))

    def _roll(self, kinds: list[str], operator: str = "") -> None:
        dice = self.game.rules.dice.roll(kinds, self._dice_rng)
        faces = tuple(die.value for die in dice)
        self._play(Roll(faces, operator))

    def _narrate(self, before: Game, action: Action) -> None:
        was_range_asked = RANGE in self._tags_asked
        self.tell(narration(before, action, self.game, self.setup, was_range_asked))
        if isinstance(action, Roll):
            self.rolls += 1
            self._tags_asked = []
            self.talk.hush()
        if before.phase is not Phase.WORK:
            return
        if self.game.phase is not Phase.WORK:
            self._show_round_over()
        elif before.steps[0].stage is Scoring.CALLS and self.setup.people:
            self._hold_prompt(prompts.reading(self.game, "Was a call right?"))

    def _show_round_over(self) -> None:
        self._hold_prompt(prompts.round_over(self.game, self.names, self._ask_for_news))
        rolled = self.game.current
        winner = rolled.winner
        if winner is not None:
            color = rolled.picks[winner]
            self.talk.react_to(winner, "round", score=rolled.score(winner), color=color)

    def _hold_prompt(self, prompt: Prompt) -> None:
        """Hold the game on a prompt. If a missed total's working is held, this comes after it."""
        if self._held:
            self._held_next = prompt
        else:
            self._held = prompt
            self._held_next = None

    def go_on(self) -> None:
        if self._held_next:
            self._held = self._held_next
            self._held_next = None
            self.moves += 1
        else:
            super().go_on()
        self._hurry()

    def _hurry(self) -> None:
        """Make the computers' picks, calls and totals at once, so a child never waits for each."""
        while self.setup.people and self.prompt.ask is Ask.WATCH and self.game.phase in _HURRIED:
            self._play_automatic_move()

    def answer(self, text: str) -> None:
        super().answer(text)
        self._hurry()

    @property
    def _is_helping(self) -> bool:
        """Whether the question is a computer's, which a child may pass."""
        if self._held or not (self.task and self._asked):
            return False
        return not self._asked.is_aside and self._strength is not None

    def _undo_roll(self) -> None:
        self._held_next = None
        super()._undo_roll()
        self._right = [[round, seat] for round, seat in self._right if round < self.game.round]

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
            action = Pick(word) if game.phase is Phase.PICK else Call(word)
            self._play(action)
        elif prompt.ask is Ask.LINE and game.phase is Phase.ROLL_OFF:
            self._type_roll_off(text)
        elif prompt.ask is Ask.LINE:
            self._type_roll(text)
        else:
            raise Illegal("There is nothing to answer just now.")

    # Real dice are typed a color at a time: the white die first, since it decides about the reds.

    @property
    def _typed_operator(self) -> str:
        """What the white die shows. Empty until it is typed, and in a game without it."""
        return self._typed_parts[0] if self._typed_parts and self.game.rules.advanced else ""

    @property
    def _colors_typed(self) -> list[tuple[int, ...]]:
        """The faces of each color that has been typed so far, which leaves out the white die."""
        return self._typed_parts[1:] if self.game.rules.advanced else self._typed_parts

    def _next_to_type(self) -> Color | None:
        """Return the color to type now, or None for the white die."""
        if self.game.rules.advanced and not self._typed_parts:
            return None
        colors = self.game.hands(self._typed_operator)
        return colors[len(self._colors_typed)]

    def _whole_roll(self, text: str) -> tuple[int, ...]:
        """Read every die from the text, if it has them all though only the first color was asked.

        Otherwise return no faces.
        """
        if self._colors_typed:
            return ()
        kinds = self.game.kinds(self._typed_operator)
        numbers = re.findall(r"\d+", in_digits(text))
        if len(numbers) < len(kinds):
            return ()
        return read_faces(text, kinds, self.game.rules.dice)

    def _type_roll_off(self, text: str) -> None:
        """Take one player's die in the roll-off, and make the move once everyone's is typed."""
        game = self.game
        self._typed_parts.append(read_faces(text, [ROLL_OFF_DIE], game.rules.dice))
        if len(self._typed_parts) < len(game.contenders):
            self._wait_for_more_dice(text)
            return
        faces = tuple(chain.from_iterable(self._typed_parts))
        self._play(Roll(faces), typed=True)

    def _type_roll(self, text: str) -> None:
        """Take the next part of a round's roll, and make the move once all of it is typed."""
        dice = self.game.rules.dice
        color = self._next_to_type()
        if color is None:
            self._typed_parts.append(read_operator(text, dice))
        elif whole_roll := self._whole_roll(text):
            self._play(Roll(whole_roll, self._typed_operator), typed=True)
            return
        else:
            self._typed_parts.append(read_faces(text, HANDS[color], dice))
        operator = self._typed_operator
        if len(self._colors_typed) < len(self.game.hands(operator)):
            self._wait_for_more_dice(text)
            return
        faces = tuple(chain.from_iterable(self._colors_typed))
        self._play(Roll(faces, operator), typed=True)

    def _wait_for_more_dice(self, text: str) -> None:
        self.say(f"Got {tidy(text)}.")
        self._save()

    def skip(self) -> None:
        """Skipping a total has the tutor work it. Skipping a choice takes the first."""
        if self._is_helping and self.task and not self.task.typed:
            self._play_automatic_move()
        elif isinstance(self.task, TotalTask):
            self._skip_total(self.task)
        elif self.prompt.ask is Ask.CHOICE:
            self._answer(self.prompt.choices[0].key)
        else:
            super().skip()
        self._hurry()

    def coach(self) -> Callable[[], coach.CoachAdvice]:
        game = self.game
        rules = self.game.rules
        if game.phase is Phase.CALL:
            return partial(coach.on_calls, rules.dice)
        return partial(
            coach.on_colors,
            game.colors,
            game.free_colors,
            rules.dice,
            by_rounds_won=rules.by_rounds_won,
        )

"""The day's rounds of practice. The log says where they stand, so any window can go on."""

from collections.abc import Sequence
from dataclasses import replace

from exercises.prizes import ROUND_STARS
from exercises.questions import Question
from tutor.activities.core.activity import Corner
from tutor.activities.core.note import Tone
from tutor.activities.core.prompt import Ask, Prompt
from tutor.activities.practice.from_games import missed_in_games
from tutor.activities.practice.practice import Practice
from tutor.activities.practice.round_names import NAMES, heading
from tutor.activities.practice.summary import DaySummary
from tutor.household import settings
from tutor.household.earned import earned_by
from tutor.household.household import Household
from tutor.learner.attempt import Attempt, Round
from tutor.learner.model.rounds import DayRecord
from tutor.learner.names import Learner
from tutor.learner.selection.rounds import DAY, Turn, share_done, turn_of_day

_LEAVE_IT = "Let's leave that for now."
_SLOW_DOWN = "No need to hurry or skip. Let's keep it short today."


class Day(Practice):
    """Warm up, Learn and Rolls. The fourth round is a game, which is an activity of its own."""

    _has_puzzles_on_a_pipe = True
    _summary_kind = DaySummary

    def __init__(self, household: Household, learner: Learner) -> None:
        self._began_on = household.clock.today()
        self._from_games = missed_in_games(household, learner)
        self._round: Round | None = None
        """That of the question in hand."""
        self._asked_at = 0
        """How many answers the learner had given when it was put."""
        self._known_turn: tuple[object, Turn | None] = None, None
        self._has_said_why = False
        self._stars_won = 0
        """For the round that has just ended."""
        self._closing: list[str] = []
        """What is still to be said of the last answer's round."""
        super().__init__(household, learner)

    @property
    def _record(self) -> DayRecord:
        return self._chooser.mastery.rounds.on(self._began_on.toordinal())

    @property
    def _minutes(self) -> int:
        return settings.GOAL.of(self.household.store.learner(self.learner.id))

    def _next_turn(self) -> Turn | None:
        """What comes next. Midnight ends the day, wherever it has got to."""
        if self.household.clock.today() != self._began_on:
            return None
        self._follow_settings()
        mastery = self._chooser.mastery
        grounds = mastery.total.asked, mastery.grade, self._wanted, self._minutes
        if self._known_turn[0] != grounds:
            turn = turn_of_day(self._chooser.plan(self._began_on), self._minutes)
            self._known_turn = grounds, turn
        return self._known_turn[1]

    @property
    def has_more(self) -> bool:
        return self._next_turn() is not None

    @property
    def _number(self) -> int:
        return len(self._record.asked) + 1

    @property
    def _name(self) -> str:
        return NAMES[self._round] if self._round else "Practice"

    @property
    def corner(self) -> Corner:
        stars = earned_by(self.household, self.learner).to_spend
        place = DAY.index(self._round) if self._round else 0
        plan = self._chooser.plan(self._began_on)
        share = share_done(plan, DAY[place], self._minutes)
        return Corner(f"{self.learner.name:.12}", day=(place, share), to_spend=stars)

    @property
    def left_at(self) -> str:
        """Empty too if another window has gone on with the day."""
        is_as_left = self._asked_at + self._is_answered == self._chooser.mastery.total.asked
        is_in_hand = not self._is_answered or self.has_more
        if not (is_as_left and is_in_hand) or self.prompt.ask is Ask.OVER:
            return ""
        is_today = self.household.clock.today() == self._began_on
        return self._name if is_today and self._what_to_ask() == self._asked_under else ""

    def _question_for(self, turn: Turn) -> Question:
        if turn.round is not self._round:
            self.say(heading(turn.round), drawn=True)
        self._round = turn.round
        self._asked_at = self._chooser.mastery.total.asked
        if question := self._one_from_a_game(turn):
            self.say("This one was tricky in your game. Try it again!", Tone.HINT)
            return question
        question = self._chooser.question_for(turn)
        if self._is_a_rest_from_the_task(turn, question) and not self._has_said_why:
            self._has_said_why = True
            self.say("Here are some easier ones. They are not part of your task.", Tone.HINT)
        return question

    def _is_a_rest_from_the_task(self, turn: Turn, question: Question) -> bool:
        """After misses, Learn borrows from the path, and that does not count toward the task."""
        has_a_task = turn.round is Round.LEARN and self._focus.beside is not None
        return has_a_task and turn.laws.is_easing and not self.task_count.asks(question)

    def _one_from_a_game(self, turn: Turn) -> Question | None:
        """They are due, so they come in the warm-up, each after a question of the usual kind."""
        if turn.round is not Round.WARM_UP or not len(self.responses) % 2:
            return None
        while self._from_games:
            question = self._from_games.pop()
            if turn.laws.lets_in(question):
                return question
        return None

    @property
    def _round_to_log(self) -> Round:
        """An answer is only extra practice if midnight, or another window, has ended its round."""
        turn = self._next_turn()
        return turn.round if turn and turn.round is self._round else Round.EXTRA

    def _learn(self, attempt: Attempt) -> Attempt:
        """Whether an answer ends its round is known only once it has been learned from."""
        was_eased = self._record.is_eased
        super()._learn(attempt)
        round = attempt.round
        if round not in DAY or not attempt.response.finished:
            return attempt
        assert round is not None
        if self._record.is_eased and not was_eased:
            self._closing.append(_SLOW_DOWN)
        if self._round_to_log is round:
            return attempt
        for mastery in self._masteries:
            mastery.end_round(round, self._began_on.toordinal())
        if not self._closing:
            self._closing.append(self._closing_line(round))
            self._stars_won = ROUND_STARS if self._record.was_tried(round) else 0
        return replace(attempt, ends_round=True)

    def _closing_line(self, round: Round) -> str:
        if not self._record.was_tried(round):
            return _LEAVE_IT
        if self._record.has_gone_badly(round):
            return f"{_LEAVE_IT} You get {ROUND_STARS} stars for trying!"
        return f"You finished {NAMES[round]}! You get {ROUND_STARS} more stars."

    def _ask_next_or_end(self) -> None:
        if not self._closing:
            super()._ask_next_or_end()
            return
        line = self._closing.pop()
        prompt = Prompt(ask=Ask.READ, text=line, line=line, enter="go on", is_a_break=True)
        self._feedback = replace(prompt, stars_won=self._stars_won)
        self._stars_won = 0
        self.moves += 1


def practice_for(
    household: Household,
    learner: Learner,
    skills: Sequence[str] = (),
    count: int | None = None,
    tables: Sequence[int] = (),
) -> Practice:
    """What is left of the day, or else a set. A program that reads a pipe always gets a set."""
    if not (skills or count or tables or household.is_piped or household.seeded):
        day = Day(household, learner)
        if not day.is_finished:
            return day
    return Practice(household, learner, skills, count, tables=tables)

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
        """The round of the question in hand."""
        self._answers_before = 0
        """How many answers the learner had ever given, when the question in hand was asked."""
        self._cached_turn: Turn | None = None
        self._cached_for: object = None
        """All that the cached turn depends on, as it stood when the turn was worked out."""
        self._has_explained_easier_ones = False
        self._stars_won = 0
        """The stars for the round that has just ended."""
        self._closing_lines: list[str] = []
        """What is still to be said about the round, before the next question."""
        super().__init__(household, learner)

    @property
    def _record(self) -> DayRecord:
        return self._source.mastery.rounds.on(self._began_on.toordinal())

    @property
    def _goal_minutes(self) -> int:
        learner = self.household.store.learner(self.learner.id)
        return settings.GOAL.of(learner)

    def _next_turn(self) -> Turn | None:
        """Return the next turn. None once the rounds are over, or once midnight has passed."""
        if self.household.clock.today() != self._began_on:
            return None
        self._source.follow_settings()
        mastery = self._source.mastery
        inputs = mastery.total.asked, mastery.grade, self._source.scope, self._goal_minutes
        if self._cached_for != inputs:
            plan = self._source.plan(self._began_on)
            self._cached_turn = turn_of_day(plan, self._goal_minutes)
            self._cached_for = inputs
        return self._cached_turn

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
        plan = self._source.plan(self._began_on)
        share = share_done(plan, DAY[place], self._goal_minutes)
        name = self.household.store.short_name(self.learner, room=12)
        return Corner(name, day=(place, share), to_spend=stars)

    @property
    def left_at(self) -> str:
        """The round to go on with. Empty if the day or the settings have moved on since."""
        expected_answers = self._answers_before
        if self._is_answered:
            expected_answers += 1
        has_gone_on_elsewhere = self._source.mastery.total.asked != expected_answers
        has_work_left = not self._is_answered or self.has_more
        if has_gone_on_elsewhere or not has_work_left or self.prompt.ask is Ask.OVER:
            return ""
        if self.household.clock.today() != self._began_on or self._source.has_scope_changed:
            return ""
        return self._name

    def _question_for(self, turn: Turn) -> Question:
        """Choose a question, and announce a new round or anything unusual about the question."""
        if turn.round is not self._round:
            self.say(heading(turn.round), drawn=True)
        self._round = turn.round
        self._answers_before = self._source.mastery.total.asked
        if question := self._question_from_a_game(turn):
            self.say("This one was tricky in your game. Try it again!", Tone.HINT)
            return question
        question = self._source.question_for(turn)
        if self._is_a_rest_from_the_task(turn, question) and not self._has_explained_easier_ones:
            self._has_explained_easier_ones = True
            self.say("Here are some easier ones. They are not part of your task.", Tone.HINT)
        return question

    def _is_a_rest_from_the_task(self, turn: Turn, question: Question) -> bool:
        """Whether Learn, after some misses, is asking an easier question from outside the task."""
        has_a_task = turn.round is Round.LEARN and self._source.scope.focus.beside is not None
        return has_a_task and turn.laws.is_easing and not self.task_count.asks(question)

    def _question_from_a_game(self, turn: Turn) -> Question | None:
        """Return a question that was missed in a game, if it is time for one.

        They are due for review, so they come in the warm-up, as every second question.
        """
        is_a_second_question = len(self.responses) % 2 == 1
        if turn.round is not Round.WARM_UP or not is_a_second_question:
            return None
        while self._from_games:
            question = self._from_games.pop()
            if turn.laws.lets_in(question):
                return question
        return None

    @property
    def _round_to_log(self) -> Round:
        """The round in hand, or EXTRA once that is over, as at midnight or in another window."""
        turn = self._next_turn()
        if turn and turn.round is self._round:
            return turn.round
        return Round.EXTRA

    def _learn(self, attempt: Attempt) -> Attempt:
        """Learn from an attempt, and return it marked with whether it ends its round.

        That is known only afterward, from whether the next turn is still in the same round.
        """
        was_eased = self._record.is_eased
        super()._learn(attempt)
        round = attempt.round
        if round not in DAY or not attempt.response.finished:
            return attempt
        assert round is not None
        if self._record.is_eased and not was_eased:
            self._closing_lines.append(_SLOW_DOWN)
        if self._round_to_log is round:
            return attempt
        self._source.end_round(round, self._began_on)
        if not self._closing_lines:
            self._closing_lines.append(self._closing_line(round))
            self._stars_won = ROUND_STARS if self._record.was_tried(round) else 0
        return replace(attempt, ends_round=True)

    def _closing_line(self, round: Round) -> str:
        if not self._record.was_tried(round):
            return _LEAVE_IT
        if self._record.has_gone_badly(round):
            return f"{_LEAVE_IT} You get {ROUND_STARS} stars for trying!"
        return f"You finished {NAMES[round]}! You get {ROUND_STARS} more stars."

    def _ask_next_or_end(self) -> None:
        """Go on, but first show anything that is still to be said about the round."""
        if not self._closing_lines:
            super()._ask_next_or_end()
            return
        line = self._closing_lines.pop()
        self._feedback = Prompt(
            ask=Ask.READ,
            text=line,
            line=line,
            enter="go on",
            is_a_break=True,
            stars_won=self._stars_won,
        )
        self._stars_won = 0
        self.moves += 1


def practice_for(
    household: Household,
    learner: Learner,
    skills: Sequence[str] = (),
    count: int | None = None,
    tables: Sequence[int] = (),
) -> Practice:
    """Start what is left of the day, or else a set. A pipe or a seeded run always gets a set."""
    has_options = skills or count or tables
    if not (has_options or household.is_piped or household.seeded):
        day = Day(household, learner)
        if not day.is_finished:
            return day
    return Practice(household, learner, skills, count, tables=tables)

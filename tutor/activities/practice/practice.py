"""Taking a learner through a set: each question, its second try, its lessons and its feedback.

`question_source.py` chooses each question, after the answer to the one before.
"""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from exercises.hints import WORKED
from exercises.path import Stop
from exercises.puzzles.base import Puzzle
from exercises.puzzles.target import Target
from exercises.questions import CrossOff, Question
from tutor.activities.core.activity import Activity, Corner
from tutor.activities.core.note import Tone
from tutor.activities.core.prompt import Ask, Prompt
from tutor.activities.practice import feedback
from tutor.activities.practice.gains import Before
from tutor.activities.practice.headings import help_page_for, title_for
from tutor.activities.practice.praise import TaskStands
from tutor.activities.practice.question_source import QuestionSource, Request
from tutor.activities.practice.summary import Summary
from tutor.activities.practice.task_count import TaskCount
from tutor.activities.practice.teaching import lesson_before, relapse_in
from tutor.activities.tasks.cross_off import CrossOffTask, false_notes, ways_in_words
from tutor.activities.tasks.lesson import Lesson
from tutor.activities.tasks.put_right import SecondLook, SecondTry
from tutor.activities.tasks.total import TotalTask, task_for
from tutor.household.earned import save_earned
from tutor.household.household import Household
from tutor.learner.attempt import Attempt, Outcome, Response, Round
from tutor.learner.model.mastery import went_well
from tutor.learner.names import Learner
from tutor.learner.selection.rounds import Turn, turn_of_set
from tutor.timing.stopwatch import Stopwatch

_SET_SIZE = 10
_BEGINNERS_SET_SIZE = 5


class Practice(Activity):
    """A set of questions for one learner, with any lessons that they need."""

    task: CrossOffTask | TotalTask
    _has_puzzles_on_a_pipe = False
    _summary_kind = Summary

    def __init__(
        self,
        household: Household,
        learner: Learner,
        skills: Sequence[str] = (),
        count: int | None = None,
        questions: Sequence[Question] = (),
        *,
        tables: Sequence[int] = (),
        stop: Stop | None = None,
        level: int = 0,
    ) -> None:
        """With `questions`, the set is just those, such as a drill's misses.

        On a pipe each question takes one answer, and the path brings no puzzles.
        """
        super().__init__(household)
        self.learner = learner
        self.learners = [learner]
        self._fixed_questions = tuple(questions)
        self._is_piped = household.is_piped
        mastery = household.mastery(learner)
        self.task_count = TaskCount(household, learner)
        self._before = Before.of(mastery, household.clock.today().toordinal())
        request = Request(tuple(skills), count, tuple(tables), stop, level)
        has_puzzles = self._has_puzzles_on_a_pipe or not self._is_piped
        self._source = QuestionSource(
            household, learner, request, self.task_count, has_puzzles=has_puzzles
        )
        usual_size = _SET_SIZE if mastery.subtracts else _BEGINNERS_SET_SIZE
        self.count = len(questions) or count or usual_size
        self.responses: list[Response] = []
        self._feedback: Prompt | None = None
        """What is shown between two questions, or at the end."""
        self._lesson: Lesson | None = None
        self._repair_lesson: Lesson | None = None
        """A lesson that is still to come, on a habit that the last answer showed."""
        self._has_run_its_course = False
        self._has_asked_to_try = False
        self._is_answered = False
        """Whether the question has had its first try."""
        self._has_given_up = False
        self._ask_next_or_end()

    @property
    def request(self) -> Request:
        return self._source.request

    @property
    def title(self) -> str:
        if self._lesson:
            return self._lesson.title
        if self.prompt.ask is Ask.OVER:
            return "Practice"
        if self.prompt.is_a_break:
            return self._name
        question = self.task.question
        if self._is_putting_right:
            question = self.responses[-1].question
        return title_for(question, self._name, self._source.scope.focus, self.task_count)

    @property
    def _name(self) -> str:
        return "Practice"

    @property
    def corner(self) -> Corner:
        stars = [went_well(response) for response in self.responses]
        name = self.household.store.short_name(self.learner)
        return Corner(name, stars, self.count)

    @property
    def help_page(self) -> str:
        if self.prompt.in_lesson:
            return "help/lessons"
        return help_page_for(self.task.question)

    @property
    def prompt(self) -> Prompt:
        if self._feedback:
            return self._feedback
        if self._lesson:
            return self._lesson.prompt
        prompt = self.task.prompt()
        if self._is_putting_right:
            return prompt
        return replace(prompt, number=self._number)

    @property
    def _number(self) -> int:
        """The number that the question in hand is shown with."""
        return len(self.responses) + 1

    @property
    def _is_putting_right(self) -> bool:
        """Whether the learner is having a second go at the question that they have just missed."""
        return isinstance(self.task, SecondTry | SecondLook)

    @property
    def summary(self) -> Summary:
        finished = self.task_count.finished
        return self._summary_kind(
            self.household, self.learner, self.responses, self._before, finished
        )

    @property
    def has_more(self) -> bool:
        return len(self.responses) < self.count

    @property
    def farewell(self) -> str:
        return "\n".join(self.summary.lines) or "See you next time!"

    @property
    def is_finished(self) -> bool:
        return super().is_finished and self._has_run_its_course

    @property
    def is_resumable(self) -> bool:
        """Whether Practice at home resumes this set. It skips puzzles and a drill's misses."""
        if self._fixed_questions:
            return False
        request = self.request
        skills = {request.stop.skill} if request.stop else set(request.skills)
        return skills != {Puzzle.skill}

    @property
    def left_at(self) -> str:
        """Where the set would go on from. Empty if it is over, or if the settings have changed."""
        if not self.has_more or super().is_finished or self._source.has_scope_changed:
            return ""
        return f"question {len(self.responses) + 1} of {self.count}"

    def answer(self, text: str) -> None:
        task = self.task
        if self._feedback:
            if text == feedback.SHOW_WAYS.key and isinstance(task, CrossOffTask):
                self._review(brief=False)
        elif self._lesson:
            self._pass_to_lesson(partial(self._lesson.answer, text))
        elif isinstance(task, CrossOffTask):
            self._answer_roll(task, text)
        else:
            self._answer_total(task, text)

    def _answer_roll(self, task: CrossOffTask, text: str) -> None:
        """Mark the numbers in the text, and hand the roll in."""
        # An answer with no number in the part of the board that was asked about is usually
        # refused. A pipe has only one line for each question, so there it is ignored.
        is_ignored = self._is_piped and task.is_all_outside_the_window(text)
        if not is_ignored:
            super().mark(text)
        self._finish(Outcome.ANSWERED)

    def _answer_total(self, task: TotalTask, text: str) -> None:
        """Any answer ends a first try. A second try goes on until the answer is right."""
        is_right = task.check(text)
        if is_right or not isinstance(task, SecondTry):
            self._finish(Outcome.ANSWERED)
        elif task.is_shown:
            self.say("Look again, and copy it.", Tone.HINT)
        else:
            task.show_answer()
            self.moves += 1

    def mark(self, text: str) -> list[int]:
        """Mark some numbers. A second look ends by itself once nothing is missing."""
        new_marks = super().mark(text)
        if isinstance(self.task, SecondLook) and not self.task.judged.missed:
            self._finish(Outcome.ANSWERED)
            return []
        return new_marks

    def hint(self) -> None:
        if self._lesson:
            self._pass_to_lesson(self._lesson.hint)
        elif isinstance(self.task, SecondTry):
            self.say(self.task.shown_hint.text or "Type your answer again.", Tone.HINT)
        else:
            self.tell(self.task.hint())
            if self.task.hint_level == WORKED:
                self._note_giving_up()

    def _note_giving_up(self) -> None:
        """Log a target puzzle as given up, if it has had a hint and no answer.

        So seeing its answer, or leaving after a hint, costs what skipping it would. This is saved
        before the answer shows, so that closing the window does not get around it.
        """
        task = self.task
        is_open = not (self._is_answered or self._has_given_up)
        if is_open and isinstance(task.question, Target) and task.hint_level:
            self._has_given_up = True
            # Its time is counted with the answer, if one follows.
            response = task.response(Outcome.LEFT)
            self._save(replace(response, seconds=0.0, doubtful_seconds=0.0))

    def skip(self) -> None:
        """Skip the lesson or the question. In a second try, show the answer first."""
        is_total_answered = self._is_answered and isinstance(self.task, TotalTask)
        if self._lesson and is_total_answered and not self._is_piped:
            # This lesson took the place of the second try, so the solution is still to be shown.
            self._lesson.skip()
            self._lesson = None
            self._show_solution()
        elif self._lesson:
            self._pass_to_lesson(self._lesson.skip)
        elif not isinstance(self.task, SecondTry):
            self._finish(Outcome.SKIPPED)
        elif self.task.is_shown:
            self.go_on()
        else:
            self.task.show_answer()
            self.moves += 1

    def _pass_to_lesson(self, call: Callable[[], None]) -> None:
        """Make a call on the lesson. If that ends the lesson, the question's time starts afresh."""
        assert self._lesson is not None
        moves_before = self._lesson.moves
        call()
        self.tell(self._lesson.take_notes())
        self.moves += self._lesson.moves - moves_before
        if self._lesson.prompt.ask is Ask.OVER:
            self._lesson = None
            self.task.watch = Stopwatch(self.household.clock)
            self.rolls += 1
            if self._is_answered:
                self.go_on()

    def go_on(self) -> None:
        if self._lesson:
            self._pass_to_lesson(self._lesson.go_on)
        elif self._repair_lesson:
            self._start_repair()
        else:
            self._ask_next_or_end()

    def _ask_next_or_end(self) -> None:
        if self.has_more:
            self._ask_next()
        else:
            self._end()

    def leave(self) -> None:
        """End the set early, saving any marks that were not yet handed in."""
        is_being_marked = isinstance(self.task, CrossOffTask) and self.task.numbers
        if is_being_marked and not self._is_answered:
            self._save(self.task.response(Outcome.LEFT))
        self._note_giving_up()
        self._end()

    def _end(self) -> None:
        self._has_run_its_course = not self.has_more
        if self.responses:
            save_earned(self.household, self.learner)
        self._feedback = Prompt(ask=Ask.OVER, line=self.farewell)

    def _ask_next(self) -> None:
        """Set up the next question, and any lesson that must come before it."""
        household = self.household
        self._source.begin_question()
        turn = None if self._fixed_questions else self._next_turn()
        answered = len(self.responses)
        question = self._question_for(turn) if turn else self._fixed_questions[answered]
        if isinstance(question, CrossOff):
            self.task = CrossOffTask(question, household.clock)
        else:
            self.task = task_for(household, self.learner, question)
        self._feedback = None
        self._is_answered = False
        self._has_given_up = False
        if turn:
            plan = turn.laws.plan
            self._lesson = lesson_before(
                household, self.learner, plan, question, self._round_to_log
            )
        if not self._lesson:
            self.rolls += 1
        self.moves += 1

    def _next_turn(self) -> Turn | None:
        """Return the round that the next question belongs to, with the rules for choosing it."""
        today = self.household.clock.today()
        return turn_of_set(self._source.plan(today))

    def _question_for(self, turn: Turn) -> Question:
        """Choose a question. A learner who keeps skipping or guessing is asked, once, to try."""
        is_not_trying = self.responses and self._source.mastery.efforts.needs_a_word
        if is_not_trying and not self._has_asked_to_try:
            self._has_asked_to_try = True
            self.say("No need to hurry or skip. Just have a try.", Tone.HINT)
        return self._source.question_for(turn)

    @property
    def _round_to_log(self) -> Round:
        return Round.EXTRA

    def _response(self, outcome: Outcome) -> Response:
        """Return the response to the question in hand.

        For a miss, the time when the clock was paused is added as doubtful. The learner could think
        while the question was read out, so a quick miss after that was not a guess.
        """
        response = self.task.response(outcome)
        if response.correct:
            return response
        paused_seconds = self.task.watch.all_seconds - response.seconds
        return replace(response, doubtful_seconds=max(response.doubtful_seconds, paused_seconds))

    def _save(self, response: Response) -> None:
        """Learn from a response and store it. Say so if it finishes the learner's assignment."""
        attempt = self.household.stamped(self.learner, self.sitting, "practice", response)
        attempt = self._learn(replace(attempt, round=self._round_to_log))
        self.household.store.answers.record(attempt)
        was_the_last = self.task_count.count(response)
        assignment = self.task_count.finished
        if was_the_last and assignment:
            self.say(TaskStands(assignment, left=0).words, Tone.GOOD)

    def _learn(self, attempt: Attempt) -> Attempt:
        """Learn from an attempt, and return it as it is to be stored."""
        self._source.learn(attempt)
        return attempt

    def _finish(self, outcome: Outcome) -> None:
        """End the try in hand. Only a first try is scored and saved."""
        is_first_try = not self._is_answered
        self._is_answered = True
        if is_first_try:
            response = self._response(outcome)
            self.responses.append(response)
            self._save(response)
            self._notice_a_habit()
        may_try_again = is_first_try and not self._is_piped
        if isinstance(self.task, TotalTask):
            self._after_total(self.task, may_try_again=may_try_again)
        else:
            was_handed_in = outcome is Outcome.ANSWERED
            self._after_roll(self.task, may_try_again=may_try_again and was_handed_in)

    def _after_total(self, task: TotalTask, *, may_try_again: bool) -> None:
        """Give a miss a second try if allowed, and otherwise show the solution."""
        if may_try_again and self._repair_lesson:
            self._start_repair()  # The lesson takes the place of the second try.
        elif may_try_again and not task.correct:
            self.task = SecondTry(task, self.household.clock)
            self.moves += 1
        else:
            self._show_solution()

    def _after_roll(self, task: CrossOffTask, *, may_try_again: bool) -> None:
        """Give a second look for missed numbers, if allowed, and otherwise review the roll."""
        judged = task.judged
        if may_try_again and judged.missed:
            self.tell(false_notes(task.question, judged))
            self.task = SecondLook(task.question, judged, self.household.clock)
            self.moves += 1
            return
        first_try = self.responses[-1]
        assert isinstance(first_try.question, CrossOff)
        self.tell(ways_in_words(first_try.question, first_try.judged))
        has_few_dice = len(task.question.dice) < 3
        self._review(brief=has_few_dice and not judged.missed)

    def _show_solution(self) -> None:
        assert isinstance(self.task, TotalTask)
        self._feedback, notes = feedback.solution(self.task, self.responses)
        self.tell(notes)

    def _notice_a_habit(self) -> None:
        """If the last answer fits one of the learner's habits, prepare to repair that habit."""
        response = self.responses[-1]
        if response.unaided:
            return
        relapse = relapse_in(response, self.household.mastery(self.learner))
        if relapse:
            self._repair_lesson = relapse.lesson(self.household, self.learner)
            if isinstance(self.task, TotalTask):
                self.task.habit = relapse.habit.kind

    def _start_repair(self) -> None:
        self._lesson = self._repair_lesson
        self._repair_lesson = None
        self._feedback = None
        self.task.watch = Stopwatch(self.household.clock)
        self.moves += 1

    def _review(self, *, brief: bool) -> None:
        """Show how the roll went. A brief review offers the ways, and does not lay them out."""
        spotted = self.task.judged.found if isinstance(self.task, SecondLook) else ()
        self._feedback, notes = feedback.review(self.responses[-1], spotted, brief=brief)
        self.tell(notes)

"""A set of practice questions, each chosen after the answer to the one before."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from exercises.dice import DiceSet
from exercises.hints import WORKED
from exercises.path import Stop, stops_for
from exercises.puzzles.base import Puzzle
from exercises.puzzles.target import Target
from exercises.questions import CrossOff, Question
from exercises.skills import SKILLS
from tutor.activities.core.activity import Activity, Corner
from tutor.activities.core.note import Tone
from tutor.activities.core.prompt import Ask, Prompt
from tutor.activities.practice import feedback
from tutor.activities.practice.gains import Before
from tutor.activities.practice.praise import TaskStands
from tutor.activities.practice.summary import Summary
from tutor.activities.practice.task_count import TaskCount
from tutor.activities.practice.teaching import lesson_before, relapse_in
from tutor.activities.tasks.cross_off import CrossOffTask, false_notes, ways_in_words
from tutor.activities.tasks.lesson import Lesson
from tutor.activities.tasks.put_right import SecondLook, SecondTry
from tutor.activities.tasks.total import TotalTask, task_for
from tutor.household.assignment import focus_for
from tutor.household.earned import keep_earned
from tutor.household.household import Household
from tutor.learner.attempt import Attempt, Outcome, Response, Round
from tutor.learner.model import snapshot
from tutor.learner.model.mastery import Mastery, went_well
from tutor.learner.names import Learner
from tutor.learner.selection.chooser import Chooser
from tutor.learner.selection.focus import Focus
from tutor.learner.selection.rounds import Turn, turn_of_set
from tutor.timing.stopwatch import Stopwatch

_SET_SIZE = 10
_BEGINNERS_SET_SIZE = 5
_PUZZLES = frozenset({"puzzle"})
_FIRST_SKILLS = ("add", "subtract", "black-sum")


class Request(NamedTuple):
    """What a set was asked to be, so that another like it can be."""

    skills: tuple[str, ...] = ()
    size: int | None = None
    tables: tuple[int, ...] = ()
    stop: Stop | None = None
    level: int = 0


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
        self._given = tuple(questions)
        self._one_line = household.is_piped
        self.learners = [learner]
        self.request = Request(tuple(skills), count, tuple(tables), stop, level)
        mastery = household.mastery(learner)
        # A seeded set chooses by a twin of the mastery, which is never told how long answers take.
        self._choosing_by = snapshot.copy(mastery) if household.seeded else mastery
        self.task_count = TaskCount(household, learner)
        self._before = Before.of(mastery, household.clock.today().toordinal())
        self._rng = household.new_rng()
        self._wanted = self._asked_under = self._what_to_ask()
        self._chooser = Chooser(self._choosing_by, self._rng, *self._wanted)
        usual_size = _SET_SIZE if mastery.subtracts else _BEGINNERS_SET_SIZE
        self.count = len(questions) or count or usual_size
        self.responses: list[Response] = []
        self._feedback: Prompt | None = None
        self._lesson: Lesson | None = None
        self._repair: Lesson | None = None
        """A lesson against a habit that the last answer showed, which follows its verdict."""
        self._has_run_its_course = False
        self._has_had_a_word = False
        self._is_answered = False
        """Whether the question has had its first try."""
        self._has_given_up = False
        self._ask_next_or_end()

    def _what_to_ask(self) -> tuple[Focus, DiceSet]:
        """As the settings and the assignment now stand."""
        learner = self.household.store.learner(self.learner.id)
        skills, _, tables, stop, level = self.request
        if skills or tables or stop:
            focus = Focus.of(learner.settings, skills, tables, stop)
        else:
            task = self.task_count.in_hand.to_practice(self.household.clock.today())
            focus = focus_for(learner, task)
        if self._one_line and not self._has_puzzles_on_a_pipe:
            focus = focus.without(Puzzle.skill)
        return replace(focus, level=level), self.household.dice

    def _follow_settings(self) -> None:
        wanted = self._what_to_ask()
        if wanted != self._wanted:
            self._wanted = wanted
            self._chooser = Chooser(self._choosing_by, self._rng, *wanted)

    @property
    def _focus(self) -> Focus:
        return self._wanted[0]

    @property
    def title(self) -> str:
        if self._lesson:
            return self._lesson.title
        if self.prompt.ask is Ask.OVER:
            return "Practice"
        if self.prompt.is_a_break:
            return self._name
        question = self.responses[-1].question if self._is_putting_right else self.task.question
        if isinstance(question, Puzzle):
            return f"Puzzle · {question.level}"
        stops = [] if self._focus.skills else stops_for(question)
        about = stops[0] if len(stops) == 1 else SKILLS[question.skill]
        if self.task_count.asks(question):
            return f"Task · {about.title} · {self.task_count.left} to go"
        return f"{self._name} · {about.title}"

    @property
    def _name(self) -> str:
        return "Practice"

    @property
    def corner(self) -> Corner:
        return Corner(f"{self.learner.name:.20}", list(map(went_well, self.responses)), self.count)

    @property
    def help_page(self) -> str:
        if self.prompt.in_lesson:
            return "help/lessons"
        if self.task.question.skill in _PUZZLES:
            return "help/puzzles"
        if isinstance(self.task, CrossOffTask):
            return "help/cross-offs"
        return "help/first-totals" if self.task.question.skill in _FIRST_SKILLS else "help/totals"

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
        return len(self.responses) + 1

    @property
    def _is_putting_right(self) -> bool:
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
    def can_be_gone_on_with(self) -> bool:
        """From home's Practice. Puzzles and a drill's misses are not what that promises."""
        skills = {self.request.stop.skill} if self.request.stop else set(self.request.skills)
        return not (self._given or skills == _PUZZLES)

    @property
    def left_at(self) -> str:
        """Empty too if it would now ask other things."""
        if not self.has_more or super().is_finished or self._what_to_ask() != self._asked_under:
            return ""
        return f"question {len(self.responses) + 1} of {self.count}"

    def answer(self, text: str) -> None:
        task = self.task
        if self._feedback:
            if text == feedback.SHOW_WAYS.key and isinstance(task, CrossOffTask):
                self._review(brief=False)
        elif self._lesson:
            self._teach(partial(self._lesson.answer, text))
        elif isinstance(task, CrossOffTask):
            if not (self._one_line and task.is_all_outside_the_window(text)):
                super().mark(text)
            self._finish(Outcome.ANSWERED)
        elif task.check(text) or not isinstance(task, SecondTry):
            self._finish(Outcome.ANSWERED)
        elif task.is_shown:
            self.say("Look again, and copy it.", Tone.HINT)
        else:
            task.show_answer()
            self.moves += 1

    def mark(self, text: str) -> list[int]:
        new = super().mark(text)
        if isinstance(self.task, SecondLook) and not self.task.judged.missed:
            self._finish(Outcome.ANSWERED)
            return []
        return new

    def hint(self) -> None:
        if self._lesson:
            self._teach(self._lesson.hint)
        elif isinstance(self.task, SecondTry):
            self.say(self.task.shown_hint.text or "Type your answer again.", Tone.HINT)
        else:
            self.tell(self.task.hint())
            if self.task.hint_level == WORKED:
                self._note_giving_up()

    def _note_giving_up(self) -> None:
        """Seeing a target's answer, or leaving it after a hint, costs what skipping it would.

        It is saved before the answer shows, so that closing the window does not get around it.
        """
        task = self.task
        is_open = not (self._is_answered or self._has_given_up)
        if is_open and isinstance(task.question, Target) and task.hint_level:
            self._has_given_up = True
            # Its time is counted with the answer, if one follows.
            self._save(replace(task.response(Outcome.LEFT), seconds=0.0, doubtful_seconds=0.0))

    def skip(self) -> None:
        is_second_try = self._is_answered and isinstance(self.task, TotalTask)
        if self._lesson and is_second_try and not self._one_line:
            self._lesson.skip()
            self._lesson = None
            self._show_solution()
        elif self._lesson:
            self._teach(self._lesson.skip)
        elif not isinstance(self.task, SecondTry):
            self._finish(Outcome.SKIPPED)
        elif self.task.is_shown:
            self.go_on()
        else:
            self.task.show_answer()
            self.moves += 1

    def _teach(self, step: Callable[[], None]) -> None:
        """Pass a call on to the lesson. When that ends, the next question's time begins."""
        assert self._lesson is not None
        before = self._lesson.moves
        step()
        self.tell(self._lesson.take_notes())
        self.moves += self._lesson.moves - before
        if self._lesson.prompt.ask is Ask.OVER:
            self._lesson = None
            self.task.watch = Stopwatch(self.household.clock)
            self.rolls += 1
            if self._is_answered:
                self.go_on()

    def go_on(self) -> None:
        if self._lesson:
            self._teach(self._lesson.go_on)
        elif self._repair:
            self._start_repair()
        else:
            self._ask_next_or_end()

    def _ask_next_or_end(self) -> None:
        if self.has_more:
            self._ask_next()
        else:
            self._end()

    def leave(self) -> None:
        is_being_marked = isinstance(self.task, CrossOffTask) and self.task.numbers
        if is_being_marked and not self._is_answered:
            self._save(self.task.response(Outcome.LEFT))
        self._note_giving_up()
        self._end()

    def _end(self) -> None:
        self._has_run_its_course = not self.has_more
        if self.responses:
            keep_earned(self.household, self.learner)
        self._feedback = Prompt(ask=Ask.OVER, line=self.farewell)

    def _ask_next(self) -> None:
        household = self.household
        clock = self.household.clock
        self._follow_settings()
        self._asked_under = self._wanted
        turn = None if self._given else self._next_turn()
        question = self._question_for(turn) if turn else self._given[len(self.responses)]
        if isinstance(question, CrossOff):
            self.task = CrossOffTask(question, clock)
        else:
            self.task = task_for(household, self.learner, question)
        self._feedback = None
        self._is_answered = self._has_given_up = False
        if turn:
            plan = turn.laws.plan
            self._lesson = lesson_before(
                household, self.learner, plan, question, self._round_to_log
            )
        self.rolls += not self._lesson
        self.moves += 1

    def _next_turn(self) -> Turn | None:
        return turn_of_set(self._chooser.plan(self.household.clock.today()))

    def _question_for(self, turn: Turn) -> Question:
        is_idle = self.responses and self._choosing_by.efforts.needs_a_word
        if is_idle and not self._has_had_a_word:
            self._has_had_a_word = True
            self.say("No need to hurry or skip. Just have a try.", Tone.HINT)
        return self._chooser.question_for(turn)

    @property
    def _round_to_log(self) -> Round:
        return Round.EXTRA

    def _response(self, outcome: Outcome) -> Response:
        """A miss was not hasty if there was time to think while the question was read out."""
        response = self.task.response(outcome)
        if response.correct:
            return response
        uncounted = self.task.watch.all_seconds - response.seconds
        return replace(response, doubtful_seconds=max(response.doubtful_seconds, uncounted))

    def _save(self, response: Response) -> None:
        attempt = self.household.stamped(self.learner, self.sitting, "practice", response)
        attempt = self._learn(replace(attempt, round=self._round_to_log))
        self.household.store.answers.record(attempt)
        if self.task_count.count(response) and (task := self.task_count.finished):
            self.say(TaskStands(task, 0).words, Tone.GOOD)

    def _learn(self, attempt: Attempt) -> Attempt:
        """Returns the attempt as it is to be stored."""
        self.household.mastery(self.learner).learn(attempt)
        if self.household.seeded:
            untimed = replace(attempt.response, seconds=0.0, doubtful_seconds=0.0)
            self._choosing_by.learn(replace(attempt, response=untimed))
        return attempt

    @property
    def _masteries(self) -> set[Mastery]:
        return {self.household.mastery(self.learner), self._choosing_by}

    def _finish(self, outcome: Outcome) -> None:
        task = self.task
        clock = self.household.clock
        is_first_try = not self._is_answered
        self._is_answered = True
        if is_first_try:
            self.responses.append(self._response(outcome))
            self._save(self.responses[-1])
            self._notice_a_habit()
        goes_again = is_first_try and not self._one_line
        if isinstance(task, TotalTask):
            if goes_again and self._repair:
                self._start_repair()  # It stands for the second try.
            elif goes_again and not task.correct:
                self.task = SecondTry(task, clock)
                self.moves += 1
            else:
                self._show_solution()
        elif goes_again and task.judged.missed and outcome is Outcome.ANSWERED:
            self.tell(false_notes(task.question, task.judged))
            self.task = SecondLook(task.question, task.judged, clock)
            self.moves += 1
        else:
            first = self.responses[-1]
            assert isinstance(first.question, CrossOff)
            self.tell(ways_in_words(first.question, first.judged))
            self._review(brief=len(task.question.dice) < 3 and not task.judged.missed)

    def _show_solution(self) -> None:
        assert isinstance(self.task, TotalTask)
        self._feedback, notes = feedback.solution(self.task, self.responses)
        self.tell(notes)

    def _notice_a_habit(self) -> None:
        last = self.responses[-1]
        mastery = self.household.mastery(self.learner)
        if relapse := None if last.unaided else relapse_in(last, mastery):
            self._repair = relapse.lesson(self.household, self.learner)
            if isinstance(self.task, TotalTask):
                self.task.habit = relapse.habit.kind

    def _start_repair(self) -> None:
        self._lesson = self._repair
        self._repair = None
        self._feedback = None
        self.task.watch = Stopwatch(self.household.clock)
        self.moves += 1

    def _review(self, *, brief: bool) -> None:
        spotted = self.task.judged.found if isinstance(self.task, SecondLook) else ()
        self._feedback, notes = feedback.review(self.responses[-1], spotted, brief=brief)
        self.tell(notes)

"""A set of practice questions, each chosen after the answer to the one before."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from itertools import takewhile

from exercises import wording
from exercises.questions import CrossOff, Question
from exercises.skills import SKILLS
from exercises.thirteen_up.review import lay_out, standings
from tutor.activities.core.activity import Activity
from tutor.activities.core.prompt import Ask, Choice, Prompt, Tone
from tutor.activities.practice.summary import SetSummary, summarize
from tutor.activities.tasks.cross_off import CrossOffTask, false_notes, verdict, ways_in_words
from tutor.activities.tasks.lesson import Lesson, is_due
from tutor.activities.tasks.total import TotalTask
from tutor.family.clock import Stopwatch
from tutor.family.goal import todays_goal
from tutor.family.household import Household
from tutor.learner.attempt import Outcome, Response
from tutor.learner.mastery import tally_key
from tutor.learner.names import Learner
from tutor.learner.preferences import Preferences
from tutor.learner.selection import Chooser

_CHEERS = ("Yes!", "Right!", "You got it!", "Nice work!", "That's it!")
_SHOW_WAYS = Choice("w", "show the ways")


class Practice(Activity):
    """A set of questions for one learner, with any lessons that they need."""

    task: CrossOffTask | TotalTask

    def __init__(
        self,
        household: Household,
        learner: Learner,
        skills: Sequence[str] = (),
        count: int | None = None,
        questions: Sequence[Question] = (),
    ) -> None:
        """With `questions`, the set is just those, such as a drill's misses."""
        super().__init__(household)
        self._given = tuple(questions)
        self.learner, self.skills = learner, tuple(dict.fromkeys(skills))
        self._mastery = mastery = household.mastery(learner)
        self.asked_count = count
        self.count = len(questions) or count or mastery.set_size
        self.responses: list[Response] = []
        preferences = Preferences.of(household.store.learner(learner.id).settings)
        self._chooser = Chooser(
            mastery,
            household.new_rng(),
            self.skills,
            not household.seeded,
            household.dice,
            preferences,
        )
        self._open_before = list(mastery.open_skills)
        self._mastered_before = {fact for fact, tally in mastery.facts.items() if tally.mastered}
        self._feedback: Prompt | None = None
        self._lesson: Lesson | None = None
        self._ask_next()

    @property
    def title(self) -> str:
        if self._lesson:
            return self._lesson.title
        over = self.prompt.ask is Ask.OVER
        return "Practice" if over else f"Practice · {SKILLS[self.task.question.skill].title}"

    @property
    def help_page(self) -> str:
        return "help/cross-offs" if isinstance(self.task, CrossOffTask) else "help/totals"

    @property
    def prompt(self) -> Prompt:
        if self._feedback:
            return self._feedback
        if self._lesson:
            return self._lesson.prompt
        prompt = self.task.prompt()
        return replace(prompt, line=f"Question {len(self.responses) + 1}: {prompt.line}")

    @property
    def summary(self) -> SetSummary:
        summary = summarize(self.responses, self._mastery, self._open_before, self._mastered_before)
        return replace(summary, goal=todays_goal(self.household, self.learner))

    @property
    def farewell(self) -> str:
        return "\n".join(self.summary.lines) or "See you next time!"

    @property
    def left_at(self) -> str:
        done = len(self.responses)
        return f"question {done + 1} of {self.count}" if done < self.count else ""

    def answer(self, text: str) -> None:
        if self._feedback:
            if text == _SHOW_WAYS.key and isinstance(self.task, CrossOffTask):
                self._feedback = self._review(self.task, brief=False)
        elif self._lesson:
            self._teach(partial(self._lesson.answer, text))
        elif isinstance(self.task, CrossOffTask):
            self.mark(text)
            self._finish(Outcome.ANSWERED)
        else:
            self.task.check(text)
            self._finish(Outcome.ANSWERED)

    def hint(self) -> None:
        if self._lesson:
            self._teach(self._lesson.hint)
        else:
            self.tell(self.task.hint())

    def skip(self) -> None:
        if self._lesson:
            self._teach(self._lesson.skip)
        else:
            self._finish(Outcome.SKIPPED)

    def _teach(self, step: Callable[[], None]) -> None:
        """Pass a call on to the lesson. When that ends, its question's time begins."""
        assert self._lesson is not None
        before = self._lesson.moves
        step()
        self.tell(self._lesson.take_notes())
        self.moves += self._lesson.moves - before
        if self._lesson.prompt.ask is Ask.OVER:
            self._lesson, self.task.watch = None, Stopwatch(self.household.clock)
            self.rolls += 1

    def go_on(self) -> None:
        if self._lesson:
            self._teach(self._lesson.go_on)
        elif len(self.responses) < self.count:
            self._ask_next()
        else:
            self._feedback = Prompt(ask=Ask.OVER, line=self.farewell)

    def leave(self) -> None:
        if not self._feedback and isinstance(self.task, CrossOffTask) and self.task.numbers:
            self._record(self.task.response(Outcome.LEFT))
        self._feedback = Prompt(ask=Ask.OVER, line=self.farewell)

    def _ask_next(self) -> None:
        clock = self.household.clock
        place = len(self.responses)
        question = (
            self._given[place]
            if self._given
            else self._chooser.next(place, self.count, clock.today())
        )
        if isinstance(question, CrossOff):
            self.task = CrossOffTask(question, clock)
        else:
            self.task = TotalTask(question, clock)
        self._feedback = None
        key = tally_key(question)
        if not self._given and is_due(self.household, self.learner, key, chosen=bool(self.skills)):
            self._lesson = Lesson(self.household, self.learner, key)
        else:
            self.rolls += 1
        self.moves += 1

    def _record(self, response: Response) -> None:
        attempt = self.household.attempt(self.learner, self.sitting, "practice", response)
        self.household.store.record(attempt)

    def _finish(self, outcome: Outcome) -> None:
        response = self.task.response(outcome)
        self.responses.append(response)
        self._record(response)
        if isinstance(self.task, CrossOffTask):
            self.tell(ways_in_words(self.task.question, self.task.judged))
            brief = not self._mastery.subtracts and outcome is Outcome.ANSWERED
            self._feedback = self._review(self.task, brief=brief)
        else:
            self._feedback = self._solution(self.task, outcome)

    def _review(self, task: CrossOffTask, *, brief: bool) -> Prompt:
        question, judged = task.question, task.judged
        headline = verdict(question, judged, self.responses[-1].correct)
        self.tell([replace(headline, drawn=True), *false_notes(question, judged)])
        return Prompt(
            ask=Ask.READ,
            text=headline.text,
            tone=headline.tone,
            enter="next",
            choices=(_SHOW_WAYS,) if brief else (),
            dice=question.dice,
            top=question.top,
            cells=standings(question, judged),
            ways=() if brief else tuple(lay_out(question, judged)),
        )

    def _solution(self, task: TotalTask, outcome: Outcome) -> Prompt:
        solved = wording.answer(task.question)
        if task.correct:
            cheer = _CHEERS[len(self.responses) % len(_CHEERS)]
            run = len(list(takewhile(lambda it: it.unaided, reversed(self.responses))))
            self.say(f"{cheer} {run} in a row!" if run and run % 5 == 0 else cheer, Tone.GOOD)
        else:
            if outcome is Outcome.SKIPPED:
                self.say("That's OK. Here is a way to do it.")
            else:
                self.tell([task.slip()])
            self.tell(task.show_working())
            if solved not in task.shown_hint.steps:
                self.say(f"So {solved}.", drawn=True)
        return replace(
            task.prompt(),
            ask=Ask.CHEER if task.correct else Ask.READ,
            line="",
            tone=Tone.GOOD if task.correct else Tone.PLAIN,
            arithmetic=solved,
            tip="",
            enter="" if task.correct else "next",
            can_hint=False,
            can_skip=False,
        )

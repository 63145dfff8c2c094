"""The title and the help page that go with a question of practice."""

from exercises.path import stops_for
from exercises.puzzles.base import Puzzle
from exercises.questions import CrossOff, Question
from exercises.skills import SKILLS
from tutor.activities.practice.task_count import TaskCount
from tutor.learner.selection.focus import Focus

_FIRST_SKILLS = ("add", "subtract", "black-sum")


def title_for(question: Question, set_name: str, focus: Focus, task_count: TaskCount) -> str:
    """Name what is being practiced. A question of the assignment also says how many are left."""
    if isinstance(question, Puzzle):
        return f"Puzzle · {question.level}"
    subject = _subject(question, focus)
    if task_count.asks(question):
        return f"Task · {subject} · {task_count.left} to go"
    return f"{set_name} · {subject}"


def _subject(question: Question, focus: Focus) -> str:
    """Name the question's stop if it has just one. Name its skill if not, or if that was chosen."""
    if not focus.skills:
        stops = stops_for(question)
        if len(stops) == 1:
            return stops[0].title
    return SKILLS[question.skill].title


def help_page_for(question: Question) -> str:
    if question.skill == Puzzle.skill:
        return "help/puzzles"
    if isinstance(question, CrossOff):
        return "help/cross-offs"
    if question.skill in _FIRST_SKILLS:
        return "help/first-totals"
    return "help/totals"

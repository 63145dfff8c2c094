"""The daily goal."""

from tutor.household.goal import Goal
from tutor.ui.art.text import Block, Span, meter


def draw_goal(goal: Goal) -> Block:
    said = Span(f"  ✓ {goal.text}", "bold good") if goal.met else Span(f"  {goal.text}", "muted")
    bar = meter(goal.share, 20, "good")
    return [[Span("Today  ", "muted"), *bar, said]]

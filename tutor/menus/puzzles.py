"""Choosing a kind of puzzle."""

from functools import partial

from tutor.activities.practice.puzzles import PuzzleRequest, has_tried_todays, start
from tutor.menus.asking import menu
from tutor.menus.illustrations import Logo
from tutor.menus.practice import answering
from tutor.menus.steps import Choose, Dialog, Option, Place
from tutor.menus.visit import Visit

_KINDS = {
    "make": ("Make it", "add and take away to a number"),
    "cannot": ("Odd one out", "which can't be made?"),
    "hidden": ("Face down", "what does the hidden die show?"),
    "reroll": ("Roll again?", "pick the best chance"),
}


def solving(visit: Visit, request: PuzzleRequest) -> Dialog[None]:
    return answering(visit, start(visit.household, visit.learner, request))


def all_puzzles(visit: Visit) -> Dialog[None]:
    household = visit.household

    def option(label: str, detail: str, request: PuzzleRequest) -> Option:
        return Option(label, partial(solving, visit, request), detail)

    def build() -> Choose:
        rating = household.mastery(visit.learner).rating
        is_done = has_tried_todays(household, visit.learner)
        options = [
            option("Today's", "done" if is_done else "new each day", PuzzleRequest(daily=True)),
            option("A mix", "five that suit you", PuzzleRequest()),
            option(
                "Targets", f"with brackets. Your rating is {rating.points}", PuzzleRequest("target")
            ),
            *(option(*words, PuzzleRequest(kind)) for kind, words in _KINDS.items()),
        ]
        return Choose(
            "Which puzzle?",
            options,
            title="Puzzles",
            help_page="help/puzzles",
            picture=lambda _: Logo(),
        )

    return menu(build, Place("A mix" * has_tried_todays(household, visit.learner)))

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
        about_todays = "done" if is_done else "new each day"
        about_targets = f"with brackets. Your rating is {rating.points}"
        options = [
            option("Today's", about_todays, PuzzleRequest(daily=True)),
            option("A mix", "five that suit you", PuzzleRequest()),
            option("Targets", about_targets, PuzzleRequest("target")),
        ]
        for kind, (label, detail) in _KINDS.items():
            options.append(option(label, detail, PuzzleRequest(kind)))
        return Choose(
            "Which puzzle?",
            options,
            title="Puzzles",
            help_page="help/puzzles",
            picture=lambda _: Logo(),
        )

    place = Place()
    if has_tried_todays(household, visit.learner):
        place.label = "A mix"
    return menu(build, place)

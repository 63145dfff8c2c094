"""A learner's settings, and the family's dice."""

from collections.abc import Sequence
from functools import partial

from tutor.household import dice
from tutor.household.settings import READ_ALOUD
from tutor.menus.asking import menu
from tutor.menus.forms import filling_in
from tutor.menus.pin import guarded
from tutor.menus.settings_pages import DRILL_PAGES, PAGES, SettingsPage
from tutor.menus.steps import Choose, Dialog, Form, Option, Type
from tutor.menus.visit import Visit


def all_settings(visit: Visit) -> Dialog[None]:
    def our_dice() -> Dialog[None]:
        return guarded(visit, menu(partial(_dice_page, visit)))

    def build() -> Choose:
        *for_grown_ups, look_and_sound = _options(visit, PAGES)
        options = [
            *for_grown_ups,
            Option("Drills", partial(drill_settings, visit), "time limits, clock and board"),
            look_and_sound,
            Option("Our dice", our_dice, "purple and white faces, for all"),
        ]
        question = f"Settings for {visit.learner.name}"
        return Choose(question, options, title="Settings", help_page="help/settings")

    return menu(build)


def drill_settings(visit: Visit) -> Dialog[None]:
    def build() -> Choose:
        question = f"Drill settings for {visit.learner.name}"
        return Choose(question, _options(visit, DRILL_PAGES), title="Settings · Drills")

    return guarded(visit, menu(build))


def _options(visit: Visit, pages: Sequence[SettingsPage]) -> list[Option]:
    def opened(page: SettingsPage) -> Dialog[None]:
        dialog = _changing(visit, page)
        return guarded(visit, dialog) if page.is_for_grown_ups else dialog

    return [Option(page.name, partial(opened, page), page.detail) for page in pages]


def _changing(visit: Visit, page: SettingsPage) -> Dialog[None]:
    def build() -> Form:
        store = visit.household.store
        fields = [setting.field(store, visit.learner) for setting in page.settings]
        return Form(fields, title=f"Settings · {page.name}")

    def changed(_: object) -> str:
        """If reading aloud is on but there is no voice, say how to get one."""
        is_silent = READ_ALOUD.of(visit.learner) and not visit.voice.exists
        return visit.voice.how_to_get if is_silent else ""

    yield from filling_in(visit, build, changed)


def _dice_page(visit: Visit) -> Choose:
    household = visit.household

    def change(kind: str) -> Dialog[None]:
        faces = yield Type(
            f"{dice.ASSUMED[kind]}: type every face.",
            "Put spaces between them. Leave it empty to go back to our guess.",
            partial(dice.read_faces, kind),
            text=dice.faces_text(household.dice, kind),
            enter="save",
        )
        if faces is not None:
            dice.set_faces(household.store, kind, faces)

    options = []
    for kind, name in dice.ASSUMED.items():
        faces_now = dice.faces_text(household.dice, kind)
        options.append(Option(name, partial(change, kind), faces_now))
    return Choose(
        "If your real dice have other faces, change them here.",
        options,
        title="Settings · Our dice",
        tip="New games, practice and the odds all follow.",
    )

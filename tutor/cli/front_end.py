"""Hand an activity to line mode or to the screens."""

import gc
import os
import sys
from contextlib import ExitStack, suppress
from typing import TYPE_CHECKING, Any

import click

from tutor.cli import interrupts
from tutor.cli.choosing import named_or_only_learner
from tutor.cli.context import Context

if TYPE_CHECKING:
    from tutor.activities.core.activity import Activity
    from tutor.activities.games.session import GameSession
    from tutor.household.household import Household
    from tutor.learner.names import Learner
    from tutor.menus.visit import Opening
    from tutor.ui.app import DiceTutor


def wants_lines(plain: bool) -> bool:
    """Whether to use line mode: when asked, or when the terminal cannot show the screens."""
    streams = (sys.stdin, sys.stdout, sys.stderr)
    is_a_terminal = all(stream and stream.isatty() for stream in streams)
    if plain or not is_a_terminal:
        return True
    is_dumb = os.environ.get("TERM") in ("dumb", "unknown")
    is_unicode = sys.stdout.encoding.lower().startswith("utf")
    return is_dumb or not is_unicode


def line_mode_learner(household: "Household", name: str | None) -> "Learner":
    """The learner who was named, or the only learner, or else the guest, with a warning."""
    if learner := named_or_only_learner(household, name):
        return learner
    how = "name a learner" if household.store.learners else 'run "dicetutor learners add NAME"'
    click.echo(f"Playing as the guest, so nothing is saved. To keep your progress, {how}.")
    return household.store.guest


def run_lines(activity: "Activity", learner: "Learner | None" = None) -> None:
    """Run an activity in line mode. With a `learner`, typing "menu" goes on to their menu."""
    wants_menu = _run_activity(activity, offers_menu=bool(learner))
    if wants_menu and learner:
        run_menu(activity.household, learner)


def run_game(session: "GameSession[Any]") -> None:
    """Run a game in line mode. On a terminal, offer its review if it is played to the end."""
    from tutor.menus.playing import offering_review

    run_lines(session)
    people = [seat.learner for seat in session.setup.seats if seat.is_person]
    if people and session.game.over and not session.household.is_piped:
        run_menu(session.household, people[0], lambda visit: offering_review(visit, session))


def run_day(household: "Household", learner: "Learner") -> None:
    """Run what is left of today's rounds, and then the day's game, except on a pipe."""
    from tutor.activities.practice.day import Day
    from tutor.activities.practice.round_names import heading
    from tutor.activities.practice.today import Today
    from tutor.menus.day import game_round

    day = Day(household, learner)
    wants_menu = _run_activity(day, offers_menu=True)
    if wants_menu:
        run_menu(household, learner)
        return
    if household.is_piped or not day.is_finished:
        return
    if not Today(day.summary.overview).has_played:
        click.echo(heading(None))
        run_menu(household, learner, game_round)


def _run_activity(activity: "Activity", *, offers_menu: bool, is_in_menu: bool = False) -> bool:
    """Run an activity in line mode. Returns whether the learner asked for the menu."""
    import io

    from tutor.plain.lines import LineMode

    gc.enable()
    lines = LineMode(
        activity,
        sys.stdin or io.StringIO(),
        sys.stdout,
        offers_menu=offers_menu,
        is_in_menu=is_in_menu,
    )
    interrupts.respond_with(lines.interrupt)
    interrupts.around_suspension(
        lambda: lines.activity.interrupt(), lambda: lines.activity.resume()
    )
    activity.household.clock.watch_for_sleep()
    lines.run()
    if is_in_menu and lines.is_interrupted:
        # The interrupt has ended the activity, and should end the menu around it too.
        raise KeyboardInterrupt
    return lines.wants_menu


def run_menu(household: "Household", learner: "Learner", only: "Opening | None" = None) -> None:
    """Run the whole app in line mode, or `only` one dialog of it."""
    from tutor.activities.core.device import Device
    from tutor.menus.home import whole_app
    from tutor.menus.visit import Visit
    from tutor.plain.dialogs import LineMenus

    def run(activity: "Activity") -> None:
        _run_activity(activity, offers_menu=True, is_in_menu=True)
        interrupts.respond_with(interrupts.stop)

    gc.enable()
    interrupts.respond_with(interrupts.stop)
    with suppress(KeyboardInterrupt):
        visit = Visit(household, Device.LINES, learner)
        menus = LineMenus(visit, run)
        dialog = only(visit) if only else whole_app(visit)
        menus.run(dialog)


def run_screens(
    context: Context, household: "Household", learner: "Learner | None", opening: "Opening | None"
) -> None:
    """Run the screens on a household that is already open, starting with the `opening` dialog."""
    from tutor.ui.app import DiceTutor
    from tutor.voice.voices import SystemVoice

    app = DiceTutor(lambda: (household, learner), context.patience, opening, SystemVoice())
    launch(context, app)


def paint_first(
    context: Context,
    name: str | None = None,
    opening: "Opening | None" = None,
    seed: int | None = None,
) -> None:
    """Run the screens, and open the store after their first frame, since it is slow to import."""
    from tutor.ui.app import DiceTutor
    from tutor.voice.voices import SystemVoice

    with ExitStack() as cleanup:

        def arrive() -> "tuple[Household, Learner | None]":
            household = cleanup.enter_context(context.household(seed))
            learner = None if name is None else household.store.find(name)
            return household, learner

        app = DiceTutor(arrive, context.patience, opening, SystemVoice())
        launch(context, app)


def launch(context: Context, app: "DiceTutor") -> None:
    """Run the screens until they end. Meanwhile, an interrupt asks them to end."""
    interrupts.respond_with(app.end_soon)
    context.clock.watch_for_sleep()
    try:
        app.launch()
    finally:
        interrupts.respond_with(interrupts.stop)

"""Hand an activity to line mode or to the screens."""

import gc
import os
import sys
from contextlib import ExitStack, suppress
from typing import TYPE_CHECKING, Any

import click

from tutor.cli import interrupts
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
    return is_dumb or not sys.stdout.encoding.lower().startswith("utf")


def line_mode_learner(household: "Household", name: str | None) -> "Learner":
    if name is not None:
        return household.store.find(name)
    if learner := household.only_learner():
        return learner
    how = "name a learner" if household.store.learners else 'run "dicetutor learners add NAME"'
    click.echo(f"Playing as the guest, so nothing is saved. To keep your progress, {how}.")
    return household.store.guest


def run_lines(activity: "Activity", learner: "Learner | None" = None) -> None:
    """With a `learner`, typing menu goes on to theirs."""
    if _run_activity(activity, offers_menu=bool(learner)) and learner:
        run_menu(activity.household, learner)


def run_game(session: "GameSession[Any]") -> None:
    """On a terminal, a game that ends is followed by the offer of its review."""
    from tutor.menus.playing import offering_review

    run_lines(session)
    people = [seat.learner for seat in session.setup.seats if seat.is_person]
    if people and session.game.over and not session.household.is_piped:
        run_menu(session.household, people[0], lambda visit: offering_review(visit, session))


def run_day(household: "Household", learner: "Learner") -> None:
    """What is left of today's rounds. On a pipe it stops before the game."""
    from tutor.activities.practice.day import Day
    from tutor.activities.practice.round_names import heading
    from tutor.activities.practice.today import Today
    from tutor.menus.day import game_round

    day = Day(household, learner)
    if _run_activity(day, offers_menu=True):
        run_menu(household, learner)
    elif day.is_finished and not (household.is_piped or Today(day.summary.overview).has_played):
        click.echo(heading(None))
        run_menu(household, learner, game_round)


def _run_activity(activity: "Activity", *, offers_menu: bool, is_in_menu: bool = False) -> bool:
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
        raise KeyboardInterrupt
    return lines.wants_menu


def run_menu(household: "Household", learner: "Learner", only: "Opening | None" = None) -> None:
    """The whole app in line mode, or `only` one dialog of it."""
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
        LineMenus(visit, run).hold(only(visit) if only else whole_app(visit))


def run_screens(
    context: Context, household: "Household", learner: "Learner | None", opening: "Opening | None"
) -> None:
    from tutor.ui.app import DiceTutor
    from tutor.voice.voices import SystemVoice

    launch(
        context, DiceTutor(lambda: (household, learner), context.patience, opening, SystemVoice())
    )


def paint_first(
    context: Context,
    name: str | None = None,
    opening: "Opening | None" = None,
    seed: int | None = None,
) -> None:
    """The screens, with the store opened behind their first frame: it is slow to import."""
    from tutor.ui.app import DiceTutor
    from tutor.voice.voices import SystemVoice

    with ExitStack() as cleanup:

        def arrive() -> "tuple[Household, Learner | None]":
            household = cleanup.enter_context(context.household(seed))
            return household, None if name is None else household.store.find(name)

        launch(context, DiceTutor(arrive, context.patience, opening, SystemVoice()))


def launch(context: Context, app: "DiceTutor") -> None:
    interrupts.respond_with(app.end_soon)
    context.clock.watch_for_sleep()
    try:
        app.launch()
    finally:
        interrupts.respond_with(interrupts.stop)

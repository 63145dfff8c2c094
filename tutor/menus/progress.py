"""Progress: the week, its details, one day's questions, and what can be done from them."""

from collections.abc import Sequence
from datetime import date, timedelta
from functools import partial
from pathlib import Path

import content
from tutor.activities.core.device import Device
from tutor.household.sittings import Sitting, sittings_of
from tutor.learner.names import Learner
from tutor.menus.asking import SlowReading, menu
from tutor.menus.assigning import focusing
from tutor.menus.day import going_on
from tutor.menus.moving import moving
from tutor.menus.pin import guarded
from tutor.menus.practice import practicing
from tutor.menus.steps import Dialog, Option, Place, Saved, Show, SlowWork
from tutor.menus.visit import StartPlaying, Visit
from tutor.reports import words
from tutor.reports.advice import Act
from tutor.reports.files import save_worksheet
from tutor.reports.formats import save_report
from tutor.reports.outline import outline_of
from tutor.reports.parts import Section, Words
from tutor.reports.sections import questions_table, report_sections
from tutor.reports.summary import PeriodSummary, summarize
from tutor.reports.week import Week
from tutor.reports.week_page import week_sections
from tutor.store.log import Track

_PERIODS = {
    28: "last 4 weeks",
    7: "last 7 days",
    91: "last 3 months",
    365: "last year",
    0: "all time",
}
"""The name of each period, by its days, in the order that the button goes through them."""
_USUAL_DAYS = 28
_BUTTON_WORDS = {
    Device.KEYS: words.Buttons("press a.", "press e."),
    Device.TOUCH: words.Buttons("tap “do it”.", "tap “end focus”."),
    Device.LINES: words.Buttons("choose “do it”.", "choose “end focus”."),
}


class Period:
    """How far back a report looks. Its button goes on to the next."""

    def __init__(self, days: int = _USUAL_DAYS) -> None:
        self.days = days

    @property
    def name(self) -> str:
        return _PERIODS[self.days]

    def since(self, today: date) -> date | None:
        """The period's first day, or None for all time."""
        if not self.days:
            return None
        return today - timedelta(days=self.days - 1)

    @property
    def button(self) -> Option:
        return Option("period", self._next, key="p")

    def _next(self) -> None:
        periods = list(_PERIODS)
        next_place = periods.index(self.days) + 1
        self.days = periods[next_place % len(periods)]


def progress(visit: Visit, learner: Learner, days: int = _USUAL_DAYS) -> Dialog[None]:
    """Show a learner's week. Its details begin by looking back this many days."""
    household = visit.household
    store = household.store

    def read(track: Track) -> tuple[Week, list[Section]]:
        today = household.clock.today()
        outline = outline_of(store, store.learner(learner.id), today, track=track)
        week = Week(outline)
        return week, week_sections(week)

    def version() -> object:
        return store.record_version(learner), household.clock.today()

    reading = SlowReading(version, read)

    def build() -> Show:
        week, sections = reading.get()
        act = week.advice.act
        how_to_follow = Words(f"{act.words}: {_BUTTON_WORDS[visit.device].to_follow}", "quiet")
        buttons = [
            Option("details", partial(_details, visit, learner, days), key="d"),
            Option("do it", partial(_following_advice, visit, learner, act), key="a"),
            Option("save", partial(_saving, visit, learner, None), key="s"),
            Option("worksheet", partial(_worksheet, visit, learner), key="w"),
        ]
        if week.outline.has_focus:
            buttons.append(_end_focus_button(visit, learner))
        return Show(
            [*sections, Section("", [how_to_follow])],
            title=f"Progress · {week.outline.learner.name}",
            corner=week.span.name,
            help_page="help/progress",
            buttons=buttons,
        )

    return menu(build, prepare=reading.prepare)


def _details(visit: Visit, learner: Learner, days: int) -> Dialog[None]:
    household = visit.household
    store = visit.household.store
    period = Period(days)

    def read(track: Track) -> tuple[PeriodSummary, list[Section]]:
        today = household.clock.today()
        summary = summarize(store, store.learner(learner.id), today, period.since(today), track)
        return summary, report_sections(summary, _BUTTON_WORDS[visit.device])

    def version() -> object:
        return store.record_version(learner), household.clock.today(), period.days

    reading = SlowReading(version, read)

    def build() -> Show:
        summary, sections = reading.get()
        buttons = [
            Option(
                "do it", partial(_following_advice, visit, learner, summary.advice.act), key="a"
            ),
            period.button,
            Option("save", partial(_saving, visit, learner, summary.since), key="s"),
            Option("worksheet", partial(_worksheet, visit, learner), key="w"),
        ]
        if summary.has_focus:
            buttons.append(_end_focus_button(visit, learner))
        return Show(
            sections,
            title=f"Details · {summary.learner.name}",
            corner=period.name,
            help_page="help/progress",
            buttons=buttons,
            open_row=lambda day: partial(_one_day, visit, learner, day),
        )

    return menu(build, prepare=reading.prepare)


def _end_focus_button(visit: Visit, learner: Learner) -> Option:
    return Option("end focus", partial(_focus, visit, learner, tables=()), key="e")


def _focus(visit: Visit, learner: Learner, tables: tuple[int, ...]) -> Dialog[None]:
    return guarded(visit, focusing(visit.household, learner, tables))


def _following_advice(visit: Visit, learner: Learner, act: Act) -> Dialog[None]:
    """Do as the advice says."""
    from tutor.activities.drills import choices
    from tutor.activities.games import lobby, setup
    from tutor.menus.drills import drilling
    from tutor.menus.games import starting

    if act.is_focus:
        yield from _focus(visit, learner, act.tables)
        return
    if visit.is_guarded:
        # Leave the grown-ups' pages, and come back here as the learner.
        raise StartPlaying(learner, partial(_following_advice, learner=learner, act=act))
    if act.game:
        usual_setup = lobby.usual_setup(setup.GAMES[act.game], [learner])
        yield from starting(visit, usual_setup)
    elif act.is_sprint:
        request = choices.DrillRequest(["green"])
        challenge = choices.challenge_for(visit.household, learner, request)
        yield from drilling(visit, challenge)
    elif act.skills or act.tables:
        yield from practicing(visit, act.skills, tables=act.tables)
    else:
        yield from going_on(visit)


def _saving(visit: Visit, learner: Learner, since: date | None) -> Dialog[None]:
    household = visit.household
    store = household.store

    def save(track: Track) -> Path:
        summary = summarize(store, store.learner(learner.id), household.clock.today(), since, track)
        return save_report(summary, household.documents(), store.path)

    path = yield SlowWork("Saving…", save)
    yield Saved(path)


def _worksheet(visit: Visit, learner: Learner) -> Dialog[None]:
    from tutor.reports.worksheet import worksheets

    household = visit.household
    yield from visit.loading([learner])
    html = worksheets(household, [household.store.learner(learner.id)])
    path = save_worksheet(household.documents(), learner, html, household.store.path)
    yield Saved(path)


def _one_day(visit: Visit, learner: Learner, day: date) -> Dialog[None]:
    """Show every question of one day, with a tab for each sitting."""
    store = visit.household.store
    place = Place()

    def read(_: Track) -> list[Sitting]:
        left_out = store.answers.log(learner, day, day, left_out=True)
        return sittings_of(store.answers.log(learner, day, day), left_out)

    reading = SlowReading(partial(store.record_version, learner), read)

    def build() -> Show:
        sittings = reading.get()

        def move() -> Dialog[None]:
            shown = sittings[page.tabs.index(page.tab)]
            return guarded(visit, moving(visit.household, shown, learner))

        buttons = [Option("move this sitting", move, key="m")] if sittings else []
        page = Show(
            _sections_of(sittings),
            title=f"{words.day_name(day)} · {learner.name}",
            buttons=buttons,
            place=place,
        )
        return page

    return menu(build, place, reading.prepare)


def _sections_of(sittings: Sequence[Sitting]) -> list[Section]:
    if not sittings:
        return [Section("", [Words("There was no practice on this day.")])]
    sections = []
    for number, sitting in enumerate(sittings, 1):
        heading = f"Sitting {number} of {len(sittings)}: {_described(sitting)}"
        table = questions_table(sitting.attempts)
        tab = f"{number}. {_start_time(sitting)}"
        sections.append(Section(heading, [table], tab))
    return sections


def _described(sitting: Sitting) -> str:
    """Such as "Practice at 16:05". A game goes by its title."""
    activity = sitting.first.activity
    game = content.table("games").get(activity, {})
    title = game.get("title", activity.capitalize())
    description = f"{title} at {_start_time(sitting)}"
    if sitting.is_left_out:
        description += " (left out)"
    return description


def _start_time(sitting: Sitting) -> str:
    return f"{sitting.first.at.astimezone():%H:%M}"

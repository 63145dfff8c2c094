"""Progress: the report on screen, and the keys that save it or make a worksheet."""

from collections.abc import Callable
from datetime import date, timedelta
from functools import partial
from pathlib import Path

from tutor.activities.core.note import Note
from tutor.reports import calendar, words
from tutor.reports.advice import Act
from tutor.reports.files import save_worksheet
from tutor.reports.formats import save_report
from tutor.reports.summary import Summary, summarize
from tutor.ui.controls.moving import Scroller
from tutor.ui.controls.reader import BackgroundReader
from tutor.ui.drawing import report
from tutor.ui.drawing.box import draw_tabs
from tutor.ui.drawing.footer import Key
from tutor.ui.drawing.text import Block, Line, Span
from tutor.ui.frames.frame import Frame
from tutor.ui.host import Host
from tutor.ui.inputs import Press, Repeatable
from tutor.ui.routes import Route

_PERIODS = {
    28: "last 4 weeks",
    7: "last 7 days",
    91: "last 3 months",
    365: "last year",
    0: "all time",
}
_DRAWINGS: dict[str, Callable[[Summary, int], Block]] = {
    "Overview": partial(report.draw_overview, advice_key="a", end_key="e"),
    "Skills": report.draw_skills,
    "Facts": report.draw_facts,
    "Misses": report.draw_slips,
    "Play": report.draw_play,
}
_DAY_STEPS = {"left": -1, "right": 1, "up": -7, "down": 7}


class Progress(Frame):
    help_page = "help/progress"

    def __init__(self, tutor: Host, day: date | None = None, period: int = 28) -> None:
        """With `day`, it opens on the calendar at that day."""
        super().__init__(tutor)
        self._sections = [*_DRAWINGS, "Days"]
        self._section, self._period = "Days" if day else "Overview", period
        self._day, self._scroller = day or self.household.clock.today(), Scroller()
        self.summary: Summary | None = None
        self._read_from: object = None
        self._reader = BackgroundReader(self, self.act, self.redraw)

    def on_mount(self) -> None:
        self._reader.start(self._load)

    def follow(self) -> None:
        if self._read_from != self._sources():
            self._reader.read_again(self._load)

    def _sources(self) -> object:
        return self.household.store.record_version(self.tutor.learner), self.household.clock.today()

    def _load(self) -> None:
        store, today, period = self.household.store, self.household.clock.today(), self._period
        self._read_from = sources = self._sources()
        since = today - timedelta(days=period - 1) if period else None
        summary = summarize(store, self.tutor.learner, today, since, self._reader.track)
        words.sentences(summary)
        if (period, sources) == (self._period, self._read_from):
            self.summary = summary
            self._day = max(self._day, calendar.first_day(summary))
            self.tutor.call_later(self.redraw)

    def heading(self) -> str:
        return f"Progress · {self.tutor.learner.name}"

    def corner(self) -> Line:
        return [Span(_PERIODS[self._period], "muted", self._next_period)]

    def draw(self, width: int, height: int) -> Block:
        note = self.notice_block(width)
        body = self._body(width)
        room = height - 2 - len(note)
        return [
            draw_tabs(self._sections, self._section, self._show),
            [],
            *self._scroller.show(body, room),
            *note,
        ]

    def _body(self, width: int) -> Block:
        if self.summary is None:
            return [] if self.notice else self._reader.draw(width)
        if self._section == "Days":
            return report.draw_days(self.summary, width, self._day, self._open_day)
        return _DRAWINGS[self._section](self.summary, width)

    def keys(self) -> list[Key]:
        keys = [Key("tab", "next", Repeatable(partial(self._step, 1)))]
        if self._section == "Days":
            keys.append(Key("enter", "open day", partial(self._open_day, self._day)))
        if self._section == "Overview" and self.summary:
            keys.append(Key("a", "do it", partial(self._follow, self.summary.advice.act)))
            if self.summary.has_focus:
                keys.append(Key("e", "end focus", partial(self._set_focus, ())))
        keys += [
            Key("p", "period", Repeatable(self._next_period)),
            Key("s", "save", self._save_report),
        ]
        return [
            *keys,
            Key("w", "" if self._section == "Days" else "worksheet", self._save_worksheet),
            *super().keys(),
        ]

    def other_key(self, press: Press) -> None:
        if self._section == "Days" and press.key in _DAY_STEPS and self.summary:
            day = self._day + timedelta(days=_DAY_STEPS[press.key])
            self._day = min(max(day, calendar.first_day(self.summary)), self.summary.today)
        elif press.key in ("left", "shift+tab", "right"):
            self._step(1 if press.key == "right" else -1)
        else:
            self._scroller.press(press.key)

    def _follow(self, act: Act) -> None:
        from tutor.activities.drills import choices
        from tutor.activities.games import lobby, setup

        tutor, learner = self.tutor, self.tutor.learner
        if act.is_focus:
            self._set_focus(act.tables)
        elif act.game:
            tutor.go(Route.GAME, lobby.usual_setup(setup.GAMES[act.game], [learner]))
        elif act.is_sprint:
            request = choices.DrillRequest(["green"])
            tutor.go(Route.DRILL, choices.challenge_for(self.household, learner, request))
        else:
            tutor.go(Route.PRACTICE, act.skills, None, act.tables)

    def _set_focus(self, tables: tuple[int, ...]) -> None:
        from tutor.grownups.assigning import focusing

        dialog = focusing(self.household, self.tutor.learner, tables)
        self.tutor.go(Route.DIALOG, dialog, self.tutor.to(Route.PROGRESS, None, self._period))

    def _step(self, step: int) -> None:
        self._show(
            self._sections[(self._sections.index(self._section) + step) % len(self._sections)]
        )

    def _show(self, section: str) -> None:
        self._section, self._scroller.top = section, 0

    def _next_period(self) -> None:
        periods = list(_PERIODS)
        self._period = periods[(periods.index(self._period) + 1) % len(periods)]
        self.summary = None
        self.on_mount()

    def _open_day(self, day: date) -> None:

        if self.summary:
            self.tutor.go(Route.DAY, day, self.tutor.to(Route.PROGRESS, day, self._period))

    def _save_report(self) -> None:
        if summary := self.summary:
            folder, database = self.household.documents(), self.household.store.path
            self._reader.start(lambda: self._saved(save_report(summary, folder, database)), "save")

    def _save_worksheet(self) -> None:
        from tutor.reports.worksheet import worksheet

        household, learner = self.household, self.tutor.learner
        html = worksheet(household, learner)
        path = save_worksheet(household.documents(), learner, html, household.store.path)
        self._reader.start(partial(self._saved, path), "save")

    def _saved(self, path: Path) -> None:
        def hand_over() -> None:
            self.notice = Note(self.tutor.hand_over(path))

        self.tutor.call_later(self.act, hand_over)

"""Line mode's menu, so that a screen reader reaches all that the screens do."""

from collections.abc import Callable, Sequence
from datetime import date
from functools import partial
from typing import Any

from exercises.errors import Illegal
from exercises.path import LANDS, STOPS
from exercises.rivals import RIVALS
from exercises.skills import SKILLS
from tutor.activities import saved_games
from tutor.activities.core.activity import Activity
from tutor.activities.drills import choices
from tutor.activities.drills.family_bests import family_bests
from tutor.activities.games import form, lobby, suited
from tutor.activities.games.setup import GAMES
from tutor.activities.practice import puzzles
from tutor.activities.practice.overview import Overview
from tutor.activities.practice.practice import Practice
from tutor.family.household import Household
from tutor.family.sittings import Sitting, sittings_of
from tutor.grownups import gate
from tutor.grownups.hub import hub
from tutor.grownups.moving import moving
from tutor.grownups.steps import Dialog, Option, Saved, Say, Show, Type, Work, menu, pick
from tutor.learner.names import GUEST, Learner, by_name
from tutor.learner.records import describe
from tutor.plain.settings import changing, settings_menu
from tutor.reports import words
from tutor.reports.files import save_worksheet
from tutor.reports.formats import rendered, save_report
from tutor.reports.summary import summarize
from tutor.reports.worksheet import worksheet

_SITTINGS_OFFERED = 20


class HomeMenu:
    """`run` takes an activity to its end in line mode."""

    def __init__(
        self, household: Household, learner: Learner, run: Callable[[Activity], None]
    ) -> None:
        self._household, self._store, self._run = household, household.store, run
        self._player = learner

    @property
    def _learner(self) -> Learner:
        return self._store.learner(self._player.id)

    def dialog(self) -> Dialog[None]:
        yield Say(Overview(self._household, self._learner).greeting)
        yield from menu("Dice Tutor", self._options, self._news)

    def _news(self) -> str:
        if news := self._store.what_became_of(self._player):
            self._player = GUEST
            return f"{news} You are the guest now. Choose Learners to change that."
        return ""

    def _options(self) -> list[Option]:
        household, learner = self._household, self._learner
        household.pin_given = None  # Whoever is back at this menu may be a child.
        household.catch_up(learner)
        overview = Overview(household, learner)
        options: list[Option] = [
            self._starting("Practice", overview.plan, partial(Practice, household, learner)),
            ("My map", "your stops, skills and prizes", self._map),
            ("Play", "the games and the rivals", self._games),
            ("Drill", "beat the clock", self._drills),
            ("Progress", "the report, a worksheet, and sittings", self._progress),
            self._starting(
                "Puzzle",
                "",
                lambda: puzzles.start(household, learner, puzzles.suggested(household, learner)),
            ),
            ("Settings", "", partial(settings_menu, household, learner)),
            ("Learners", f"{learner.name} is playing", self._learners),
            ("Grown-ups", "", lambda: gate.guarded(household, hub(household))),
        ]
        for saved in saved_games.unfinished_games(household, learner)[:3]:
            detail = saved_games.describe(household, saved, learner)
            options.append(
                self._starting("Continue", detail, partial(saved_games.resume, household, saved))
            )
        if (task := overview.assignment) and task.challenge:
            options.insert(
                0,
                self._starting(
                    "Your task",
                    task.for_a_child,
                    partial(choices.start, household, learner, task.challenge),
                ),
            )
        return options

    def _starting(self, label: str, detail: str, start: Callable[[], Activity]) -> Option:
        return label, detail, partial(self._playing, start)

    def _playing(self, start: Callable[[], Activity]) -> Dialog[None]:
        def play(_: object) -> None:
            self._household.pin_given = None
            activity = start()
            self._store.check_is_here(*(it for it in activity.learners if not it.is_guest))
            self._run(activity)

        yield Work("", play)

    def _game(self, label: str, detail: str, setup: Callable[[], Any]) -> Option:
        return self._starting(label, detail, lambda: lobby.start(self._household, setup()))

    def _map(self) -> Dialog[None]:
        household, learner = self._household, self._learner
        overview = Overview(household, learner)
        prizes = ", ".join(it.title for it in overview.earned.prizes) or "none yet"
        known = ", ".join(overview.mastery.known(overview.today)) or "none yet"
        yield Show(
            "My map",
            [f"Stars: {overview.earned.stars}.", f"Prizes: {prizes}.", f"By heart: {known}."],
        )

        def stops(land: str) -> list[Option]:
            states = {
                it: overview.stop_state(it).name.lower() for it in STOPS.values() if it.land == land
            }
            return [
                self._game(it.title, state, partial(suited.for_stop, household, learner, it))
                if it.game
                else self._starting(it.title, state, partial(Practice, household, learner, stop=it))
                for it, state in states.items()
            ]

        skills = [
            self._starting(it.title, it.example, partial(Practice, household, learner, [key]))
            for key, it in SKILLS.items()
        ]
        lands: list[Option] = [
            (title, "", partial(menu, title, partial(stops, it))) for it, title in LANDS.items()
        ]
        yield from menu(
            "Which land?",
            lambda: [*lands, ("Skills", "", partial(menu, "Which skill?", lambda: skills))],
        )

    def _games(self) -> Dialog[None]:
        household, learner = self._household, self._learner
        rivals = [
            self._game(it.name, it.plays, partial(suited.against, household, learner, key))
            for key, it in RIVALS.items()
        ]
        options: list[Option] = [
            self._game("A game for you", "", partial(suited.for_learner, household, learner)),
            ("Rivals", "", partial(menu, "Which rival?", lambda: rivals)),
            *((it.title, it.blurb, partial(self._setting_up, key)) for key, it in GAMES.items()),
        ]
        yield from menu("Which game?", lambda: options)

    def _setting_up(self, key: str) -> Dialog[None]:
        household, learner = self._household, self._learner
        setups = [lobby.last_setup(household, GAMES[key], learner)]
        if (
            yield from changing(
                household,
                GAMES[key].title,
                lambda: form.fields(setups[-1], self._store.learners),
                setups.append,
                "Play",
            )
        ):
            lobby.remember(household, learner, setups[-1])
            yield from self._playing(partial(lobby.start, household, setups[-1]))

    def _drills(self) -> Dialog[None]:
        household, learner = self._household, self._learner

        def challenge(kinds: Sequence[str] = (), code: str | None = None) -> Any:
            return choices.challenge_for(household, learner, choices.DrillRequest(kinds, code=code))

        def by_code() -> Dialog[None]:
            if coded := (
                yield Type("Type a friend's code, or any word.", "", lambda it: challenge(code=it))
            ):
                yield from self._playing(partial(choices.start, household, learner, coded))

        def bests() -> Dialog[None]:
            found = (
                it for kinds in choices.KINDS for it in family_bests(self._store, challenge(kinds))
            )
            yield Show(
                "Family bests",
                [f"{who.name}. {words.run_line(run)}" for who, run in found] or ["None yet."],
            )

        def options() -> list[Option]:
            drills = (
                self._starting(describe(it), "", partial(choices.start, household, learner, it))
                for it in map(challenge, choices.KINDS)
            )
            return [*drills, ("Code", "race a friend", by_code), ("Family bests", "", bests)]

        yield from menu("Which drill?", options)

    def _progress(self) -> Dialog[None]:
        household, learner, database = self._household, self._learner, self._store.path
        summary = yield Work("", lambda _: summarize(self._store, learner, household.clock.today()))
        actions = ("s", "Save it as a page"), ("w", "Make a worksheet"), ("m", "Move a sitting")
        key = yield Show("Progress", rendered(summary, "text").splitlines(), actions)
        if key == "s":
            yield Saved(save_report(summary, household.documents(), database))
        elif key == "w":
            yield Saved(
                save_worksheet(
                    household.documents(), learner, worksheet(household, learner), database
                )
            )
        elif key == "m":
            yield from gate.guarded(household, self._moving_a_sitting())

    def _moving_a_sitting(self) -> Dialog[None]:
        store, learner = self._store, self._learner
        days = sorted(self._household.mastery(learner).seconds_by_day)[-_SITTINGS_OFFERED:]
        first = date.fromordinal(days[0]) if days else None
        found = sittings_of(store.log(learner, first), store.log(learner, left_out=True))
        if not (latest := found[::-1][:_SITTINGS_OFFERED]):
            raise Illegal("There are no sittings yet.")
        if sitting := (yield from pick("Which sitting?", lambda: latest, _described)):
            yield from moving(self._household, sitting, learner)

    def _learners(self) -> Dialog[None]:
        store = self._store
        chosen: Any = yield from pick(
            "Who is playing?",
            lambda: [*by_name(store.learners), GUEST, "New learner", "Rename"],
            lambda it: getattr(it, "name", str(it)),
        )
        if chosen == "Rename":
            yield from gate.guarded(self._household, self._renaming())
            return
        if chosen == "New learner":
            chosen = yield Type("Type the name.", "", store.add_learner)
        if chosen:
            self._player = chosen
            yield Say(Overview(self._household, self._learner).greeting)

    def _renaming(self) -> Dialog[None]:
        learner = self._learner
        if name := (yield Type("Type the name.")):
            yield Say(f"{learner.name} is now {self._store.rename(learner, name).name}.")


def _described(sitting: Sitting) -> str:
    first = sitting.first
    when = f"{words.day_name(first.day)} at {first.at.astimezone():%H:%M}"
    state = ", left out" if sitting.is_left_out else ""
    return f"{when}, {first.activity}, {len(sitting.attempts)} asked{state}"

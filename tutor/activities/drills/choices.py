"""Each learner's drill settings, and starting a drill from them, from flags or from a code."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial

from exercises.challenges import (
    CHECK_SECONDS,
    DIVIDE,
    MATCH,
    SPRINTS,
    TABLES_CHECK,
    Challenge,
    aimed_mode,
    new_word,
    sprint_mode,
)
from exercises.codes import check_for_a_slip, read_code
from exercises.errors import Illegal
from exercises.thirteen_up.boards import BOARDS
from tutor.activities.core.prompt import Ask
from tutor.activities.drills import settings
from tutor.activities.drills.drill import Drill
from tutor.activities.drills.match import Match
from tutor.activities.drills.methods import method_lesson
from tutor.activities.drills.speed import SpeedRolls
from tutor.activities.drills.sprint import Sprint
from tutor.activities.drills.tables_check import TablesCheck
from tutor.activities.games.setup import GAMES, Seat, Setup
from tutor.activities.tasks.lesson import first_board_lesson
from tutor.household.assignment import assigned_drills
from tutor.household.household import Household
from tutor.household.settings import CLOCK, LIMITS, Setting
from tutor.learner.names import GUEST, Learner
from tutor.learner.records import describe

AnyDrill = Drill | Match


@dataclass(frozen=True)
class DrillRequest:
    """What was asked for. Whatever is left out comes from the code, or else the learner."""

    kinds: Sequence[str] = ()
    """The modes that would do. With none, speed rolls, or whatever a code says."""
    seconds: int | None = None
    rolls: int | None = None
    code: str | None = None
    clock: str | None = None
    tables: Sequence[int] = ()
    needs_enter: bool | None = None
    focus: str = ""


SPEED_ROLLS = tuple(map(str, BOARDS))
SPRINT = tuple(SPRINTS)
KINDS = ((MATCH,), SPEED_ROLLS, SPRINT, (TABLES_CHECK,))
"""The drills that a menu offers, each with its modes."""


def challenge_for(household: Household, learner: Learner, request: DrillRequest) -> Challenge:
    code = new_word(household.rng) if request.code is None else read_code(request.code)
    if isinstance(code, Challenge):
        fits = (
            (not request.kinds or _kind_of(code) in request.kinds)
            and request.focus in ("", code.focus)
            and set(request.tables or code.tables) == set(code.tables)
            and request.needs_enter in (None, code.needs_enter)
            and request.seconds in (None, code.seconds)
            and not (request.clock == "stopwatch" and code.seconds)
            and request.rolls in (None, code.rolls)
        )
        if not fits:
            raise Illegal(f"That code sets its own drill ({describe(code)}). Give it by itself.")
        store = household.store
        played = (run.challenge for pupil in store.learners for run in store.runs.of(pupil))
        check_for_a_slip(code, [*played, *assigned_drills(store.learners)])
        return code
    # A word must mean the same drill for a whole class, so it ignores each learner's own settings.
    usual = household.store.learner(learner.id) if request.code is None else GUEST
    kinds = request.kinds or SPEED_ROLLS
    liked = (str(settings.BOARD.of(usual)), settings.SPRINT.of(usual), kinds[0])
    mode = next(favorite for favorite in liked if favorite in kinds)
    if mode == TABLES_CHECK:
        check = Challenge(mode, CHECK_SECONDS, 0, code)
        return check.with_new_word(household.rng) if request.code is None else check
    seconds = request.seconds or limit_setting(mode).of(usual)
    if mode in SPRINT:
        kept = sorted(settings.SPRINT_TABLES.of(usual))
        enter = (
            settings.SPRINT_ENTER.of(usual) if request.needs_enter is None else request.needs_enter
        )
        usual_tables = kept if len(kinds) > 1 else []
        mode = sprint_mode(mode, request.tables or usual_tables, needs_enter=enter)
    if mode not in SPEED_ROLLS:
        return Challenge(mode, seconds, 0, code)
    clock = request.clock or ("shown" if request.seconds else CLOCK.of(usual))
    return Challenge(
        aimed_mode(int(mode), request.focus),
        0 if clock == "stopwatch" else seconds,
        request.rolls or settings.ROLLS.of(usual),
        code,
    )


def _kind_of(challenge: Challenge) -> str:
    """Its mode, without any tables, facts or focus."""
    if challenge.is_sprint and challenge.totals_asked not in SPRINT:
        return DIVIDE if challenge.divides else "green"
    return str(challenge.top or challenge.totals_asked)


def place_in_menu(challenge: Challenge) -> int:
    return next(place for place, modes in enumerate(KINDS) if _kind_of(challenge) in modes)


def limit_setting(mode: str) -> Setting[int]:
    if mode != MATCH and mode not in SPEED_ROLLS:
        return settings.SPRINT_SECONDS
    return LIMITS[13 if mode == MATCH else int(mode)]


def remember(
    household: Household, learner: Learner, challenge: Challenge, clock: str | None = None
) -> None:
    """Make this setting the learner's usual one."""
    changes: dict[str, object] = {}
    if challenge.seconds and challenge.mode != TABLES_CHECK:
        changes[limit_setting(_kind_of(challenge)).key] = challenge.seconds
    if challenge.top and not challenge.focus:
        changes |= {settings.BOARD.key: challenge.top, settings.ROLLS.key: challenge.rolls}
    if challenge.is_sprint and not challenge.facts:
        changes[settings.SPRINT.key] = _kind_of(challenge)
        changes[settings.SPRINT_ENTER.key] = challenge.needs_enter
        settings.SPRINT_TABLES.set_to(household.store, learner, challenge.tables)
    if clock:
        changes[CLOCK.key] = clock
    for key, value in changes.items():
        household.store.set_setting(learner, key, value)


def with_new_limit(
    household: Household, learner: Learner, challenge: Challenge, seconds: int
) -> Challenge:
    """It becomes the learner's usual one."""
    remember(household, learner, changed := replace(challenge, seconds=seconds))
    return changed


def start(
    household: Household, learner: Learner, challenge: Challenge, clock: str | None = None
) -> AnyDrill:
    learner = household.store.learner(learner.id)
    hidden = (clock or CLOCK.of(learner)) == "hidden"
    drill: AnyDrill
    if challenge.mode == MATCH:
        rival = Seat(strength=settings.OPPONENT.of(learner))
        seats = Seat(learner, seconds=challenge.seconds), rival
        drill = Match(household, Setup(GAMES["13-up-timed"], seats, code=challenge.code))
    elif challenge.mode == TABLES_CHECK:
        drill = TablesCheck(household, learner, challenge)
    else:
        drill = (Sprint if challenge.is_sprint else SpeedRolls)(household, learner, challenge)
    drill.hide_clock = hidden
    drill.again = partial(repeat, drill)
    if challenge.has_rolls:
        drill.opening_lesson = first_board_lesson(household, [learner])
    drill.opening_lesson = drill.opening_lesson or method_lesson(household, learner, challenge)
    return drill


def repeat(drill: AnyDrill) -> AnyDrill:
    """The same setting with new dice."""
    household = drill.household
    drill.leave()
    if isinstance(drill, Match) and drill.has_begun:
        drill.put_away()
    learner = household.store.learner(drill.recorder.run.learner_id)
    return afresh(household, learner, drill.challenge, drill.hide_clock)


def afresh(
    household: Household, learner: Learner, challenge: Challenge, hide_clock: bool | None
) -> AnyDrill:
    """With new dice, for someone whose fingers are on the keys.

    There is no count-in, unless a method is to be taught first.
    """
    clock = None
    if hide_clock is not None:
        clock = "hidden" if hide_clock else "shown"
    drill = start(household, learner, challenge.with_new_word(household.rng), clock)
    drill.opening_lesson = method_lesson(household, learner, challenge)
    while not drill.opening_lesson and drill.prompt.ask in (Ask.WATCH, Ask.READY):
        drill.go_on()
    return drill

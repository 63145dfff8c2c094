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
from exercises.codes import read_code, refuse_likely_typo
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
from tutor.store.store import Store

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
    """Work out the drill that a request asks for.

    A request's code is either a whole challenge, or just a word that decides the dice.
    """
    code = new_word(household.rng) if request.code is None else read_code(request.code)
    if isinstance(code, Challenge):
        _check_code(household.store, code, request)
        return code
    # A word must mean the same drill for a whole class, so it ignores each learner's own settings.
    settings_of = household.store.learner(learner.id) if request.code is None else GUEST
    mode = _favorite_mode(settings_of, request.kinds or SPEED_ROLLS)
    if mode == TABLES_CHECK:
        check = Challenge(mode, CHECK_SECONDS, 0, code)
        return check.with_new_word(household.rng) if request.code is None else check
    seconds = request.seconds or limit_setting(mode).of(settings_of)
    if mode in SPRINT:
        mode = _sprint_mode_for(settings_of, mode, request)
    if mode not in SPEED_ROLLS:
        return Challenge(mode, seconds, 0, code)
    usual_clock = "shown" if request.seconds else CLOCK.of(settings_of)
    if (request.clock or usual_clock) == "stopwatch":
        seconds = 0
    rolls = request.rolls or settings.ROLLS.of(settings_of)
    return Challenge(aimed_mode(int(mode), request.focus), seconds, rolls, code)


def _check_code(store: Store, challenge: Challenge, request: DrillRequest) -> None:
    """Refuse a code that the rest of the request contradicts, or that looks mistyped."""
    if not _agrees_with(challenge, request):
        raise Illegal(f"That code sets its own drill ({describe(challenge)}). Give it by itself.")
    played = [run.challenge for pupil in store.learners for run in store.runs.of(pupil)]
    refuse_likely_typo(challenge, [*played, *assigned_drills(store.learners)])


def _agrees_with(challenge: Challenge, request: DrillRequest) -> bool:
    """Whether each option that the request gives is the same in the challenge."""
    if request.kinds and _kind_of(challenge) not in request.kinds:
        return False
    if request.tables and set(request.tables) != set(challenge.tables):
        return False
    if request.clock == "stopwatch" and challenge.seconds:
        return False
    return (
        request.focus in ("", challenge.focus)
        and request.needs_enter in (None, challenge.needs_enter)
        and request.seconds in (None, challenge.seconds)
        and request.rolls in (None, challenge.rolls)
    )


def _favorite_mode(learner: Learner, modes: Sequence[str]) -> str:
    """Return the learner's usual board or sprint if it is among these modes, or else the first."""
    favorites = (str(settings.BOARD.of(learner)), settings.SPRINT.of(learner))
    for favorite in favorites:
        if favorite in modes:
            return favorite
    return modes[0]


def _sprint_mode_for(learner: Learner, mode: str, request: DrillRequest) -> str:
    """Add to a sprint's mode its tables, and whether its answers need Enter."""
    needs_enter = request.needs_enter
    if needs_enter is None:
        needs_enter = settings.SPRINT_ENTER.of(learner)
    tables = request.tables
    # The learner's usual tables go with their usual sprint, and not with one asked for by name.
    if not tables and len(request.kinds) > 1:
        tables = sorted(settings.SPRINT_TABLES.of(learner))
    return sprint_mode(mode, tables, needs_enter=needs_enter)


def _kind_of(challenge: Challenge) -> str:
    """Return a challenge's mode as `KINDS` has it, without any tables, facts or focus."""
    if challenge.is_sprint and challenge.totals_asked not in SPRINT:
        return DIVIDE if challenge.divides else "green"
    return str(challenge.top or challenge.totals_asked)


def place_in_menu(challenge: Challenge) -> int:
    return next(place for place, modes in enumerate(KINDS) if _kind_of(challenge) in modes)


def limit_setting(mode: str) -> Setting[int]:
    """Return the setting that holds a learner's time limit for this mode."""
    if mode == MATCH:
        return LIMITS[13]
    if mode in SPEED_ROLLS:
        return LIMITS[int(mode)]
    return settings.SPRINT_SECONDS


def remember(
    household: Household, learner: Learner, challenge: Challenge, clock: str | None = None
) -> None:
    """Make this challenge's options the learner's usual ones. An aimed drill sets only its time."""
    changes: dict[str, object] = {}
    if challenge.seconds and challenge.mode != TABLES_CHECK:
        changes[limit_setting(_kind_of(challenge)).key] = challenge.seconds
    if challenge.top and not challenge.focus:
        changes[settings.BOARD.key] = challenge.top
        changes[settings.ROLLS.key] = challenge.rolls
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
    """Return the challenge with another time limit, which becomes the learner's usual one."""
    changed = replace(challenge, seconds=seconds)
    remember(household, learner, changed)
    return changed


def start(
    household: Household, learner: Learner, challenge: Challenge, clock: str | None = None
) -> AnyDrill:
    """Start the drill for a challenge, with any lesson that should come before it."""
    learner = household.store.learner(learner.id)
    is_clock_hidden = (clock or CLOCK.of(learner)) == "hidden"
    drill: AnyDrill
    if challenge.mode == MATCH:
        rival = Seat(strength=settings.OPPONENT.of(learner))
        seats = Seat(learner, seconds=challenge.seconds), rival
        drill = Match(household, Setup(GAMES["13-up-timed"], seats, code=challenge.code))
    elif challenge.mode == TABLES_CHECK:
        drill = TablesCheck(household, learner, challenge)
    elif challenge.is_sprint:
        drill = Sprint(household, learner, challenge)
    else:
        drill = SpeedRolls(household, learner, challenge)
    drill.hide_clock = is_clock_hidden
    drill.again = partial(repeat, drill)
    if challenge.has_rolls:
        drill.opening_lesson = first_board_lesson(household, [learner])
    if not drill.opening_lesson:
        drill.opening_lesson = method_lesson(household, learner, challenge)
    return drill


def repeat(drill: AnyDrill) -> AnyDrill:
    """Leave a drill, and start another like it with new dice."""
    household = drill.household
    drill.leave()
    if isinstance(drill, Match) and drill.has_begun:
        drill.put_away()
    learner = household.store.learner(drill.recorder.run.learner_id)
    return afresh(household, learner, drill.challenge, drill.hide_clock)


def afresh(
    household: Household, learner: Learner, challenge: Challenge, hide_clock: bool | None
) -> AnyDrill:
    """Start a challenge with new dice, for someone whose fingers are already on the keys.

    So there is no count-in, unless a method is to be taught first.
    """
    clock = None
    if hide_clock is not None:
        clock = "hidden" if hide_clock else "shown"
    drill = start(household, learner, challenge.with_new_word(household.rng), clock)
    drill.opening_lesson = method_lesson(household, learner, challenge)
    while not drill.opening_lesson and drill.prompt.ask in (Ask.WATCH, Ask.READY):
        drill.go_on()
    return drill

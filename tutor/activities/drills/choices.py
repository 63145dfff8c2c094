"""Each learner's drill settings, and starting a drill from them, from flags or from a code."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from exercises.challenges import MATCH, SPRINTS, Challenge, new_word, read_code
from exercises.errors import Illegal
from exercises.thirteen_up.boards import BOARDS
from tutor.activities.drills.drill import Drill
from tutor.activities.drills.match import Match
from tutor.activities.drills.speed import SpeedRolls
from tutor.activities.drills.sprint import Sprint
from tutor.activities.games.setup import GAMES, Seat, Setup
from tutor.activities.tasks.lesson import first_board_lesson
from tutor.family import settings
from tutor.family.household import Household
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


SPEED_ROLLS, SPRINT = tuple(map(str, BOARDS)), tuple(SPRINTS)


def challenge_for(household: Household, learner: Learner, request: DrillRequest) -> Challenge:
    code = new_word(household.rng) if request.code is None else read_code(request.code)
    if isinstance(code, Challenge):
        fits = (
            code.mode in (request.kinds or [code.mode])
            and request.seconds in (None, code.seconds)
            and not (request.clock == "stopwatch" and code.seconds)
            and request.rolls in (None, code.rolls)
        )
        if not fits:
            raise Illegal(f"That code sets its own drill ({describe(code)}). Give it by itself.")
        return code
    # A word must mean the same drill for a whole class, so it ignores each learner's own settings.
    usual = household.store.learner(learner.id) if request.code is None else GUEST
    kinds = request.kinds or SPEED_ROLLS
    liked = (str(settings.BOARD.of(usual)), settings.SPRINT.of(usual), kinds[0])
    mode = next(it for it in liked if it in kinds)
    seconds = request.seconds or limit_setting(mode).of(usual)
    if mode not in SPEED_ROLLS:
        return Challenge(mode, seconds, 0, code)
    clock = request.clock or ("shown" if request.seconds else settings.CLOCK.of(usual))
    return Challenge(
        mode,
        0 if clock == "stopwatch" else seconds,
        request.rolls or settings.ROLLS.of(usual),
        code,
    )


def limit_setting(mode: str) -> settings.Setting[int]:
    if mode in SPRINTS:
        return settings.SPRINT_SECONDS
    return settings.LIMITS[13 if mode == MATCH else int(mode)]


def remember(
    household: Household, learner: Learner, challenge: Challenge, clock: str | None = None
) -> None:
    """Make this setting the learner's usual one."""
    changes: dict[str, object] = {}
    if challenge.seconds:
        changes[limit_setting(challenge.mode).key] = challenge.seconds
    if challenge.top:
        changes |= {settings.BOARD.key: challenge.top, settings.ROLLS.key: challenge.rolls}
    if challenge.is_sprint:
        changes[settings.SPRINT.key] = challenge.mode
    if clock:
        changes[settings.CLOCK.key] = clock
    for key, value in changes.items():
        household.store.set_setting(learner, key, value)


def start(
    household: Household, learner: Learner, challenge: Challenge, clock: str | None = None
) -> AnyDrill:
    learner = household.store.learner(learner.id)
    hidden = (clock or settings.CLOCK.of(learner)) == "hidden"
    drill: AnyDrill
    if challenge.mode == MATCH:
        rival = Seat(strength=settings.OPPONENT.of(learner))
        seats = Seat(learner, seconds=challenge.seconds), rival
        drill = Match(household, Setup(GAMES["13-up-timed"], seats, code=challenge.code))
    else:
        drill = (Sprint if challenge.is_sprint else SpeedRolls)(household, learner, challenge)
    drill.hide_clock = hidden
    if not challenge.is_sprint:
        drill.opening_lesson = first_board_lesson(household, [learner])
    return drill


def again(household: Household, challenge: Challenge, seconds: int | None = None) -> Challenge:
    """The same setting with new dice, and perhaps a new limit."""
    return replace(challenge, word=new_word(household.rng), seconds=seconds or challenge.seconds)

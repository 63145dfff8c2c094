"""The shape of each table, as pydantic models. The tops of the tables explain their keys."""

from collections.abc import Callable
from typing import Annotated, Any, Literal, Self, TypeVar

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, model_validator

import content

Item = TypeVar("Item")


def _named_in(name: str, *section: str) -> AfterValidator:
    """Require a value to be a key of `name`.toml, or of a `section` of that file."""

    def check(key: object) -> object:
        if str(key) not in content.value(name, *section):
            raise ValueError(f"should be named in {name}.toml")
        return key

    return AfterValidator(check)


def _with_rows(*keys: str) -> AfterValidator:
    """Require a table to have these rows, because the code or stored answers name them."""

    def check(rows: dict[str, Any]) -> dict[str, Any]:
        if missing := [key for key in keys if key not in rows]:
            raise ValueError(f"needs a row named {missing[0]}")
        return rows

    return AfterValidator(check)


def _each_key(what_is_lacking: Callable[[str], str]) -> AfterValidator:
    """Check each key of a table. `what_is_lacking` says what other files lack for it, or ""."""

    def check(key: str) -> str:
        if lacking := what_is_lacking(key):
            raise ValueError(f"needs {lacking}")
        return key

    return AfterValidator(check)


NonEmptyList = Annotated[list[Item], Field(min_length=1)]
Count = Annotated[int, Field(ge=1, le=10_000)]
Grade = Annotated[int, Field(ge=0, le=12)]
Color = Literal["black", "red", "green", "roots", "square"]
DieKind = Annotated[str, _named_in("dice", "kinds")]
BoardTop = Annotated[int, _named_in("boards")]
StopKey = Annotated[str, _named_in("path", "stops")]
GameKey = Annotated[str, _named_in("games")]
_WAY_KINDS = ("one-black", "lone-red", "two-added", "two-subtracted", "three-dice", "many-dice")
ByWay = Annotated[dict[str, Item], _with_rows(*_WAY_KINDS)]
ByFocus = Annotated[ByWay[str], _with_rows("reading")]
Remarks = Annotated[
    dict[str, NonEmptyList[str]], _with_rows("hello", "nice", "mine", "won", "lost", "tied")
]


class Row(BaseModel):
    """The base of every model. A key that does not belong is refused, as a likely typo."""

    model_config = ConfigDict(
        extra="forbid", strict=True, defer_build=True, protected_namespaces=()
    )

    def _both_or_neither(self, first: str, second: str) -> Self:
        """Refuse a row that gives only one of these two keys."""
        has_first = first in self.model_fields_set
        has_second = second in self.model_fields_set
        if has_first != has_second:
            raise ValueError(f"needs both {first} and {second}, or neither")
        return self


class Board(Row):
    dice: NonEmptyList[DieKind]
    turns: Count
    seconds: int = Field(ge=5, le=600)


class Call(Row):
    within: int
    pays: int
    wipes: bool = False
    costs: int = 0


class Strength(Row):
    thinks: float
    finds: ByWay[float]


class Computers(Row):
    names: NonEmptyList[str]
    says: Remarks
    events: dict[str, NonEmptyList[str]]
    strengths: Annotated[dict[str, Strength], _with_rows("easy", "medium", "hard")]


class Rival(Strength):
    name: str
    plays: str
    game: GameKey
    says: Remarks
    likes: Color | None = None


class Die(Row):
    color: Color
    faces: NonEmptyList[Annotated[int, Field(ge=1, le=20)]]
    advanced: bool = False


class Dice(Row):
    operator: NonEmptyList[Literal["+", "−", "×"]]
    kinds: dict[str, Die]
    hands: Annotated[
        dict[Color, NonEmptyList[DieKind]], _with_rows("black", "red", "green", "roots", "square")
    ]


class Rules(Row):
    top: BoardTop | None = None
    target: Count | None = None
    rounds: Count | None = None
    by_sum: bool = False
    unaided: bool = False
    by_rounds_won: bool = False
    advanced: bool = False


class Game(Row):
    title: str
    blurb: str
    family: Literal["thirteen-up", "color-up"]
    timed: bool = False
    players: list[Annotated[int, Field(ge=1, le=8)]]
    options: list[
        Literal["together", "by_sum", "rerolls", "cancel", "two_dice", "target", "rounds"]
    ]
    rules: Rules
    rules_by_players: dict[str, Rules] = {}

    @model_validator(mode="after")
    def makes_sense(self) -> Self:
        if len(self.players) != 2 or self.players != sorted(self.players):
            raise ValueError("needs the fewest and the most players, such as [2, 4]")
        if self.family == "thirteen-up" and not self.rules.top:
            raise ValueError("needs a top among its rules")
        return self


class TotalHint(Row):
    nudge: str
    plan: str = ""


class PuzzleHint(Row):
    tip: str
    nudge: str = ""
    plan: str = ""


class Hints(Row):
    totals: dict[str, TotalHint]
    cross_off: dict[str, str] = Field(alias="cross-off")
    puzzles: dict[str, PuzzleHint]
    nudges: ByWay[str]
    advice: ByWay[str]
    kinds: ByFocus
    plain_kinds: ByWay[str] = Field(alias="plain-kinds")
    together: ByWay[str]
    short_kinds: ByFocus = Field(alias="short-kinds")


class LessonStep(Row):
    say: str
    line: str = ""
    why: str = ""
    sum: str = ""
    answer: int | None = None
    dice: list[
        Annotated[str, Field(pattern=r"^(black|red|green|root|square) (1[0-8]|[2-9])$")]
    ] = []
    white: str = ""
    lit: list[int] = []
    top: Count | None = None
    crossed: list[Count] = []
    hops: list[int] = []
    dots: list[Count] = []
    frames: list[int] = []

    @model_validator(mode="after")
    def makes_sense(self) -> Self:
        if self.answer is not None and not self.why:
            raise ValueError("has an answer, and so needs a why")
        return self


def _lights_only_its_dice(steps: list[LessonStep]) -> list[LessonStep]:
    """Refuse a step that lights a die it lacks. A step with no dice keeps the last ones shown."""
    dice: list[str] = []
    for number, step in enumerate(steps, 1):
        dice = step.dice or dice
        places = range(len(dice))
        if not set(step.lit).issubset(places):
            raise ValueError(f"needs lit in step {number} to count the {len(dice)} dice from 0")
    return steps


class Mistake(Row):
    name: str
    doing: str = ""
    says: str = ""
    repair: str = ""
    together: str = ""
    needs: Annotated[str, _named_in("skills")] | None = None

    @model_validator(mode="after")
    def makes_sense(self) -> Self:
        return self._both_or_neither("repair", "together")._both_or_neither("repair", "doing")


class Stop(Row):
    land: Annotated[str, _named_in("path", "lands")]
    title: str
    in_plain_words: str = ""
    behind: Grade | None = None
    skill: Annotated[str, _named_in("skills")] = ""
    facts: list[str] = []
    kind: str = ""
    game: GameKey = ""
    rival: Annotated[str, _named_in("rivals")] = ""
    needs: list[StopKey] = []
    rests_on: list[StopKey] = []
    lesson: str = ""
    is_endless: bool = False
    is_long: bool = False
    table: int = Field(default=0, ge=2, le=12)
    example: str = ""
    together: str = ""


class Prize(Row):
    title: str
    hat: str = ""
    hue: int = 0
    tile: str = Field(default="", pattern="^#[0-9a-f]{6}$")


class Path(Row):
    lands: dict[str, str]
    stops: dict[str, Stop]


class Prizes(Row):
    prices: list[Count] = Field(min_length=1)
    round_stars: Count
    prizes: dict[str, Prize]
    colors: dict[str, str]


class DivisionGame(Row):
    game: GameKey
    lesson: Annotated[str, _named_in("lessons")]
    rules: dict[Literal["two_dice", "target", "rounds"], bool | Count] = {}
    seconds: int = Field(default=0, ge=5, le=600)
    without_clock: GameKey = ""

    @model_validator(mode="after")
    def makes_sense(self) -> Self:
        return self._both_or_neither("seconds", "without_clock")


class Division(Row):
    name: str
    starts_after: StopKey = ""
    rivals: NonEmptyList[Annotated[str, _named_in("rivals")]]
    thirteen_up: DivisionGame
    color_up: DivisionGame | None = None


class League(Row):
    season_games: Count
    points_for_work: Count
    points_for_a_win: Count
    points_to_climb: Count
    slip_in_every: Count
    red_die_stop: StopKey
    cups: Annotated[dict[str, int], _with_rows("gold", "silver", "bronze")]
    divisions: NonEmptyList[Division]


class Skill(Row):
    title: str
    in_plain_words: str
    plain_example: str = ""
    example: str
    codes: list[str]
    together: str = ""
    asks: str = ""
    line: str = ""
    grade: Grade | None = None
    builds_on: Annotated[str, _named_in("skills")] = ""
    board: BoardTop | None = None
    weights: dict[str, float] = {}

    @model_validator(mode="after")
    def makes_sense(self) -> Self:
        return self._both_or_neither("asks", "line")


def _lacking_skill(top: str) -> str:
    """The skill that a board needs, in words, or "" if it has it."""
    skill = content.table("skills").get(f"{top}-up", {})
    if str(skill.get("board")) == top:
        return ""
    return f"a row [{top}-up] with board = {top} in skills.toml"


def _lacking_rules(game: str) -> str:
    """The page of rules that a game needs, in words, or "" if it has it."""
    if content.has_page(f"rules/{game}"):
        return ""
    return f"the page content/rules/{game}.md"


_RELEASED_SKILLS = """13-up 21-up 35-up steal board-total add subtract black-sum multiply compare
running-total square root red-penalty hidden-die bigger puzzle"""

TABLES: dict[str, Any] = {
    "boards": dict[Annotated[str, _each_key(_lacking_skill)], Board],
    "calls": Annotated[dict[str, Call], _with_rows("bingo", "bango", "bongo")],
    "computers": Computers,
    "dice": Dice,
    "difficulty": dict[Literal["cross-off"], dict[str, float]],
    "games": dict[Annotated[str, _each_key(_lacking_rules)], Game],
    "hints": Hints,
    "league": League,
    "lessons": dict[
        str, Annotated[NonEmptyList[LessonStep], AfterValidator(_lights_only_its_dice)]
    ],
    "mistakes": dict[str, Mistake],
    "path": Path,
    "prizes": Prizes,
    "ranks": dict[str, Annotated[int, Field(ge=0)]],
    "rivals": dict[str, Rival],
    "signs": dict[Annotated[str, Field(max_length=1)], str],
    "skills": Annotated[dict[str, Skill], _with_rows(*_RELEASED_SKILLS.split())],
}

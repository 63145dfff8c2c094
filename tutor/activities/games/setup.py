"""Which game is played, by whom, and with which rules."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import chain, count
from typing import Any

import content
from exercises import computers
from exercises.challenges import LIMIT_SECONDS, check_limit
from exercises.divisions import DIVISIONS
from exercises.errors import Illegal
from exercises.phrases import counted
from exercises.rivals import COMPUTERS, RIVALS
from tutor.household import settings
from tutor.learner.names import GUEST, Learner, name_key

TARGETS = range(1, 10_001)
MOST_ROUNDS = 48
_SWITCHES = {"together": False, "by_sum": False, "rerolls": True, "cancel": True, "two_dice": False}
_OPTION_NAMES = {
    "together": "playing together",
    "by_sum": "how to score",
    "rerolls": "rerolls",
    "cancel": "false marks",
    "two_dice": "two dice",
}


@dataclass(frozen=True)
class GameKind:
    """A row of content/games.toml."""

    key: str
    title: str
    blurb: str
    family: str
    players: list[int]
    rules: Mapping[str, Any]
    options: list[str]
    timed: bool = False
    rules_by_players: Mapping[str, Mapping[str, Any]] = field(default_factory=dict)

    @property
    def sizes(self) -> range:
        return range(self.players[0], self.players[1] + 1)

    @property
    def players_text(self) -> str:
        fewest, most = self.players
        return counted(most, "player") if fewest == most else f"{fewest} to {most} players"

    def usual_rules(self, players: int) -> dict[str, Any]:
        switches = {name: value for name, value in _SWITCHES.items() if name in self.options}
        return {**switches, **self.rules, **self.rules_by_players.get(str(players), {})}

    def offered(self, players: int) -> list[str]:
        return [name for name in self.options if name in self.usual_rules(players)]


GAMES = {key: GameKind(key, **row) for key, row in content.table("games").items()}


@dataclass(frozen=True)
class Seat:
    """Who plays in one place: a learner, a guest or a computer."""

    learner: Learner = GUEST
    strength: str = ""
    """A computer's strength, or a rival's key. Empty for a person."""
    seconds: int = 0
    """This player's own limit, in a timed game."""
    name: str = ""
    """A visitor's. It is kept only in the game."""

    @property
    def is_person(self) -> bool:
        return not self.strength

    @property
    def is_learner(self) -> bool:
        return self.is_person and not self.learner.is_guest

    @property
    def is_stood_in(self) -> bool:
        """Whether a computer is playing for a learner who dropped out."""
        return not (self.is_person or self.learner.is_guest)

    def stood_in(self) -> "Seat":
        """It has a name of its own, so that nothing it does is said of the child."""
        return replace(self, strength=computers.USUAL_STRENGTH, name=f"{self.learner.name}'s robot")

    def given_back(self) -> "Seat":
        return replace(self, strength="", name="")


@dataclass(frozen=True)
class Setup:
    """All that is chosen before a game begins."""

    kind: GameKind
    seats: tuple[Seat, ...]
    choices: Mapping[str, Any] = field(default_factory=dict)
    """The rules that differ from the usual ones."""
    own_dice: bool = False
    faces: Mapping[str, Any] = field(default_factory=dict)
    """The family's own faces of the purple and white dice, as they were when the game began."""
    code: str = ""
    """The challenge code, if this game is a drill's match."""
    first: int | None = None
    """The seat that starts, in a rematch."""
    division: int = 0
    season: int = 1
    """For a game of the league, the numbers of its division and its season."""
    is_apart: bool = False
    """Whether each player has a device of their own."""

    @property
    def rules(self) -> dict[str, Any]:
        return {**self.kind.usual_rules(len(self.seats)), **self.choices}

    @property
    def people(self) -> int:
        return sum(seat.is_person for seat in self.seats)

    def limit_seconds(self, seat: int) -> int:
        """0 in a game with no clock."""
        chosen = self.seats[seat].seconds
        learner = self.seats[seat].learner
        return (chosen or settings.LIMITS[self.rules["top"]].of(learner)) if self.kind.timed else 0

    @property
    def names(self) -> tuple[str, ...]:
        """A different name for every seat."""
        taken = {name_key(seat.learner.name) for seat in self.seats if seat.is_learner}
        spare = {
            False: iter(computers.NAMES),
            True: (f"Guest {number}".removesuffix(" 1") for number in count(1)),
        }
        names = []
        for seat in self.seats:
            own_name = RIVALS[seat.strength].name if seat.strength in RIVALS else seat.name
            own = [own_name] if own_name else []
            free = (
                name for name in chain(own, spare[seat.is_person]) if name_key(name) not in taken
            )
            names.append(seat.learner.name if seat.is_learner else next(free))
            taken.add(name_key(names[-1]))
        return tuple(names)

    def check(self) -> None:
        """Refuse a game that cannot be played like this."""
        kind = self.kind
        players = len(self.seats)
        check_players(kind, players)
        learners = [seat.learner for seat in self.seats if seat.is_learner]
        for place, learner in enumerate(learners):
            if any(learner.id == other.id for other in learners[:place]):
                raise Illegal(f"{learner.name} can only have one seat.")
        for name in self.choices:
            if name not in kind.offered(players):
                what = _OPTION_NAMES.get(name, name)
                raise Illegal(f"{kind.title} for {players} has no choice of {what}.")
        for seat in self.seats:
            if seat.seconds and not kind.timed:
                raise Illegal(f"{kind.title} has no clock. The timed game is 13-up-timed.")
            check_limit(seat.seconds or LIMIT_SECONDS.start)
        if self.choices.get("target", 1) not in TARGETS:
            raise Illegal(f"The target can be from {TARGETS[0]} to {TARGETS[-1]}.")
        if self.choices.get("rounds", players) not in range(players, MOST_ROUNDS + 1, players):
            raise Illegal(
                f"So that all call equally often, play a multiple of {players} rounds, "
                f"up to {MOST_ROUNDS}."
            )

    def as_data(self) -> dict[str, Any]:
        """Learners go by id alone, so a renamed one keeps their seat and a removed one is gone."""
        return {
            "seats": list(map(_seat_as_data, self.seats)),
            "rules": self.rules,
            "own_dice": self.own_dice,
            "faces": dict(self.faces),
            "code": self.code,
            "first": self.first,
            "division": self.division,
            "season": self.season,
            "apart": self.is_apart,
        }

    @classmethod
    def from_data(
        cls, key: str, data: Mapping[str, Any], learner: Callable[[str], Learner]
    ) -> "Setup":
        """Every saved rule is kept, so that a game goes on by the rules it began with."""
        seats = with_players(list(map(_seat_from_data, data["seats"])), learner)
        kind = GAMES[key]
        rules = data["rules"]
        usual = kind.usual_rules(len(seats))
        check_players(kind, len(seats))
        are_known = all(seat.is_person or seat.strength in COMPUTERS for seat in seats)
        are_well_typed = all(type(value) is type(usual[name]) for name, value in rules.items())
        if not (are_known and are_well_typed):
            raise ValueError(f"{data} is no set-up of {key}.")
        first = None if data.get("first") is None else range(len(seats))[data["first"]]
        own_dice = bool(data["own_dice"])
        division = DIVISIONS[data["division"]].number if data.get("division") else 0
        setup = cls(kind, seats, rules, own_dice, data["faces"], data["code"], first)
        is_apart = bool(data.get("apart"))
        return replace(setup, division=division, season=data.get("season", 1), is_apart=is_apart)

    def with_seat(self, place: int, seat: Seat) -> "Setup":
        return replace(self, seats=(*self.seats[:place], seat, *self.seats[place + 1 :]))

    def tidied(self) -> "Setup":
        """With only the choices that this game offers for this many players."""
        players = len(self.seats)
        usual = self.kind.usual_rules(players)
        offered = self.kind.offered(players)
        choices = {name: self.rules[name] for name in offered if self.rules[name] != usual[name]}
        if choices.get("rounds", 0) % players:
            del choices["rounds"]
        return replace(self, choices=choices)


def _seat_as_data(seat: Seat) -> dict[str, Any]:
    data = {"learner": seat.learner.id, "strength": seat.strength, "seconds": seat.seconds}
    return data | {"name": seat.name} if seat.name else data


def _seat_from_data(data: Mapping[str, Any]) -> Seat:
    learner = Learner(data["learner"], "")
    return Seat(learner, data["strength"], data["seconds"], str(data.get("name", "")))


def with_players(seats: Sequence[Seat], player: Callable[[str], Learner]) -> tuple[Seat, ...]:
    """Each learner as `player` finds them. If two have been merged, the second is a guest."""
    found: list[Seat] = []
    for seat in seats:
        learner = player(seat.learner.id)
        is_seated = any(learner.id == earlier.learner.id for earlier in found)
        found.append(replace(seat, learner=player(GUEST.id) if is_seated else learner))
    return tuple(found)


def check_players(kind: GameKind, players: int) -> None:
    if players not in kind.sizes:
        cure = "Add a player or a computer." if players < kind.sizes.start else "Leave some out."
        raise Illegal(f"{kind.title} is for {kind.players_text}, not {players}. {cure}")


def seated(
    learners: Sequence[Learner], computer_count: int, strength: str = computers.USUAL_STRENGTH
) -> tuple[Seat, ...]:
    return (*map(Seat, learners), *[Seat(strength=strength)] * computer_count)

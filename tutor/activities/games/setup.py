"""Which game is played, by whom, and with which rules."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import count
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
        """The numbers of players that the game allows."""
        return range(self.players[0], self.players[1] + 1)

    @property
    def players_text(self) -> str:
        fewest, most = self.players
        return counted(most, "player") if fewest == most else f"{fewest} to {most} players"

    def usual_rules(self, players: int) -> dict[str, Any]:
        """Return the rules that this many players get if they choose nothing."""
        switches = {name: value for name, value in _SWITCHES.items() if name in self.options}
        for_this_size = self.rules_by_players.get(str(players), {})
        return {**switches, **self.rules, **for_this_size}

    def offered(self, players: int) -> list[str]:
        """Return the names of the rules that this many players may change."""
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
    """The name of a visitor, or of a robot that stands in. It is kept only in the game."""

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
        """Put a robot in the seat. It has its own name, so nothing it does is said of the child."""
        return replace(self, strength=computers.USUAL_STRENGTH, name=f"{self.learner.name}'s robot")

    def given_back(self) -> "Seat":
        """Take the robot out of the seat, so that it is the learner's again."""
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
        """How many of the players are people, and not computers."""
        return sum(seat.is_person for seat in self.seats)

    @property
    def learners(self) -> list[Learner]:
        """The people who are playing, other than guests."""
        return [seat.learner for seat in self.seats if seat.is_learner]

    def limit_seconds(self, place: int) -> int:
        """Return a seat's time for a turn: as chosen, or else their usual. 0 with no clock."""
        seat = self.seats[place]
        if not self.kind.timed:
            return 0
        if seat.seconds:
            return seat.seconds
        return settings.LIMITS[self.rules["top"]].of(seat.learner)

    @property
    def names(self) -> tuple[str, ...]:
        """A different name for every seat. A learner always keeps their own."""
        taken = {name_key(learner.name) for learner in self.learners}
        guest_names = _guest_names()
        computer_names = iter(computers.NAMES)
        names = []
        for seat in self.seats:
            if seat.is_learner:
                name = seat.learner.name
            else:
                spare_names = guest_names if seat.is_person else computer_names
                name = _free_name(seat, spare_names, taken)
            names.append(name)
            taken.add(name_key(name))
        return tuple(names)

    @property
    def has_steals(self) -> bool:
        return bool(self.rules.get("unaided"))

    def check(self) -> None:
        """Refuse a game that cannot be played like this."""
        kind = self.kind
        players = len(self.seats)
        check_players(kind, players)
        seated_ids = set()
        for learner in self.learners:
            if learner.id in seated_ids:
                raise Illegal(f"{learner.name} can only have one seat.")
            seated_ids.add(learner.id)
        for name in self.choices:
            if name not in kind.offered(players):
                option = _OPTION_NAMES.get(name, name)
                raise Illegal(f"{kind.title} for {players} has no choice of {option}.")
        for seat in self.seats:
            if seat.seconds and not kind.timed:
                raise Illegal(f"{kind.title} has no clock. The timed game is 13-up-timed.")
            check_limit(seat.seconds or LIMIT_SECONDS.start)
        if self.choices.get("target", 1) not in TARGETS:
            raise Illegal(f"The target can be from {TARGETS[0]} to {TARGETS[-1]}.")
        if self.choices.get("rounds", players) not in fair_round_counts(players):
            raise Illegal(
                f"So that all call equally often, play a multiple of {players} rounds, "
                f"up to {MOST_ROUNDS}."
            )

    def as_data(self) -> dict[str, Any]:
        """Return the set-up as it is saved.

        Learners go by id alone, so a renamed one keeps their seat and a removed one is gone.
        """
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
        """Read a saved set-up. `learner` finds a player by id. Spoiled data raises an error.

        Every saved rule is kept, so that a game goes on by the rules it began with.
        """
        saved_seats = [_seat_from_data(seat) for seat in data["seats"]]
        seats = with_players(saved_seats, learner)
        kind = GAMES[key]
        rules = data["rules"]
        usual = kind.usual_rules(len(seats))
        check_players(kind, len(seats))
        are_seats_known = all(seat.is_person or seat.strength in COMPUTERS for seat in seats)
        are_rules_well_typed = all(type(rule) is type(usual[name]) for name, rule in rules.items())
        if not (are_seats_known and are_rules_well_typed):
            raise ValueError(f"{data} is no set-up of {key}.")
        # These two are looked up, so that a seat or a division that does not exist raises an error.
        first = data.get("first")
        if first is not None:
            first = range(len(seats))[first]
        division = DIVISIONS[data["division"]].number if data.get("division") else 0
        return cls(
            kind,
            seats,
            choices=rules,
            own_dice=bool(data["own_dice"]),
            faces=data["faces"],
            code=data["code"],
            first=first,
            division=division,
            season=data.get("season", 1),
            is_apart=bool(data.get("apart")),
        )

    def with_seat(self, place: int, seat: Seat) -> "Setup":
        seats = list(self.seats)
        seats[place] = seat
        return replace(self, seats=tuple(seats))

    def tidied(self) -> "Setup":
        """Drop each choice that is the usual one, or does not suit this game and its seats."""
        players = len(self.seats)
        usual = self.kind.usual_rules(players)
        offered = self.kind.offered(players)
        rules = self.rules
        choices = {name: rules[name] for name in offered if rules[name] != usual[name]}
        if choices.get("rounds", 0) % players:
            del choices["rounds"]
        return replace(self, choices=choices)


def _guest_names() -> Iterator[str]:
    yield "Guest"
    for number in count(2):
        yield f"Guest {number}"


def _free_name(seat: Seat, spare_names: Iterator[str], taken: set[str]) -> str:
    """Name a guest or a computer: by its own name if that is free, or else by the next spare."""
    own_name = RIVALS[seat.strength].name if seat.strength in RIVALS else seat.name
    if own_name and name_key(own_name) not in taken:
        return own_name
    return next(name for name in spare_names if name_key(name) not in taken)


def fair_round_counts(players: int) -> range:
    """Return the lengths of game in which every player calls equally often."""
    return range(players, MOST_ROUNDS + 1, players)


def _seat_as_data(seat: Seat) -> dict[str, Any]:
    data = {"learner": seat.learner.id, "strength": seat.strength, "seconds": seat.seconds}
    if seat.name:
        data["name"] = seat.name
    return data


def _seat_from_data(data: Mapping[str, Any]) -> Seat:
    """Read a saved seat. Its learner has only an id, until `with_players` looks them up."""
    learner = Learner(data["learner"], "")
    return Seat(learner, data["strength"], data["seconds"], str(data.get("name", "")))


def with_players(seats: Sequence[Seat], player: Callable[[str], Learner]) -> tuple[Seat, ...]:
    """Look up each seat's learner with `player`. If two have been merged, the second is a guest."""
    found: list[Seat] = []
    for seat in seats:
        learner = player(seat.learner.id)
        if any(learner.id == earlier.learner.id for earlier in found):
            learner = player(GUEST.id)
        found.append(replace(seat, learner=learner))
    return tuple(found)


def check_players(kind: GameKind, players: int) -> None:
    if players not in kind.sizes:
        cure = "Add a player or a computer." if players < kind.sizes.start else "Leave some out."
        raise Illegal(f"{kind.title} is for {kind.players_text}, not {players}. {cure}")


def seated(
    learners: Sequence[Learner], computer_count: int, strength: str = computers.USUAL_STRENGTH
) -> tuple[Seat, ...]:
    """Return a seat for each learner, followed by this many computers."""
    people = [Seat(learner) for learner in learners]
    computer_seats = [Seat(strength=strength)] * computer_count
    return (*people, *computer_seats)

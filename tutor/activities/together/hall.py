"""Where the windows of one server meet: its open tables, its games, and its race."""

import threading
from collections.abc import Callable
from functools import partial
from random import choice
from typing import Any
from weakref import WeakKeyDictionary

from exercises.answers import tidy
from exercises.errors import Illegal
from tutor.activities import saved_games
from tutor.activities.games import lobby
from tutor.activities.games.session import GameSession
from tutor.activities.games.setup import Setup
from tutor.activities.together.gathering import Gathering, Player
from tutor.activities.together.presence import Presence
from tutor.activities.together.race import Race
from tutor.activities.together.seated import Seated
from tutor.activities.together.table import SharedTable
from tutor.household.household import Household
from tutor.store.games import SavedGame
from tutor.timing.clock import Clock
from tutor.timing.told_clock import ToldClock

_WORDS = (
    "ant bag bed bug bus cap cow cub cup dog egg elf fan fox fun gem gum hat hen hug jam jet kit "
    "log map mud net nut owl pan pen pig pot pup ram rug sky top toy van web yak zip zoo"
)
"""The names for tables. Each is easy to say across a room, and to spell."""


class Hall:
    """The tables and the race that one server's windows share.

    Nothing here is stored. A game is saved as it goes, and its table can be laid again from that.
    """

    def __init__(self, clock: Clock, new_household: Callable[[Clock], Household]) -> None:
        """Each table has a household of its own, since it belongs to no one window."""
        self._clock = clock
        self._new_household = new_household
        self._lock = threading.Lock()
        self._gatherings: tuple[Gathering, ...] = ()
        self._tables: dict[str, SharedTable] = {}
        """The games in play, by their sitting."""
        self._rematches = WeakKeyDictionary[SharedTable, Gathering]()
        """For a table whose game is over, where its players are gathering to play again."""
        self.race: Race | None = None

    # Before a game

    @property
    def open_tables(self) -> list[Gathering]:
        return [
            gathering for gathering in self._gatherings if gathering.host and gathering.has_room
        ]

    def open_table(self, wishes: Setup, host: Player) -> Gathering:
        with self._lock:
            return self._open(wishes, host)

    def _open(self, wishes: Setup, host: Player) -> Gathering:
        """Open a gathering under a word that is not in use. The caller holds the lock."""
        taken = {gathering.word for gathering in self._gatherings}
        free = [word for word in _WORDS.split() if word not in taken]
        if not free:
            raise Illegal("Every table is in use. Join one of them.")
        computers = sum(seat.learner.is_guest for seat in wishes.seats)
        gathering = Gathering(choice(free), wishes, computers, (host,))
        self._gatherings = (*self._gatherings, gathering)
        return gathering

    def named(self, typed: str) -> Gathering:
        """Return the gathering whose word was typed."""
        word = tidy(typed).strip(" .!")
        for gathering in self._gatherings:
            if gathering.word == word:
                return gathering
        raise Illegal("No table has that word. Ask your friend for it again.")

    def join(self, gathering: Gathering, player: Player) -> None:
        with self._lock:
            if not gathering.joined:
                raise Illegal("That table has closed.")
            gathering.add(player)
        gathering.wake_all()

    def play_again(self, table: SharedTable, player: Player) -> Gathering:
        """The first to ask opens a table for the same game, and the others join it."""
        with self._lock:
            gathering = self._rematches.get(table)
            if gathering and gathering.joined and gathering.has_room:
                gathering.add(player)
            else:
                gathering = self._open(table.session.rematch, player)
                self._rematches[table] = gathering
        gathering.wake_all()
        return gathering

    def change(self, gathering: Gathering, wishes: Setup, computers: int) -> None:
        with self._lock:
            gathering.wishes = wishes
            gathering.computers = computers
        gathering.wake_all()

    def go_away(self, gathering: Gathering, presence: Presence) -> None:
        """Take a window's player out of a gathering, which closes if it is then empty."""
        with self._lock:
            gathering.remove(presence)
            self._gatherings = tuple(other for other in self._gatherings if other.joined)
        gathering.wake_all()

    # During a game

    def start(self, gathering: Gathering) -> None:
        """Begin the game with whoever is there now, unless it has begun already."""
        with self._lock:
            players = gathering.players
            if gathering.table or not players:
                return
            setup = gathering.setup_for([player.learner for player in players])
            ids = [player.learner.id for player in players]
            gathering.table = self._lay(ids, partial(lobby.start, setup=setup))
        gathering.wake_all()

    def _lay(
        self, player_ids: list[str], begin: Callable[[Household], GameSession[Any]]
    ) -> SharedTable:
        """Make a table, with the session that `begin` starts in the table's own household."""
        clock = ToldClock(self._clock)
        household = self._new_household(clock)
        household.store.may_show = lambda learner: learner.id in player_ids
        table = SharedTable(begin(household), clock)
        self._tables[table.session.sitting] = table
        return table

    def sit_at(self, table: SharedTable, household: Household, player: Player) -> Seated:
        with self._lock:
            return self._sit_at(table, household, player)

    def _sit_at(self, table: SharedTable, household: Household, player: Player) -> Seated:
        place = table.place_of(player.learner)
        if place is None:
            raise Illegal("That game began without you.")
        with table.in_hand(place, household.store.database.patience):
            table.sit_down(place, player.presence)
        # The table may have been cleared meanwhile, if all the others left it.
        self._tables.setdefault(table.session.sitting, table)
        return Seated(household, table, place, player.presence)

    def come_back_to(self, saved: SavedGame, household: Household, player: Player) -> Seated:
        """Seat a player in a saved game: at the table that the others are at, or else a new one."""
        with self._lock:
            table = self._tables.get(saved.id)
            if not table or table.is_broken:
                table = self._lay(saved.player_ids, partial(saved_games.resume, saved=saved))
            return self._sit_at(table, household, player)

    def leave(self, seated: Seated) -> None:
        """Take a player away from their table. The last to go clears it."""
        table = seated.table
        try:
            seated.leave()
        finally:
            with self._lock:
                is_empty = not table.presences
                if is_empty and self._tables.get(seated.sitting) is table:
                    del self._tables[seated.sitting]
        # Their own window now brings their saved report up to date, as after any game.
        seated.household.changed.update(learner.id for learner in seated.learners)

    # The race

    def open_race(self, best_before: int, projector: Presence) -> Race:
        """Open a new race. It replaces the last, unless that is still on and being shown."""
        with self._lock:
            if self.race and self.race.is_open and self.race.projector.is_here:
                raise Illegal("A race is on already, on another page.")
            if self.race:
                self.race.call_off()
            self.race = Race(self._clock, best_before, projector)
            return self.race

    @property
    def race_to_join(self) -> Race | None:
        """The open race, unless it has not begun and the page that would start it has gone."""
        race = self.race
        if not race or not race.is_open:
            return None
        return race if race.has_begun or race.projector.is_connected else None

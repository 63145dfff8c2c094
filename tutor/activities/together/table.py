"""One game, played from several devices.

There is one session, as on one screen, and its players' threads take turns at it. After each act
the table lays out a `Scene`, which any of them can read with no wait.
"""

import threading
from collections import deque
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from typing import Any, NamedTuple

from exercises.errors import Refused
from tutor.activities.core.activity import Corner
from tutor.activities.core.note import Note, Tone
from tutor.activities.core.prompt import Ask, Prompt
from tutor.activities.core.scores import Scoreboard
from tutor.activities.core.task import Task
from tutor.activities.games.session import GameSession
from tutor.activities.games.setup import Seat
from tutor.activities.together.presence import Presence
from tutor.learner.names import Learner
from tutor.store.patience import Patience
from tutor.timing.told_clock import ToldClock

SILENT_SECONDS = 120
"""Whoever keeps the table waiting this long, with no tap, has as good as dropped out."""
_ARRIVING_SECONDS = 5
"""How long a new table expects its players, as after the server starts again."""
_MOST_NOTES = 8
QUESTIONS = (Ask.LINE, Ask.MARKS, Ask.CHOICE)
_TO_READ = (Ask.READ, Ask.READY)


class Scene(NamedTuple):
    """The game as it stands."""

    step: int
    """It goes up whenever an answer that was on its way would no longer mean the same."""
    prompt: Prompt
    task: Task | None
    asked: tuple[int, ...]
    """The seats that can move the game on."""
    is_open_to_all: bool
    """Whether the others may help."""
    is_timed: bool
    seats: tuple[Seat, ...]
    names: tuple[str, ...]
    scoreboard: Scoreboard
    title: str
    corner: Corner
    rolls: int


class SharedTable:
    """One game session that several windows share, and who is in each of its seats.

    Its clock moves only by the time reported by the device of the player who is asked.
    """

    def __init__(self, session: GameSession[Any], clock: ToldClock) -> None:
        self.session = session
        self.clock = clock
        self.lock = threading.Lock()
        self.presences: dict[int, Presence] = {}
        """By seat. A player who has left has none."""
        self.is_broken = False
        """After an error the session may be ahead of its save, so it is used no more."""
        self.version = 0
        """It goes up whenever the players' pages may need to change."""
        self._notes = [deque[Note](maxlen=_MOST_NOTES) for _ in session.names]
        """For each seat, the notes that its player has not yet taken."""
        self._wanted_back: set[int] = set()
        """The seats whose players have come back, and are waiting for their robots to get up."""
        self._have_read: set[int] = set()
        """The seats that have gone on from the prompt that is there to read."""
        self._moves_told = -1
        """The session's count of moves, when notes were last handed out."""
        self._step = 0
        self._step_is_for: object = None
        """The moment, the kind of prompt and the seats asked, which the step stands for."""
        self._have_left: set[int] = set()
        self._laid_at = clock.elapsed()
        self._asked_at = self._laid_at
        self.scene = self._lay_out_scene()
        self._hand_out_notes(None, self.scene)

    def place_of(self, learner: Learner) -> int | None:
        for place, seat in enumerate(self.scene.seats):
            if seat.learner.id == learner.id:
                return place
        return None

    @property
    def missing(self) -> int | None:
        """The seat that the game is waiting for, if its player has dropped out."""
        asked = self.scene.asked
        if len(asked) != 1:
            return None
        return asked[0] if self._has_dropped_out(asked[0]) else None

    def _has_dropped_out(self, place: int) -> bool:
        """Whether a seat's player has left, never arrived, looked away, or been silent too long."""
        now = self.clock.elapsed()
        presence = self.presences.get(place)
        if not presence:
            return place in self._have_left or now - self._laid_at > _ARRIVING_SECONDS
        silent_seconds = now - max(self._asked_at, presence.tapped_at)
        return not presence.is_here or silent_seconds > SILENT_SECONDS

    def take_notes(self, place: int) -> list[Note]:
        """Remove and return a seat's notes, one at a time, since another thread may add more."""
        waiting = self._notes[place]
        return [waiting.popleft() for _ in range(len(waiting))]

    @contextmanager
    def in_hand(self, place: int, patience: Patience) -> Iterator[None]:
        """Lock the table around one player's act, and lay out the scene afterward.

        If a save is held up, it is that player's window that says why, through `patience`.
        """
        with self.lock, self._breaking_on_errors():
            self.session.household.store.database.patience = patience
            try:
                yield
            except Refused:
                self._after_an_act(place)  # A refusal can come with something to say.
                raise
            self._after_an_act(place)

    @contextmanager
    def _breaking_on_errors(self) -> Iterator[None]:
        """Mark the table as broken, and tell everyone, on any error but a refusal."""
        try:
            yield
        except Refused:
            raise
        except Exception:
            self.is_broken = True
            self._wake_all()
            raise

    # Acts. Call these only inside `in_hand`.

    def sit_down(self, place: int, presence: Presence) -> None:
        """Give a seat to this window. Another window loses it at once, and a robot when it can."""
        self.presences[place] = presence
        if self.session.setup.seats[place].is_stood_in:
            self._wanted_back.add(place)
        self._wake_all()

    def get_up(self, place: int, presence: Presence) -> None:
        if self.presences.get(place) is presence:
            del self.presences[place]
            self._have_left.add(place)
            self._wanted_back.discard(place)
            self._wake_all()

    def wants_back(self, place: int) -> bool:
        return place in self._wanted_back

    def stand_in(self, place: int) -> None:
        """Have a robot play for a seat whose player has dropped out."""
        if self.session.game.over:  # All that is left for them to do is to read the last page.
            self.go_on(place)
        else:
            seat = self.session.setup.seats[place]
            self.session.reseat(place, seat.stood_in())

    def go_on(self, place: int) -> None:
        """Go on for one seat. A prompt to read stays until each of its readers has gone on."""
        self._have_read.add(place)
        if self.scene.prompt.ask not in _TO_READ or not self._readers:
            self._have_read = set()
            self.session.go_on()

    # Laying out the scene

    def _after_an_act(self, place: int) -> None:
        """Lay out the new scene after this seat's act, and wake everyone if anything changed."""
        if self.is_broken:
            return
        self._give_seats_back()
        before = self.scene
        self.scene = self._lay_out_scene()
        has_news = self._hand_out_notes(place, before)
        if self.scene.step != before.step:
            self._asked_at = self.clock.elapsed()
        if has_news or self.scene != before:
            self._wake_all()

    def _wake_all(self) -> None:
        self.version += 1
        for presence in self.presences.values():
            presence.wake()

    def _give_seats_back(self) -> None:
        """Send each robot away whose player is back, unless it is in the middle of a turn."""
        session = self.session
        for place in sorted(self._wanted_back):
            if session.can_take_up(place) and not session.game.over:
                self._wanted_back.remove(place)
                session.reseat(place, session.setup.seats[place].given_back())

    def _hand_out_notes(self, actor: int | None, before: Scene) -> bool:
        """Give the session's notes to the seats, and return whether any but the actor got some.

        A move is told to everyone. A hint or a slip is only for the player who is answering.
        """
        has_moved = self.session.moves != self._moves_told
        self._moves_told = self.session.moves
        notes = self.session.take_notes()
        for_others = [note for note in notes if has_moved and not note.is_personal]
        if actor is not None and before.prompt.ask in QUESTIONS:
            for_others = [_with_players_name(note, actor, before.names) for note in for_others]
        for place, waiting in enumerate(self._notes):
            waiting.extend(notes if place == actor else for_others)
        return bool(for_others)

    def _lay_out_scene(self) -> Scene:
        """Return the scene for the game as it now stands, with a new step if it has moved on."""
        session = self.session
        prompt = session.prompt
        if session.moves != self._moves_told:
            self._have_read = set()
        asked = self._who_is_asked(prompt)
        # Helpers answer side by side, so one's find must not make another's stale.
        moment = ("help", session.rolls) if session.is_open_to_all else session.moves
        situation = moment, prompt.ask, asked
        if self._step_is_for != situation:
            self._step_is_for = situation
            self._step += 1
        return Scene(
            step=self._step,
            prompt=prompt,
            task=session.task,
            asked=asked,
            is_open_to_all=session.is_open_to_all,
            is_timed=session.countdown is not None,
            seats=session.setup.seats,
            names=session.names,
            scoreboard=session.scoreboard,
            title=session.title,
            corner=session.corner,
            rolls=session.rolls,
        )

    def _who_is_asked(self, prompt: Prompt) -> tuple[int, ...]:
        """Return the seats that can move the game on. Anyone can, if it concerns only computers."""
        seats = self.session.setup.seats
        everyone = tuple(range(len(seats)))
        if prompt.ask in (Ask.WATCH, Ask.OVER):
            return everyone
        if prompt.ask in _TO_READ:
            return self._readers[:1] or everyone
        worker = self.session.worker
        return (worker,) if seats[worker].is_person else everyone

    @property
    def _readers(self) -> tuple[int, ...]:
        """The people who have yet to read the prompt: whose work it shows, then who plays next."""
        session = self.session
        concerned = [session.held_seat] if session.is_held else []
        if not session.game.over:
            concerned.append(session.game.seat)
        people = (place for place in concerned if session.setup.seats[place].is_person)
        return tuple(place for place in people if place not in self._have_read)


def _with_players_name(note: Note, place: int, names: Sequence[str]) -> Note:
    """Name the player that a note is about. On another's page, a bare "Yes!" would seem theirs."""
    if note.tone is Tone.PLAIN or any(name in note.text for name in names):
        return note
    return replace(note, text=f"For {names[place]}: {note.text}")

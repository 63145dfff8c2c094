"""The scoreboard of a 13 Up game: every board, what is gold on it, and each person's best."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace

from exercises.phrases import counted
from exercises.questions import Total
from exercises.rolling import board_totals
from exercises.thirteen_up.game import Game, Phase
from exercises.thirteen_up.review import Standing
from tutor.activities.core.prompt import Prompt
from tutor.activities.core.scores import ScoreLine, ScoreSheet, score_names
from tutor.activities.games.credit import AloneBest, Credit, credits_in, praise
from tutor.activities.games.log import ActionLog
from tutor.activities.games.setup import Setup
from tutor.store.store import Store


class ScoreKeeper:
    """Works out from one game's log who found what, and saves each person's best."""

    def __init__(
        self, store: Store, setup: Setup, opening: Game, log: ActionLog, sitting: str
    ) -> None:
        self._opening = opening
        self._log = log
        self._is_person = [seat.is_person for seat in setup.seats]
        self._bests: dict[int, AloneBest] = {}
        """By seat. Only the people in a helped game have one."""
        for place, seat in enumerate(setup.seats):
            if seat.is_person and not opening.rules.unaided:
                self._bests[place] = AloneBest(store, seat.learner, opening, sitting)
        self._credits: list[Credit] = []
        self._credits_are_for: Game | None = None

    def credits(self, game: Game) -> list[Credit]:
        """Return each seat's credit. The log is replayed only when the position has changed."""
        if self._credits_are_for is not game:
            self._credits = credits_in(self._opening, self._log, self._is_person)
            self._credits_are_for = game
        return self._credits

    def save_bests(self, game: Game) -> None:
        """Save how many each person found alone. That is 0 if the ending has been taken back."""
        for seat, best in self._bests.items():
            found_alone = len(self.credits(game)[seat].alone) if game.over else 0
            best.save(found_alone)

    def sheet(self, game: Game, setup: Setup) -> ScoreSheet:
        """`setup` has the seats as they are now, since a robot may be standing in."""
        credits = self.credits(game)
        is_person = [seat.is_person for seat in setup.seats]
        claims = []
        for seat, name in enumerate(setup.names):
            claims.append(praise(name, credits[seat], self._bests.get(seat)))
        rows = [credit.by_turn for credit in credits]
        # The tutor crosses off what is missed, so a player can win without finding anything.
        earned_a_win = [seat for seat in game.winners if credits[seat].found]
        key = self._sheet_key(game)
        return ScoreSheet.of(
            is_person, earned_a_win, claims, rows, setup.names, "Found in turn", key
        )

    def _sheet_key(self, game: Game) -> str:
        rest = "steals" if game.rules.unaided else "numbers found with help"
        key = f"The score also counts {rest}."
        if game.players > 1:
            key = f"♦ found the most. {key}"
        if any(move.is_by_a_stand_in for move in self._log.moves(self._opening)):
            key = f"{key} A robot played some of these turns."
        return key


def players(
    game: Game,
    names: Sequence[str],
    credits: Sequence[Credit],
    shown_seat: int | None,
    prompt: Prompt,
) -> list[ScoreLine]:
    """Return a line for each seat.

    `shown_seat` is the seat whose board the prompt has. Its new marks count at once.
    """
    is_marking_unchecked = game.rules.unaided and game.phase in (Phase.REROLL, Phase.MARK)
    acting_seat = None if game.over else game.seat
    # While a turn is being reviewed, its roller is still the one to point at.
    active_seat = shown_seat if prompt.ways else acting_seat
    winners = game.winners if shown_seat is None else ()
    lines = []
    for seat, (name, credit) in enumerate(zip(score_names(names), credits, strict=True)):
        is_shown = seat == shown_seat
        cells = credit.cells(game.boards[seat])
        live_cells = prompt.cells if is_shown else cells
        crossed = game.boards[seat] | _numbers_that_are(live_cells, Standing.GOLD, Standing.HELPED)
        gold = credit.alone | _numbers_that_are(live_cells, Standing.GOLD)
        marked = _numbers_that_are(live_cells, Standing.MARKED)
        score, points = _score(game, seat, crossed)
        if is_shown and is_marking_unchecked and marked:
            score += f", {len(marked)} more marked"
        line = ScoreLine(
            name=name,
            score=score,
            active=seat == active_seat,
            won=seat in winners,
            points=points,
            top=game.rules.board.top,
            cells=cells,
            gold=len(gold),
            on_table=is_shown,
        )
        lines.append(line)
    return lines


def _numbers_that_are(cells: Mapping[int, Standing], *standings: Standing) -> set[int]:
    return {number for number, standing in cells.items() if standing in standings}


def _score(game: Game, seat: int, crossed: Collection[int]) -> tuple[str, str]:
    """Return a seat's score in words, and as a bare number.

    From the last round on, a sum is hidden until its player has worked it out.
    """
    board = game.rules.board
    count = f"{len(crossed)} of {board.top}"
    if not game.rules.by_sum:
        return count, str(len(crossed))
    is_worked_out = game.over or (game.phase is Phase.TOTAL and seat < game.seat)
    if is_worked_out or game.round < board.turns:
        return counted(sum(crossed), "point"), str(sum(crossed))
    return f"{count}, ? points", "?"


def with_gold(prompt: Prompt, credit: Credit, alone_now: Collection[int] | None) -> Prompt:
    """Recolor a prompt's board, so that the numbers its player found alone are gold.

    `alone_now` are those of this turn, which `credit` does not have yet. None means a computer.
    """
    cells = dict(prompt.cells)
    for number, standing in prompt.cells.items():
        if standing is Standing.CROSSED:
            cells[number] = credit.standing_of(number)
        elif standing is Standing.FOUND:
            if alone_now is None:
                cells[number] = Standing.MARKED
            elif number in credit.alone or number in alone_now:
                cells[number] = Standing.GOLD
            else:
                cells[number] = Standing.HELPED
    return replace(prompt, cells=cells)


def ways_to_total(game: Game) -> list[Total]:
    """Return the ways to total the board of the player who acts now, the shortest first.

    A board that is full, or has at most one number crossed off, needs no adding and has none.
    """
    board = game.rules.board
    crossed = game.boards[game.seat]
    return board_totals(board, crossed) if 1 < len(crossed) < board.top else []

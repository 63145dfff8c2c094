"""The scoreboard of a 13 Up game: every board, what is gold on it, and each person's best."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from exercises.phrases import counted
from exercises.questions import Total
from exercises.rolling import board_totals
from exercises.thirteen_up.game import Game, Phase
from exercises.thirteen_up.review import Standing
from tutor.activities.core.prompt import Prompt
from tutor.activities.core.scores import ScoreLine, ScoreSheet
from tutor.activities.games.credit import AloneBest, Credit, credits_in, praise
from tutor.activities.games.log import ActionLog
from tutor.activities.games.setup import Setup
from tutor.store.store import Store

_FOUND = (Standing.GOLD, Standing.HELPED)


class ScoreKeeper:
    """Follows one game's log."""

    def __init__(
        self, store: Store, setup: Setup, opening: Game, log: ActionLog, sitting: str
    ) -> None:
        self._opening = opening
        self._log = log
        self._people = [seat.is_person for seat in setup.seats]
        self._bests = {
            at: AloneBest(store, seat.learner, opening, sitting)
            for at, seat in enumerate(setup.seats)
            if seat.is_person and not opening.rules.unaided
        }
        self._latest: tuple[Game | None, list[Credit]] = None, []

    def credits(self, game: Game) -> list[Credit]:
        if self._latest[0] is not game:
            self._latest = game, credits_in(self._opening, self._log, self._people)
        return self._latest[1]

    def keep_bests(self, game: Game) -> None:
        for seat, best in self._bests.items():
            best.keep(len(self.credits(game)[seat].alone) if game.over else 0)

    def sheet(self, game: Game, setup: Setup) -> ScoreSheet:
        """`setup` has the seats as they are now, since a robot may be standing in."""
        people = [seat.is_person for seat in setup.seats]
        seats = list(enumerate(zip(setup.names, self.credits(game), strict=True)))
        said = [praise(name, credit, self._bests.get(at)) for at, (name, credit) in seats]
        rows = [credit.by_turn for credit in self.credits(game)]
        earned = [at for at in game.winners if self.credits(game)[at].found]
        rest = "steals" if game.rules.unaided else "numbers found with help"
        key = f"The score also counts {rest}."
        if game.players > 1:
            key = f"♦ found the most. {key}"
        if any(move.is_a_stand_ins for move in self._log.moves(self._opening)):
            key = f"{key} A robot played some of these turns."
        return ScoreSheet.of(people, earned, said, rows, setup.names, "Found in turn", key)


def players(
    game: Game, names: Sequence[str], credits: Sequence[Credit], shown: int | None, prompt: Prompt
) -> list[ScoreLine]:
    """`shown` is the seat whose board the prompt has, where new marks count at once.

    From the last round on, a sum is hidden until its player has worked it out.
    """
    board = game.rules.board
    rows = []
    for seat, (name, credit) in enumerate(zip(names, credits, strict=True)):
        cells = credit.cells(game.boards[seat])
        live = prompt.cells if seat == shown and prompt.top else cells
        crossed = game.boards[seat].union(number for number in live if live[number] in _FOUND)
        score = f"{len(crossed)} of {board.top}"
        points = str(len(crossed))
        is_worked = game.over or (game.phase is Phase.TOTAL and seat < game.seat)
        is_totaled = not game.rules.by_sum or is_worked or game.round < board.turns
        if game.rules.by_sum:
            score = counted(sum(crossed), "point") if is_totaled else f"{score}, ? points"
            points = str(sum(crossed)) if is_totaled else "?"
        if seat == shown and game.rules.unaided and game.phase in (Phase.REROLL, Phase.MARK):
            marked = list(live.values()).count(Standing.MARKED)
            score += f", {marked} more marked" if marked else ""
        rows.append(
            ScoreLine(
                name=name,
                score=score,
                active=seat == shown if prompt.ways else seat == game.seat and not game.over,
                won=seat in game.winners and shown is None,
                points=points,
                top=board.top,
                cells=cells,
                gold=len(
                    credit.alone.union(number for number in live if live[number] is Standing.GOLD)
                ),
                on_table=seat == shown,
            )
        )
    return rows


def gilded(prompt: Prompt, credit: Credit, alone_now: Collection[int] | None) -> Prompt:
    """A seat's board with what they found alone in gold. `alone_now` is None for a computer."""
    cells = dict(prompt.cells)
    for number, standing in prompt.cells.items():
        if standing is Standing.CROSSED:
            cells[number] = credit.cells(frozenset({number}))[number]
        elif standing is Standing.FOUND and alone_now is None:
            cells[number] = Standing.MARKED
        elif standing is Standing.FOUND:
            is_gold = number in credit.alone or number in (alone_now or ())
            cells[number] = Standing.GOLD if is_gold else Standing.HELPED
    return replace(prompt, cells=cells)


def ways_to_total(game: Game) -> list[Total]:
    """For the player whose turn it is. A board that is full, or nearly empty, needs none."""
    board = game.rules.board
    crossed = game.boards[game.seat]
    return board_totals(board, crossed) if 1 < len(crossed) < board.top else []

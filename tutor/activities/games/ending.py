"""The end of any game: its result in words, and what it earns each player."""

from collections.abc import Sequence
from dataclasses import replace

from exercises.phrases import listed, signed
from tutor.activities.core.prompt import Ask, Prompt
from tutor.activities.core.scores import ScoreSheet
from tutor.activities.games.position import Position
from tutor.activities.games.setup import Setup
from tutor.household.earned import note_game_played
from tutor.household.household import Household


def winners_line(names: Sequence[str], winners: Sequence[int]) -> str:
    label = "Winner" if len(winners) == 1 else "Winners"
    return f"{label}: {listed(names[seat] for seat in winners)}"


def margin(game: Position) -> str:
    """Say what the game was won by. Empty if it had no single winner, or only one player."""
    if len(game.winners) != 1 or game.players < 2:
        return ""
    scores = [game.score(seat) for seat in range(game.players)]
    best, second = sorted(scores, reverse=True)[:2]
    if best == second:
        return ""
    return f"{signed(best)} to {signed(second)}, a win by {best - second}."


def scores_in_words(game: Position, names: Sequence[str]) -> str:
    """Return each player's score, such as "Ada 12, Robo 9"."""
    return ", ".join(f"{name} {signed(game.score(seat))}" for seat, name in enumerate(names))


def result(
    game: Position, names: Sequence[str], sheet: ScoreSheet, tally: str, league_news: Sequence[str]
) -> Prompt:
    """Return the last prompt of a game, which announces the winner."""
    who = listed(names[seat] for seat in game.winners)
    verb = "wins" if len(game.winners) == 1 else "share the win"
    end_mark = "!" if sheet.has_human_winner else "."
    lines = [*sheet.praise, *league_news]
    if tally:
        lines.append(f"{tally}.")
    lines.append(f"Scores: {scores_in_words(game, names)}.")
    lines.append(winners_line(names, game.winners))
    # A season's end has a page of its own, so the screen needs only the game's points.
    tip = league_news[0] if league_news else ""
    return Prompt(ask=Ask.OVER, text=f"{who} {verb}{end_mark}", tip=tip, line="\n".join(lines))


def reward_players(household: Household, setup: Setup, winners: Sequence[int], rival: str) -> None:
    """Note for each person that they played this game against this rival, and whether they won."""
    for place, seat in enumerate(setup.seats):
        if seat.is_person:
            has_won = place in winners
            note_game_played(household, seat.learner, setup.kind.key, rival, has_won=has_won)


def rematch(setup: Setup, game: Position) -> Setup:
    """Set up the same game again, with the next player starting."""
    first = (game.first + 1) % game.players
    return replace(setup.tidied(), first=first, is_apart=False)

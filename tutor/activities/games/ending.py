"""The end of any game, in words."""

from collections.abc import Sequence

from exercises.phrases import listed, signed
from tutor.activities.core.prompt import Ask, Prompt
from tutor.activities.core.scores import ScoreSheet


def winners_line(names: Sequence[str], winners: Sequence[int]) -> str:
    return (
        f"{'Winners' if len(winners) != 1 else 'Winner'}: {listed(names[seat] for seat in winners)}"
    )


def margin(scores: Sequence[int], winners: Sequence[int]) -> str:
    """What the game was won by."""
    best = sorted(scores, reverse=True)
    if len(winners) != 1 or len(best) < 2 or best[0] == best[1]:
        return ""
    return f"{signed(best[0])} to {signed(best[1])}, a win by {best[0] - best[1]}."


def result(
    names: Sequence[str],
    scores: Sequence[int],
    winners: Sequence[int],
    sheet: ScoreSheet,
    tally: str,
    league_news: Sequence[str],
) -> Prompt:
    each = ", ".join(f"{name} {signed(score)}" for name, score in zip(names, scores, strict=True))
    who = listed(names[seat] for seat in winners)
    text = f"{who} {'wins' if len(winners) == 1 else 'share the win'}"
    lines = (
        *sheet.praise,
        *league_news,
        tally and f"{tally}.",
        f"Scores: {each}.",
        winners_line(names, winners),
    )
    text += "!" if sheet.has_human_winner else "."
    # A season's end has a page of its own, so the screen needs only the game's points.
    tip = league_news[0] if league_news else ""
    return Prompt(ask=Ask.OVER, text=text, tip=tip, line="\n".join(filter(None, lines)))

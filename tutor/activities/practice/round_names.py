"""What the day's four rounds are called."""

from tutor.learner.attempt import Round

NAMES = {Round.WARM_UP: "Warm up", Round.LEARN: "Learn", Round.ROLLS: "Rolls"}
GAME = "Game"
ALL_FOUR = [*NAMES.values(), GAME]


def heading(round: Round | None) -> str:
    """Return a heading such as "Round 2: Learn". None stands for the game."""
    name = NAMES[round] if round else GAME
    return f"Round {ALL_FOUR.index(name) + 1}: {name}"

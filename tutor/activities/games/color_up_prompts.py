"""What each position of a Color Up game asks, and how its scoreboard looks."""

from collections.abc import Sequence
from dataclasses import replace

from exercises import odds
from exercises.answers import tidy
from exercises.color_up.calls import CALLS
from exercises.color_up.game import ROLL_OFF_DIE, Game, Phase
from exercises.color_up.round import Round, Scoring
from exercises.color_up.scoring import BLACK_RANGE, penalty_ranks
from exercises.dice import HANDS, Color, DiceSet, Die, unrolled
from exercises.errors import Unreadable
from exercises.phrases import listed, signed, sum_text
from exercises.questions import Compare
from tutor.activities.core.prompt import Ask, Choice, Faces, Prompt, chosen
from tutor.activities.core.scores import ScoreLine
from tutor.activities.games.asking import Asked

_JOBS = {
    Color.BLACK: "add four dice",
    Color.GREEN: "multiply two dice",
    Color.ROOTS: "two roots, safe from red",
    Color.SQUARE: "one number times itself",
}
_RANGE_CHOICES = (
    Choice("1", "Black wins", "no need to add", value="black", letter="b"),
    Choice("2", "Green wins", "no need to add", value="green", letter="g"),
    Choice("3", "We must add", "either could win", value="can't tell", letter="w"),
)
_YES = ("y", "yes", "add", "can't tell", "cant tell")
_TO_TYPE = {
    None: ("the white die", "Type +, - or x."),
    Color.BLACK: (
        "the four black dice",
        "Type them like this: 4 7 6 13. The other dice can follow.",
    ),
    Color.GREEN: ("the two green dice", "Type them like this: 7 8."),
    Color.ROOTS: ("the two root dice", "For √49 and √16, type 49 16."),
    Color.SQUARE: ("the square die", "For 8², type 8."),
    Color.RED: ("the three red dice", "Type them like this: 5 6 9."),
}


def players(game: Game, names: Sequence[str], asked: int, *, looking_back: bool) -> list[ScoreLine]:
    """`asked` is the seat to point at. With `looking_back`, the round just scored is shown."""
    scores = [game.score(seat) for seat in range(game.players)]
    full = game.rules.target or max(*scores, 40 * game.rules.rounds)
    rolled = game.current if looking_back or game.phase in (Phase.WORK, Phase.OVER) else None
    roles: dict[int, str] = dict.fromkeys(game.callers, "calls")
    roles |= zip(game.order, (*game.picks, *game.calls), strict=False)
    if rolled:
        roles = {**rolled.picks, **rolled.calls}
    dice: dict[int, tuple[Die, ...]] = {}
    if rolled:
        dice = {seat: rolled.hand(color) for seat, color in rolled.picks.items()}
    elif game.round == 1 and not game.picks:
        dice = {seat: (die,) for seat, die in game.roll_off}
    acting = not looking_back and game.phase in (Phase.PICK, Phase.CALL, Phase.WORK)
    return [
        ScoreLine(
            name=name,
            score=signed(scores[seat]),
            points=signed(scores[seat]),
            active=acting and seat == asked,
            won=seat in game.winners and not looking_back,
            share=min(max(scores[seat] / full, 0.0), 1.0),
            role=roles.get(seat, ""),
            dice=dice.get(seat, ()),
            working=_working(game, rolled, seat) if rolled else "",
        )
        for seat, name in enumerate(names)
    ]


def _working(game: Game, rolled: Round, seat: int) -> str:
    """A seat's round score, as far as it has been worked out."""
    waiting = {
        step.stage for step in game.steps if seat == step.seat or step.stage is Scoring.CALLS
    }
    if seat in rolled.calls:
        outcome = f"+{rolled.score(seat)}" if seat in rolled.hits else "miss"
        return "" if Scoring.CALLS in waiting else outcome
    if Scoring.DICE in waiting:
        return "?"
    terms = [rolled.rolled(rolled.picks[seat])]
    if seat in rolled.reds and not any(step.stage is Scoring.DICE for step in game.steps):
        terms.append(rolled.after_reds(seat) - terms[0])
        if Scoring.REDS in waiting:
            return f"{sum_text(terms)} = ?"
    if (effect := rolled.effect) and Scoring.CALLS not in waiting:
        if effect.wipes:
            return f"{effect.name}: 0"
        terms.append(-effect.costs)
    return signed(terms[0]) if len(terms) == 1 else f"{sum_text(terms)} = {signed(sum(terms))}"


def _on_table(rolled: Round, prompt: Prompt) -> Prompt:
    """All the dice; or in an advanced game, which has too many, those that are nobody's."""
    dice = rolled.hand(Color.RED) if rolled.operator else rolled.dice
    return replace(prompt, dice=dice, operator=rolled.operator)


def _before_roll(game: Game, prompt: Prompt) -> Prompt:
    """The dice that are about to be rolled. An advanced game has too many, so one of each."""
    kinds = [HANDS[color][0] for color in game.colors] if game.rules.advanced else game.kinds("")
    if game.phase is Phase.ROLL_OFF:
        kinds = [ROLL_OFF_DIE]
    return replace(prompt, dice=unrolled(kinds), unrolled=True)


def roll_off(game: Game, ask: Ask) -> Prompt:
    again = bool(game.roll_off)
    text = "Those who tied roll again." if again else "The highest roll picks first."
    tip = "" if again else _how_to_win(game)
    enter = "roll" if ask is Ask.READ else ""
    return _before_roll(game, Prompt(ask=ask, text=text, tip=tip, enter=enter))


def _how_to_win(game: Game) -> str:
    rules = game.rules
    scoring = "The bigger total gets a point." if rules.by_rounds_won else "Its dice score for you."
    if rules.rounds:
        return "Take turns: pick a color to score, or call how close it will be. Most points wins."
    return f"Each round, pick a color. {scoring} First to {rules.target} wins."


def type_roll_off(name: str, dice: DiceSet) -> Prompt:
    text = f"Who picks first? Roll a basic black die for {name}, and type it."
    faces = Faces.of([ROLL_OFF_DIE], dice)
    return Prompt(ask=Ask.LINE, text=text, line=text, enter="next", faces=faces)


def type_roll(color: Color | None, dice: DiceSet) -> Prompt:
    which, tip = _TO_TYPE[color]
    text = f"Roll {which}. What do you see?"
    line = f"{text} {tip}"
    prompt = Prompt(ask=Ask.LINE, text=text, line=line, tip=tip, enter="next", unrolled=True)
    if color is None:
        white = Faces(tuple(dict.fromkeys(dice.operators)))
        return replace(prompt, operator="?", symbols=("+", "-", "x"), faces=(white,))
    kinds = HANDS[color]
    return replace(prompt, dice=unrolled(kinds), symbols=(" ",), faces=Faces.of(kinds, dice))


def _choosing(text: str, choices: Sequence[Choice]) -> Prompt:
    line = listed(
        (f"{choice.key} {choice.label.lower()} ({choice.detail})" for choice in choices), "or"
    )
    return Prompt(
        ask=Ask.CHOICE, text=text, line=f"{text} {line}.", choices=tuple(choices), can_coach=True
    )


def picking(game: Game, name: str) -> Prompt:
    choices = []
    dice = _before_roll(game, Prompt(ask=Ask.CHOICE)).dice
    for color in game.free_colors:
        scores = odds.spread(color, game.rules.dice)
        detail = f"{_JOBS[color]}: {min(scores)} to {max(scores)}"
        own = tuple(place for place, die in enumerate(dice) if die.color is color)
        key = str(game.colors.index(color) + 1)
        choices.append(Choice(key, color.capitalize(), detail, own, color.value, color.value[0]))
    trailing = game.round > 1 and not game.rules.by_rounds_won and not game.picks
    lowest = trailing and game.totals[game.seat] < game.totals[game.rollers[1]]
    why = " You are behind, so you go first." if lowest else ""
    return _before_roll(game, _choosing(f"{name}, pick a color.{why}", choices))


def calling(game: Game, name: str) -> Prompt:
    choices = [
        Choice(str(number), call.name, f"within {call.within}: {call.pays} points", value=key)
        for number, (key, call) in enumerate(CALLS.items(), 1)
    ]
    return _before_roll(game, _choosing(f"{name}, how close will black and green be?", choices))


def watching(game: Game, name: str) -> Prompt:
    if game.phase is Phase.WORK:
        calls = game.steps[0].stage is Scoring.CALLS
        text = "Was a call right?" if calls else f"Working out {name}'s score…"
        return _on_table(game.current, Prompt(ask=Ask.WATCH, text=text))
    text = "Rolling…" if game.phase is Phase.ROLL else f"{name} is choosing…"
    return _before_roll(game, Prompt(ask=Ask.WATCH, text=text))


def range_answer(text: str) -> str:
    """A choice at "Do we need to add?", as the winner that it names."""
    said = tidy(text).strip(" .!")
    if said in ("n", "no"):
        raise Unreadable("Then who wins? Choose black or green.")
    return chosen(_RANGE_CHOICES, "3" if said in _YES else said).value


def reading(game: Game, text: str) -> Prompt:
    """The dice, while something that has been said is read."""
    return _on_table(game.current, Prompt(ask=Ask.READ, text=text, enter="go on"))


def asking(game: Game, names: Sequence[str], asked: Asked, prompt: Prompt) -> Prompt:
    name = names[asked.seat]
    rolled = game.current
    black = rolled.rolled(Color.BLACK)
    green = rolled.rolled(Color.GREEN)
    if isinstance(asked.question, Compare):
        low = BLACK_RANGE[0]
        high = BLACK_RANGE[-1]
        text = f"{name}, green has {green}. Black makes {low} to {high}. Do we need to add?"
        choosing = replace(_choosing(text, _RANGE_CHOICES), can_coach=False, can_skip=True)
        return replace(choosing, dice=rolled.hand(Color.GREEN))
    if asked.question.skill == "bigger":
        text = f"{name}, black has {black} and green has {green}. Type the bigger one."
        return _on_table(
            rolled, replace(prompt, text=text, line=text, arithmetic=f"{black} or {green}?")
        )
    if asked.is_aside:
        text = f"{name}, add these two black dice."
        return replace(prompt, text=text, line=f"{name}: {prompt.line}")
    owner = game.steps[0].seat
    return _total(game, name if owner == asked.seat else f"{name}, help {names[owner]}", prompt)


def _total(game: Game, name: str, prompt: Prompt) -> Prompt:
    step = game.steps[0]
    rolled = game.current
    text = prompt.text
    if step.stage is Scoring.REDS:
        reds = sum_text([die.value for die in rolled.reds[step.seat]])
        text = f"{red_reason(rolled, step.seat).capitalize()}: {reds}."
    prompt = replace(prompt, text=f"{name}: {text}", line=f"{name}: {prompt.line}", can_coach=True)
    if rolled.operator and prompt.dice:
        return prompt
    if not rolled.operator:
        lit = tuple(at for at, die in enumerate(rolled.dice) if die in prompt.dice)
        prompt = replace(prompt, lit=lit)
    return _on_table(rolled, prompt)


def red_reason(rolled: Round, seat: int) -> str:
    scores = [rolled.rolled(rolled.picks[roller]) for roller in rolled.reds]
    rank = dict(zip(rolled.reds, penalty_ranks(scores), strict=True))[seat]
    score = rolled.rolled(rolled.picks[seat])
    if (tied := scores.count(score)) > 1:
        reds = "smallest" if rank == 0 else "biggest"
        return f"{tied} players tied at {score}, so each loses the two {reds} reds"
    if rank == 2:
        return "the top score loses all three reds"
    if rank == 0:
        return "the lowest score loses the two smallest reds"
    place = "the top score" if len(rolled.reds) == 2 else "second place"
    return f"{place} loses the two biggest reds"


def round_over(game: Game, names: Sequence[str], ask: Ask) -> Prompt:
    rolled = game.current
    if not game.rules.by_rounds_won:
        tied = not game.over and not game.rules.rounds and max(game.totals) >= game.rules.target
        text = "It's a tie at the top, so we play on!" if tied else "The scores are in."
    elif rolled.winner is None:
        text = "A tie! Nobody scores."
    else:
        text = f"{names[rolled.winner]} wins the round with {rolled.picks[rolled.winner]}!"
    enter = "see who won" if game.over else "next round"
    totals = ", ".join(
        f"{name} {signed(total)}" for name, total in zip(names, game.totals, strict=True)
    )
    prompt = Prompt(
        ask=ask, text=text, line=f"{text} {totals}.", enter=enter if ask is Ask.READ else ""
    )
    return _on_table(rolled, prompt)

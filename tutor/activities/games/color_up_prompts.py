"""What each position of a Color Up game asks."""

from collections.abc import Sequence
from dataclasses import replace

from exercises import odds
from exercises.answers import tidy
from exercises.color_up.calls import CALLS
from exercises.color_up.game import ROLL_OFF_DIE, Game, Phase
from exercises.color_up.round import Round, Scoring
from exercises.color_up.scoring import BLACK_RANGE
from exercises.dice import HANDS, Color, DiceSet, Die, unrolled
from exercises.errors import Unreadable
from exercises.phrases import listed, signed, sum_text
from exercises.questions import Compare
from tutor.activities.core.prompt import Ask, Choice, Faces, Prompt, chosen
from tutor.activities.games.asking import SeatQuestion
from tutor.activities.games.color_up_story import red_reason

_JOBS = {
    Color.BLACK: "add four dice",
    Color.GREEN: "multiply two dice",
    Color.ROOTS: "two roots, safe from red",
    Color.SQUARE: "one number times itself",
}
_MUST_ADD = Choice("3", "We must add", "either could win", value="can't tell", letter="w")
_RANGE_CHOICES = (
    Choice("1", "Black wins", "no need to add", value="black", letter="b"),
    Choice("2", "Green wins", "no need to add", value="green", letter="g"),
    _MUST_ADD,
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
"""For each color of real dice: its name, and how to type it. None is the white die."""


def _on_table(rolled: Round, prompt: Prompt) -> Prompt:
    """Add the dice that were rolled. An advanced game has too many, so it shows only the reds."""
    dice = rolled.hand(Color.RED) if rolled.operator else rolled.dice
    return replace(prompt, dice=dice, operator=rolled.operator)


def _dice_to_roll(game: Game) -> tuple[Die, ...]:
    """Return the dice to show before a roll. An advanced game shows just one of each color."""
    if game.phase is Phase.ROLL_OFF:
        return unrolled([ROLL_OFF_DIE])
    if game.rules.advanced:
        return unrolled([HANDS[color][0] for color in game.colors])
    return unrolled(game.kinds(""))


def _before_roll(game: Game, prompt: Prompt) -> Prompt:
    return replace(prompt, dice=_dice_to_roll(game), unrolled=True)


def roll_off(game: Game, ask: Ask) -> Prompt:
    """Announce the roll that decides who picks first."""
    was_tied = bool(game.roll_off)
    text = "Those who tied roll again." if was_tied else "The highest roll picks first."
    tip = "" if was_tied else _how_to_win(game)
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
    """Ask what the real dice of one color show. None is the white die."""
    dice_name, tip = _TO_TYPE[color]
    text = f"Roll {dice_name}. What do you see?"
    line = f"{text} {tip}"
    prompt = Prompt(ask=Ask.LINE, text=text, line=line, tip=tip, enter="next", unrolled=True)
    if color is None:
        white = Faces(tuple(dict.fromkeys(dice.operators)))
        return replace(prompt, operator="?", symbols=("+", "-", "x"), faces=(white,))
    kinds = HANDS[color]
    return replace(prompt, dice=unrolled(kinds), symbols=(" ",), faces=Faces.of(kinds, dice))


def _choosing(text: str, choices: Sequence[Choice]) -> Prompt:
    """Return a prompt that offers these choices, and that lists them for line mode."""
    options = [f"{choice.key} {choice.label.lower()} ({choice.detail})" for choice in choices]
    line = f"{text} {listed(options, 'or')}."
    return Prompt(ask=Ask.CHOICE, text=text, line=line, choices=tuple(choices), can_coach=True)


def picking(game: Game, name: str) -> Prompt:
    """Ask a roller to pick one of the colors that are still free."""
    choices = [_color_choice(game, color) for color in game.free_colors]
    text = f"{name}, pick a color."
    lowest_picks_first = game.round > 1 and not game.rules.by_rounds_won
    if lowest_picks_first and not game.picks:
        next_roller = game.rollers[1]
        if game.totals[game.seat] < game.totals[next_roller]:
            text += " You are behind, so you go first."
    return _before_roll(game, _choosing(text, choices))


def _color_choice(game: Game, color: Color) -> Choice:
    scores = odds.spread(color, game.rules.dice)
    detail = f"{_JOBS[color]}: {min(scores)} to {max(scores)}"
    dice = _dice_to_roll(game)
    places = tuple(place for place, die in enumerate(dice) if die.color is color)
    key = str(game.colors.index(color) + 1)
    return Choice(key, color.capitalize(), detail, places, value=color.value, letter=color.value[0])


def calling(game: Game, name: str) -> Prompt:
    """Ask a caller to call how close the two totals will be."""
    choices = []
    for number, (key, call) in enumerate(CALLS.items(), 1):
        detail = f"within {call.within}: {call.pays} points"
        choices.append(Choice(str(number), call.name, detail, value=key))
    return _before_roll(game, _choosing(f"{name}, how close will black and green be?", choices))


def watching(game: Game, name: str) -> Prompt:
    """Show a move that needs no answer: a roll, a computer's choice, or a step of the scoring."""
    if game.phase is Phase.WORK:
        is_judging_calls = game.steps[0].stage is Scoring.CALLS
        text = "Was a call right?" if is_judging_calls else f"Working out {name}'s score…"
        return _on_table(game.current, Prompt(ask=Ask.WATCH, text=text))
    text = "Rolling…" if game.phase is Phase.ROLL else f"{name} is choosing…"
    return _before_roll(game, Prompt(ask=Ask.WATCH, text=text))


def range_answer(text: str) -> str:
    """Read an answer to "Do we need to add?" as "black", "green" or "can't tell"."""
    typed = tidy(text).strip(" .!")
    if typed in ("n", "no"):
        raise Unreadable("Then who wins? Choose black or green.")
    if typed in _YES:
        return _MUST_ADD.value
    return chosen(_RANGE_CHOICES, typed).value


def reading(game: Game, text: str) -> Prompt:
    """Show the dice, and wait while something that has been said is read."""
    return _on_table(game.current, Prompt(ask=Ask.READ, text=text, enter="go on"))


def asking(game: Game, names: Sequence[str], asked: SeatQuestion, prompt: Prompt) -> Prompt:
    """Fit a task's prompt to the game: address it to its player, and show the dice."""
    name = names[asked.seat]
    rolled = game.current
    if isinstance(asked.question, Compare):
        return _do_we_need_to_add(rolled, name)
    if asked.question.skill == "bigger":
        return _which_is_bigger(rolled, name, prompt)
    if asked.is_aside:
        text = f"{name}, add these two black dice."
        return replace(prompt, text=text, line=f"{name}: {prompt.line}")
    owner = game.steps[0].seat
    address = name if owner == asked.seat else f"{name}, help {names[owner]}"
    return _total(game, address, prompt)


def _do_we_need_to_add(rolled: Round, name: str) -> Prompt:
    green = rolled.rolled(Color.GREEN)
    black_range = f"{BLACK_RANGE[0]} to {BLACK_RANGE[-1]}"
    text = f"{name}, green has {green}. Black makes {black_range}. Do we need to add?"
    prompt = _choosing(text, _RANGE_CHOICES)
    return replace(prompt, can_coach=False, can_skip=True, dice=rolled.hand(Color.GREEN))


def _which_is_bigger(rolled: Round, name: str, prompt: Prompt) -> Prompt:
    black = rolled.rolled(Color.BLACK)
    green = rolled.rolled(Color.GREEN)
    text = f"{name}, black has {black} and green has {green}. Type the bigger one."
    prompt = replace(prompt, text=text, line=text, arithmetic=f"{black} or {green}?")
    return _on_table(rolled, prompt)


def _total(game: Game, address: str, prompt: Prompt) -> Prompt:
    """Ask this step's total. `address` opens the sentence, as "Ada" or "Ada, help Robo" does."""
    step = game.steps[0]
    rolled = game.current
    text = prompt.text
    if step.stage is Scoring.REDS:
        reds = sum_text([die.value for die in rolled.reds[step.seat]])
        text = f"{red_reason(rolled, step.seat).capitalize()}: {reds}."
    line = f"{address}: {prompt.line}"
    prompt = replace(prompt, text=f"{address}: {text}", line=line, can_coach=True)
    is_advanced = bool(rolled.operator)
    if is_advanced:
        # There are too many dice to show them all, so a question with dice keeps just its own.
        return prompt if prompt.dice else _on_table(rolled, prompt)
    lit = tuple(place for place, die in enumerate(rolled.dice) if die in prompt.dice)
    return _on_table(rolled, replace(prompt, lit=lit))


def round_over(game: Game, names: Sequence[str], ask: Ask) -> Prompt:
    """Show how the round ended. Line mode is told everyone's total too."""
    text = _round_result(game, names)
    totals = [f"{name} {signed(total)}" for name, total in zip(names, game.totals, strict=True)]
    line = f"{text} {', '.join(totals)}."
    enter = ""
    if ask is Ask.READ:
        enter = "see who won" if game.over else "next round"
    return _on_table(game.current, Prompt(ask=ask, text=text, line=line, enter=enter))


def _round_result(game: Game, names: Sequence[str]) -> str:
    rules = game.rules
    if not rules.by_rounds_won:
        has_reached_target = not rules.rounds and max(game.totals) >= rules.target
        if has_reached_target and not game.over:
            return "It's a tie at the top, so we play on!"
        return "The scores are in."
    winner = game.current.winner
    if winner is None:
        return "A tie! Nobody scores."
    return f"{names[winner]} wins the round with {game.current.picks[winner]}!"

"""What each position of a 13 Up game asks, and how its board looks."""

from collections.abc import Sequence
from dataclasses import replace
from string import ascii_lowercase

from exercises import wording
from exercises.answers import tidy
from exercises.coach import die_name
from exercises.dice import STANDARD_DICE, kind_name, named, unrolled
from exercises.errors import Illegal
from exercises.hints import cross_off_hint
from exercises.phrases import counted, listed
from exercises.thirteen_up.game import Game, Phase
from exercises.thirteen_up.marking import Judged
from exercises.thirteen_up.review import Standing, lay_out, standings
from tutor.activities.core.prompt import Ask, Choice, Countdown, Faces, Prompt
from tutor.activities.games.family_best import FamilyBest
from tutor.activities.games.thirteen_up_story import crossed_off_so_far


def _own_board(game: Game, ask: Ask, text: str, line: str = "") -> Prompt:
    """Return a prompt that shows the board of the player who acts now."""
    cells = dict.fromkeys(game.boards[game.seat], Standing.CROSSED)
    return Prompt(ask=ask, text=text, line=line, top=game.rules.top, cells=cells, quick_marks=False)


def _cells_after_marks(game: Game, judged: Judged) -> dict[int, Standing]:
    """Return the roller's board as judged, with what has been canceled, stolen or spotted."""
    turn = game.current
    cells = standings(turn.question, judged)
    cells |= dict.fromkeys(turn.cancelled, Standing.CANCELLED)
    claimed = Standing.STOLEN if game.rules.unaided else Standing.HELPED
    return cells | dict.fromkeys(turn.claimed, claimed)


def _roll_so_far(game: Game, ask: Ask, text: str = "", line: str = "") -> Prompt:
    """Show the roller's dice and board once the marks are in, hiding what is still to find."""
    turn = game.current
    assert turn.judged is not None
    cells = _cells_after_marks(game, replace(turn.judged, missed=turn.claimed))
    dice = turn.question.dice
    return Prompt(
        ask=ask, text=text, line=line, dice=dice, top=game.rules.top, cells=cells, quick_marks=False
    )


def _before_roll(game: Game, prompt: Prompt) -> Prompt:
    """Add the dice that are about to be rolled."""
    return replace(prompt, dice=unrolled(game.rules.dice), unrolled=True)


def about_to_roll(game: Game, name: str, ask: Ask) -> Prompt:
    """Announce a turn. `ask` is WATCH for a computer, and READY if the roll starts a clock."""
    if ask is Ask.WATCH:
        return _before_roll(game, _own_board(game, ask, f"{name}'s turn."))
    line = f"{name}'s turn is next." if ask is Ask.READY else ""
    prompt = _own_board(game, ask, f"{name}'s turn. Roll the dice!", line)
    return _before_roll(game, replace(prompt, enter="roll"))


def type_roll(game: Game, name: str) -> Prompt:
    text = f"{name}, roll your dice and type what they show."
    order = "Black dice first, then red. In each color, white numbers before yellow ones."
    if game.rules.two_dice:
        order = "Use the two black dice with white numbers."
    prompt = _own_board(game, Ask.LINE, text, f"{text} {order}")
    faces = Faces.of(game.rules.dice, STANDARD_DICE)
    return _before_roll(game, replace(prompt, tip=order, enter="roll", symbols=(" ",), faces=faces))


def type_reroll(game: Game, place: int) -> Prompt:
    dice = game.current.question.dice
    text = f"Roll the {die_name(dice, place)} again. What does it show?"
    faces = Faces.of([dice[place].kind], STANDARD_DICE)
    prompt = _own_board(game, Ask.LINE, text, text)
    return replace(prompt, dice=dice, lit=(place,), enter="roll", faces=faces)


def watching(game: Game, name: str) -> Prompt:
    """Show a computer's move, or the tutor's adding up."""
    if game.phase is Phase.TOTAL:
        return _own_board(game, Ask.WATCH, "Adding up…")
    if game.phase in (Phase.REROLL, Phase.MARK):
        prompt = _own_board(game, Ask.WATCH, f"{name} is looking for numbers…")
        return replace(prompt, dice=game.current.question.dice)
    doing = "" if game.phase is Phase.HELP else f"{name} is looking for a steal…"
    return _roll_so_far(game, Ask.WATCH, doing)


def _rerolls(game: Game) -> tuple[Choice, ...]:
    """Return a choice for each die that may be rolled again, with the keys a, b, c and so on."""
    dice = game.current.question.dice
    choices = []
    for letter, place in zip(ascii_lowercase, game.rerollable, strict=False):
        choices.append(Choice(letter, f"reroll {die_name(dice, place)}", dice=(place,)))
    return tuple(choices)


def _keys_in_words(choices: Sequence[Choice]) -> str:
    """Return such words as "a to reroll black 5 or b to reroll red 5"."""
    return listed((f"{choice.key} to {choice.label}" for choice in choices), "or")


def reroll_named(game: Game, text: str) -> int | None:
    """Return the position of the die that "b", "red 7" or "reroll red 7" asks to roll again.

    None if the text is not about a reroll. Asking for one that is not allowed raises `Illegal`.
    """
    if game.phase not in (Phase.REROLL, Phase.MARK):
        return None
    typed = tidy(text)
    wanted = typed.removeprefix("reroll").removeprefix("roll").strip()
    choices = _rerolls(game)
    for choice in choices:
        [place] = choice.dice
        die = game.current.question.dice[place]
        spellings = (choice.key, str(die), f"{kind_name(die.kind)} {die.value}")
        if wanted in spellings:
            return place
    asks_for_a_reroll = wanted != typed
    if not asks_for_a_reroll:
        return None
    if choices:
        raise Illegal(f"Type {_keys_in_words(choices)}.")
    raise Illegal("No die can be rolled again now.")


def marking(game: Game, name: str, prompt: Prompt, countdown: Countdown | None) -> Prompt:
    """Fit the task's prompt to the player's turn, and offer a reroll if some dice match."""
    question = game.current.question
    helped = not game.rules.unaided
    choices = _rerolls(game)
    preface = []
    if question.crossed:
        preface.append(f"Crossed off already: {listed(sorted(question.crossed))}.")
    if countdown:
        preface.append(f"You have {countdown.seconds_left:.0f} seconds.")
    if choices:
        preface.append(f"Some dice match, so you may first type {_keys_in_words(choices)}.")
    # The preface says what is crossed off, so the question's line need not.
    asked = wording.line(replace(question, crossed=frozenset()))
    prompt = replace(
        prompt,
        text=f"{name}, which new numbers can you make?",
        preface="\n".join(preface),
        line=f"{name}: {asked}",
        can_hint=helped,
        can_pause=bool(countdown),
    )
    if not choices:
        return prompt
    return replace(
        prompt,
        text=f"{name}, some dice match! Roll one again, or keep them.",
        tip="Pick a die to roll it again. To keep them, start marking.",
        enter="keep",
        choices=choices,
        can_coach=helped,
        optional=True,
    )


def helping(game: Game, names: Sequence[str], hint_level: int, is_computers_roll: bool) -> Prompt:
    """Ask everyone to spot what the roller missed. A computer's misses get no hints."""
    turn = game.current
    hiding = f"{counted(len(turn.unclaimed), 'number is', 'numbers are')} still hiding."
    tip = ""
    lit: tuple[int, ...] = ()
    if hint_level:
        found = turn.question.answer - set(turn.unclaimed)
        hint = cross_off_hint(turn.question, found, hint_level)
        text = f"{hiding} {hint.text}"
        lit = hint.lit
    else:
        text = f"{hiding} Who can help {names[turn.roller]}?"
        tip = "Mark a number that you spot."
    if is_computers_roll:
        enter = enter_in_a_line = "pass"
    elif lit:
        enter = enter_in_a_line = "see the rest"
    else:
        enter = "go on"
        enter_in_a_line = "get a hint"
    still_open = f"Still open: {listed(game.open_numbers(turn.roller))}."
    how = f"Type what you spot, or press Enter to {enter_in_a_line}."
    line = f"{still_open}\n{named(turn.question.dice)}. {text} {how}"
    prompt = _roll_so_far(game, Ask.MARKS, text, line)
    return replace(
        prompt,
        quick_marks=True,
        tip=tip,
        lit=lit,
        enter=enter,
        optional=True,
        can_hint=not is_computers_roll,
        can_skip=not is_computers_roll,
    )


def stealing(game: Game, names: Sequence[str]) -> Prompt:
    """Ask the player who acts now for a number that the roller missed."""
    turn = game.current
    more = " more" if turn.named else ""
    text = f"{names[game.seat]}, did {names[turn.roller]} miss any{more}? Steal one!"
    line = (
        f"{text} {named(turn.question.dice)}. {_not_open_to_steal(game)} Type one number, or none."
    )
    cost = "A wrong guess ends your stealing." if game.rules.cancel else ""
    tip = f"Pick an open number that these dice make. {cost}"
    return replace(_roll_so_far(game, Ask.MARKS, text, line), tip=tip, enter="pass", optional=True)


def _not_open_to_steal(game: Game) -> str:
    """List the roller's numbers that cannot be stolen, for line mode, which shows no board."""
    turn = game.current
    crossed = listed(sorted(game.boards[turn.roller])) or "nothing"
    text = f"Crossed off: {crossed}."
    if turn.cancelled:
        text += f" Canceled: {listed(sorted(turn.cancelled))}."
    if turn.claimed:
        text += f" Stolen already: {listed(sorted(turn.claimed))}."
    return text


def taking(game: Game, name: str) -> Prompt:
    """Ask a player who has just stolen a number to cross off one of their own."""
    text = f"{name}, cross off any number on your own board."
    line = f"{text} Open: {listed(game.open_numbers(game.seat))}."
    tip = "Big numbers score the most." if game.rules.by_sum else ""
    return replace(_own_board(game, Ask.MARKS, text, line), tip=tip, enter="cross off")


def marks_in(game: Game) -> Prompt:
    """Show the marks that were handed in, before anyone has a chance to steal."""
    return replace(_roll_so_far(game, Ask.READ), enter="go on")


def review(game: Game, names: Sequence[str], ask: Ask) -> Prompt:
    """Show how the turn that has just ended went, with the ways to make each number."""
    turn = game.current
    assert turn.judged is not None
    cells = _cells_after_marks(game, turn.judged)
    if game.phase is Phase.ROLL:
        what_next = f"{names[game.seat]}'s turn"
    elif game.phase is Phase.TOTAL:
        what_next = "add up"
    else:
        what_next = "see the result"
    text = crossed_off_so_far(game, names)
    if turn.cancelled:
        text += f" Marking {listed(turn.judged.false)} canceled {listed(turn.cancelled)}."
    line = f"{what_next} is next." if ask is Ask.READY else ""
    enter = "" if ask is Ask.WATCH else what_next
    ways = lay_out(turn.question, turn.judged, cells)
    return Prompt(
        ask=ask,
        text=text,
        line=line,
        enter=enter,
        dice=turn.question.dice,
        top=game.rules.top,
        cells=cells,
        ways=tuple(ways),
    )


def total(prompt: Prompt, name: str, other_way: Choice) -> Prompt:
    """Fit the task's prompt to a board's total, and offer the other way of adding it up."""
    line = f"{name}'s total (type {other_way.key} for the other way): {prompt.line}"
    return replace(prompt, text=f"{name}: {prompt.text}", line=line, choices=(other_way,))


def result(game: Game, contest: Prompt, best: FamilyBest | None) -> Prompt:
    """Fit the usual result, `contest`, to this game. `best` is None unless it was Together.

    A game played alone or Together has no winner, so its score is announced instead.
    """
    unit = "point" if game.rules.by_sum else "number"
    score = counted(game.score(0), unit)
    if best is None:
        return replace(contest, text=f"You got {score}!") if game.players == 1 else contest
    text = f"Together you got {score}!"
    verdict = best.verdict(game)
    return replace(contest, text=text, tip=verdict, line=f"{text} {verdict}\n{contest.line}")

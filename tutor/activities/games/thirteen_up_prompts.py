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
from exercises.thirteen_up.review import Standing, lay_out, standings
from tutor.activities.core.prompt import Ask, Choice, Countdown, Faces, Prompt
from tutor.activities.games.family_best import FamilyBest


def _own_board(game: Game, ask: Ask, text: str, line: str = "") -> Prompt:
    cells = dict.fromkeys(game.boards[game.seat], Standing.CROSSED)
    return Prompt(ask=ask, text=text, line=line, top=game.rules.top, cells=cells, quick_marks=False)


def _roll_so_far(game: Game, ask: Ask, text: str = "", line: str = "") -> Prompt:
    """The roller's dice and board once the marks are in, giving away nothing still to find."""
    turn = game.current
    assert turn.judged is not None
    cells = standings(turn.question, replace(turn.judged, missed=turn.claimed))
    cells |= dict.fromkeys(turn.cancelled, Standing.CANCELLED)
    cells |= dict.fromkeys(turn.claimed, Standing.STOLEN if game.rules.unaided else Standing.HELPED)
    dice = turn.question.dice
    return Prompt(
        ask=ask, text=text, line=line, dice=dice, top=game.rules.top, cells=cells, quick_marks=False
    )


def _before_roll(game: Game, prompt: Prompt) -> Prompt:
    return replace(prompt, dice=unrolled(game.rules.dice), unrolled=True)


def about_to_roll(game: Game, name: str, ask: Ask) -> Prompt:
    text = f"{name}'s turn." if ask is Ask.WATCH else f"{name}'s turn. Roll the dice!"
    prompt = _own_board(game, ask, text, f"{name}'s turn is next." if ask is Ask.READY else "")
    return _before_roll(game, replace(prompt, enter="" if ask is Ask.WATCH else "roll"))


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
    if game.phase is Phase.TOTAL:
        return _own_board(game, Ask.WATCH, "Adding up…")
    if game.phase in (Phase.REROLL, Phase.MARK):
        prompt = _own_board(game, Ask.WATCH, f"{name} is looking for numbers…")
        return replace(prompt, dice=game.current.question.dice)
    doing = "" if game.phase is Phase.HELP else f"{name} is looking for a steal…"
    return _roll_so_far(game, Ask.WATCH, doing)


def _rerolls(game: Game) -> tuple[Choice, ...]:
    dice = game.current.question.dice
    return tuple(
        Choice(letter, f"reroll {die_name(dice, place)}", dice=(place,))
        for letter, place in zip(ascii_lowercase, game.rerollable, strict=False)
    )


def reroll_named(game: Game, text: str) -> int | None:
    """The position of the die that "b", "red 7" or "reroll red 7" asks to roll again."""
    if game.phase not in (Phase.REROLL, Phase.MARK):
        return None
    typed = tidy(text)
    wanted = typed.removeprefix("reroll").removeprefix("roll").strip()
    for choice in _rerolls(game):
        die = game.current.question.dice[choice.dice[0]]
        spelled = (choice.key, str(die), f"{kind_name(die.kind)} {die.value}")
        if wanted in spelled:
            return choice.dice[0]
    if wanted != typed:
        choices = listed((f"{reroll.key} to {reroll.label}" for reroll in _rerolls(game)), "or")
        raise Illegal(f"Type {choices}." if choices else "No die can be rolled again now.")
    return None


def marking(game: Game, name: str, prompt: Prompt, countdown: Countdown | None) -> Prompt:
    question = game.current.question
    helped = not game.rules.unaided
    choices = _rerolls(game)
    keys = listed((f"{choice.key} to {choice.label}" for choice in choices), "or")
    before = (
        f"Crossed off already: {listed(sorted(question.crossed))}." if question.crossed else "",
        f"You have {countdown.seconds_left:.0f} seconds." if countdown else "",
        f"Some dice match, so you may first type {keys}." if choices else "",
    )
    asked = wording.line(replace(question, crossed=frozenset()))
    prompt = replace(
        prompt,
        text=f"{name}, which new numbers can you make?",
        preface="\n".join(filter(None, before)),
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


def helping(game: Game, names: Sequence[str], hint_level: int, is_rivals: bool) -> Prompt:
    """A rival's misses get no hints: one key passes."""
    turn = game.current
    left = len(turn.unclaimed)
    text = f"{counted(left, 'number is', 'numbers are')} still hiding."
    tip = ""
    lit: tuple[int, ...] = ()
    if hint_level:
        hint = cross_off_hint(turn.question, turn.question.answer - set(turn.unclaimed), hint_level)
        text = f"{text} {hint.text}"
        lit = hint.lit
    else:
        text = f"{text} Who can help {names[turn.roller]}?"
        tip = "Mark a number that you spot."
    enter = "see the rest" if lit else "get a hint"
    if is_rivals:
        enter = "pass"
    still_open = f"Still open: {listed(game.open_numbers(turn.roller))}."
    line = f"{named(turn.question.dice)}. {text} Type what you spot, or press Enter to {enter}."
    line = f"{still_open}\n{line}"
    prompt = _roll_so_far(game, Ask.MARKS, text, line)
    return replace(
        prompt,
        quick_marks=True,
        tip=tip,
        lit=lit,
        enter=enter if lit or is_rivals else "go on",
        optional=True,
        can_hint=not is_rivals,
        can_skip=not is_rivals,
    )


def stealing(game: Game, names: Sequence[str]) -> Prompt:
    turn = game.current
    more = " more" if turn.named else ""
    text = f"{names[game.seat]}, did {names[turn.roller]} miss any{more}? Steal one!"
    groups = {
        "Crossed off": game.boards[turn.roller],
        "Canceled": turn.cancelled,
        "Stolen already": turn.claimed,
    }
    gone = "".join(
        f"{what}: {listed(sorted(numbers)) or 'nothing'}. "
        for what, numbers in groups.items()
        if numbers or what == "Crossed off"
    )
    line = f"{text} {named(turn.question.dice)}. {gone}Type one number, or none."
    cost = "A wrong guess ends your stealing." if game.rules.cancel else ""
    tip = f"Pick an open number that these dice make. {cost}"
    return replace(_roll_so_far(game, Ask.MARKS, text, line), tip=tip, enter="pass", optional=True)


def taking(game: Game, name: str) -> Prompt:
    text = f"{name}, cross off any number on your own board."
    line = f"{text} Open: {listed(game.open_numbers(game.seat))}."
    tip = "Big numbers score the most." if game.rules.by_sum else ""
    return replace(_own_board(game, Ask.MARKS, text, line), tip=tip, enter="cross off")


def marks_in(game: Game) -> Prompt:
    return replace(_roll_so_far(game, Ask.READ), enter="go on")


def review(game: Game, names: Sequence[str], ask: Ask) -> Prompt:
    turn = game.current
    assert turn.judged is not None
    cells = standings(turn.question, turn.judged)
    cells |= dict.fromkeys(turn.cancelled, Standing.CANCELLED)
    cells |= dict.fromkeys(turn.claimed, Standing.STOLEN if game.rules.unaided else Standing.HELPED)
    ending = "add up" if game.phase is Phase.TOTAL else "see the result"
    following = f"{names[game.seat]}'s turn" if game.phase is Phase.ROLL else ending
    whose = "The board" if game.rules.together else names[turn.roller]
    why = ""
    if turn.cancelled:
        why = f" Marking {listed(turn.judged.false)} canceled {listed(turn.cancelled)}."
    return Prompt(
        ask=ask,
        text=f"{whose} has {len(game.boards[turn.roller])} of {game.rules.top} crossed off.{why}",
        line=f"{following} is next." if ask is Ask.READY else "",
        enter="" if ask is Ask.WATCH else following,
        dice=turn.question.dice,
        top=game.rules.top,
        cells=cells,
        ways=tuple(lay_out(turn.question, turn.judged, cells)),
    )


def total(prompt: Prompt, name: str, other_way: Choice) -> Prompt:
    line = f"{name}'s total (type {other_way.key} for the other way): {prompt.line}"
    return replace(prompt, text=f"{name}: {prompt.text}", line=line, choices=(other_way,))


def result(game: Game, contest: Prompt, best: FamilyBest | None) -> Prompt:
    """Alone or Together there is no winner, so the score is announced instead."""
    score = counted(game.score(0), "point" if game.rules.by_sum else "number")
    if best is None:
        return replace(contest, text=f"You got {score}!") if game.players == 1 else contest
    text = f"Together you got {score}!"
    verdict = best.verdict(game)
    return replace(contest, text=text, tip=verdict, line=f"{text} {verdict}\n{contest.line}")

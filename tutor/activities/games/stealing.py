"""A person's whole chance to steal is one attempt, recorded when that chance ends."""

from exercises.actions import Pass, Steal, Take
from exercises.thirteen_up.game import Game, Phase
from exercises.thirteen_up.marking import Mark, judge
from tutor.learner.attempt import Response


def steal_response(game: Game, action: Steal | Take | Pass, seconds: float) -> Response | None:
    """None if the chance goes on after this action, or nothing was guessed or missed."""
    turn = game.current
    after = game.after(action)
    question = turn.steal_question
    named = (*turn.named, action.number) if isinstance(action, Steal) else turn.named
    goes_on = after.seat == game.seat and after.phase in (Phase.STEAL, Phase.TAKE)
    if goes_on or not (named or question.answer):
        return None
    return Response(
        question=question,
        correct=judge(question, named).perfect,
        typed=tuple(map(str, named)),
        marks=tuple(Mark(number, seconds) for number in dict.fromkeys(named)),
        seconds=seconds,
    )

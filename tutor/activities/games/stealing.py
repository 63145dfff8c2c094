"""A person's whole chance to steal is one attempt, recorded when that chance ends."""

from exercises.actions import Pass, Steal, Take
from exercises.thirteen_up.game import Game, Phase
from exercises.thirteen_up.marking import Mark, judge
from tutor.learner.attempt import Response


def is_still_stealing(game: Game, seat: int) -> bool:
    """Whether this seat's chance to steal is still going on."""
    return game.seat == seat and game.phase in (Phase.STEAL, Phase.TAKE)


def steal_response(game: Game, action: Steal | Take | Pass, seconds: float) -> Response | None:
    """Return the response for a whole chance to steal, if this action ends it.

    None if the chance goes on, or if there was nothing to steal and the player named nothing.
    """
    turn = game.current
    after = game.after(action)
    question = turn.steal_question
    named = (*turn.named, action.number) if isinstance(action, Steal) else turn.named
    if is_still_stealing(after, game.seat) or not (named or question.answer):
        return None
    marks = tuple(Mark(number, seconds) for number in dict.fromkeys(named))
    return Response(
        question=question,
        correct=judge(question, named).perfect,
        typed=tuple(map(str, named)),
        marks=marks,
        seconds=seconds,
    )

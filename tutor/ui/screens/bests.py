"""The family's bests at one drill, and the learner's record against each computer."""

from exercises.challenges import Challenge
from exercises.rivals import COMPUTERS, described
from tutor.activities.drills.family_bests import family_bests
from tutor.activities.games.tally import against_computers
from tutor.learner.records import describe, score
from tutor.ui.controls.moving import Scroller
from tutor.ui.drawing.footer import Key
from tutor.ui.drawing.text import Block, Span, aligned, fitted, shortened
from tutor.ui.frames.overlay import Overlay
from tutor.ui.host import Host
from tutor.ui.inputs import Press


class Bests(Overlay):
    def __init__(self, tutor: Host, challenge: Challenge) -> None:
        super().__init__(tutor)
        self._challenge, self._scroller = challenge, Scroller()
        self.follow()

    def follow(self) -> None:
        store, learner, challenge = self.household.store, self.tutor.learner, self._challenge
        bests = [
            [
                Span(
                    f"{place:>3}  {fitted(who.name, 20)}",
                    "bold hint" if who.id == learner.id else "bold",
                ),
                Span(f"scored {score(run):<6}{run.per_minute:>8.1f} a minute"),
                Span(f"   {run.day:%b} {run.day.day}", "muted"),
            ]
            for place, (who, run) in enumerate(family_bests(store, challenge), 1)
        ]
        record = against_computers(store, learner)
        rivals = [
            [
                Span(f"     {fitted(described(key), 20)}", "bold"),
                Span("won {} of {}".format(*record[key])),
            ]
            for key in COMPUTERS
            if key in record
        ]
        self._lines = aligned(
            [
                [Span(shortened(describe(challenge), 66), "bold accent")],
                [],
                *(bests or [[Span("     Nobody has a best yet.", "muted")]]),
                [],
                [Span(f"{shortened(learner.name, 30)} against the rivals", "bold accent")],
                [],
                *(rivals or [[Span("     No games yet.", "muted")]]),
            ]
        )

    def heading(self) -> str:
        return "Family bests"

    def keys(self) -> list[Key]:
        return [*super().keys(), Key("b", "", self.back), Key("enter", "", self.back)]

    def draw(self, width: int, height: int) -> Block:
        return [[], *self._scroller.show(self._lines, height - 1)]

    def other_key(self, press: Press) -> None:
        self._scroller.press(press.key)

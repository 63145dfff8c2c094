"""Help and the coach, which lie over another view for a moment."""

from collections.abc import Iterable

from exercises import pages
from exercises.coach import CoachAdvice
from tutor.menus.steps import Page
from tutor.menus.visit import Visit
from tutor.web.views.view import View


class HelpView(View[Page]):
    """A page of content/help, or a game's rules."""

    template = "help.html"
    has_help = False

    def __init__(self, name: str, visit: Visit) -> None:
        title = "Rules" if pages.is_of_rules(name) else "Help"
        super().__init__(Page(title=title), visit)
        self.markdown = pages.page(name, visit.household.dice, visit.device)

    def words(self) -> Iterable[str]:
        return (*pages.sentences_of(self.markdown), self.visit.device.back_by_ear)


class CoachView(View[Page]):
    """The odds of the choice in hand."""

    template = "coach.html"
    has_help = False

    def __init__(self, advice: CoachAdvice, visit: Visit) -> None:
        super().__init__(Page(title="Coach"), visit)
        self.advice = advice

    def words(self) -> Iterable[str]:
        return (*self.advice.lines, self.visit.device.back_by_ear)

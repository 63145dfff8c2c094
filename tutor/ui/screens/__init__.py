"""One screen for each kind of step in `tutor.menus`. Each is imported when it is first shown."""

from tutor.menus import steps
from tutor.menus.home import Home
from tutor.ui.screens.frame import AnyFrame


def screen_for(page: steps.Page) -> AnyFrame:
    match page:
        case Home():
            from tutor.ui.screens.home import HomeScreen

            return HomeScreen(page)
        case steps.Play():
            from tutor.ui.screens.activity import ActivityScreen

            return ActivityScreen(page)
        case steps.Type():
            from tutor.ui.screens.typing import TypingScreen

            return TypingScreen(page)
        case steps.Ending():
            from tutor.ui.screens.ending import EndingScreen

            return EndingScreen(page)
        case steps.Form():
            from tutor.ui.screens.form import FormScreen

            return FormScreen(page)
    return _screen_to_read_or_choose_on(page)


def _screen_to_read_or_choose_on(page: steps.Page) -> AnyFrame:
    """These screens share their imports, which home and play can start without."""
    from tutor.menus.my_map import MapPage, MyFacts
    from tutor.menus.prizes import Shelf
    from tutor.ui.screens import choosing, my_map, reading

    match page:
        case MapPage():
            return my_map.JourneyScreen(page)
        case Shelf():
            return my_map.ShelfScreen(page)
        case MyFacts():
            return my_map.FactsScreen(page)
        case steps.Choose() if page.is_of_names and len(page.options) > steps.FEW_OPTIONS:
            return choosing.NamesScreen(page)
        case steps.Choose():
            return choosing.ListScreen(page)
    assert isinstance(page, steps.Show)
    return reading.ReadingScreen(page)

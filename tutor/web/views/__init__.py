"""One view for each kind of step in `tutor.menus`."""

from collections.abc import Callable
from typing import Any

from tutor.menus import steps
from tutor.menus.home import Home
from tutor.menus.my_map import Journey, MyFacts
from tutor.menus.prizes import Shelf
from tutor.menus.visit import Visit
from tutor.web.views.choosing import HomeView, MapView, OptionsView, ShelfView
from tutor.web.views.entering import FileView, FormView, TypingView
from tutor.web.views.playing import PlayView
from tutor.web.views.reading import EndingView, FactsView, ReadingView
from tutor.web.views.view import AnyView

VIEWS: dict[type[steps.Page], Callable[[Any, Visit], AnyView]] = {
    steps.Choose: OptionsView,
    Home: HomeView,
    Journey: MapView,
    Shelf: ShelfView,
    steps.Type: TypingView,
    steps.PickFile: FileView,
    steps.Form: FormView,
    steps.Show: ReadingView,
    MyFacts: FactsView,
    steps.Play: PlayView,
    steps.Ending: EndingView,
}


def view_for(page: steps.Page, visit: Visit) -> AnyView:
    return VIEWS[type(page)](page, visit)

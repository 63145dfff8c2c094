"""One view for each kind of step in `tutor.menus`."""

from collections.abc import Callable
from typing import Any

from tutor.menus import steps
from tutor.menus.home import Home
from tutor.menus.my_map import MapPage, MyFacts
from tutor.menus.prizes import Shelf
from tutor.menus.race import RacePage
from tutor.menus.together import WaitingRoom
from tutor.menus.visit import Visit
from tutor.web.views.choosing import HomeView, MapView, OptionsView, ShelfView
from tutor.web.views.entering import FileView, FormView, TypingView
from tutor.web.views.meeting import TrackView, WaitingRoomView
from tutor.web.views.playing import PlayView
from tutor.web.views.reading import EndingView, FactsView, ReadingView
from tutor.web.views.signing_in import PicturesView
from tutor.web.views.view import AnyView

VIEWS: dict[type[steps.Page], Callable[[Any, Visit], AnyView]] = {
    steps.Choose: OptionsView,
    Home: HomeView,
    MapPage: MapView,
    Shelf: ShelfView,
    steps.Type: TypingView,
    steps.PickFile: FileView,
    steps.TapPictures: PicturesView,
    steps.Form: FormView,
    steps.Show: ReadingView,
    MyFacts: FactsView,
    steps.Play: PlayView,
    steps.Ending: EndingView,
    WaitingRoom: WaitingRoomView,
    RacePage: TrackView,
}


def view_for(page: steps.Page, visit: Visit) -> AnyView:
    return VIEWS[type(page)](page, visit)

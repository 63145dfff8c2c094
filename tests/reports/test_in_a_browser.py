"""The HTML in real Chromium."""

import re

import pytest

from tests.helpers import Typist
from tutor.activities.games.setup import GAMES

SPILLS = "document.documentElement.scrollWidth > document.documentElement.clientWidth"


@pytest.fixture
def page(browser):
    return browser.new_page()


def pages_of(page, paper):
    return len(re.findall(rb"/Type\s*/Page\b", page.pdf(format=paper)))


def test_the_report_stands_alone_fits_a_phone_and_prints(page, cli, tmp_path):
    cli("report", "--demo", "--output", tmp_path / "report.html")
    requests = []
    page.on("request", lambda request: requests.append(request.url))
    page.goto((tmp_path / "report.html").as_uri())
    assert (len(requests), page.locator("script").count()) == (1, 0)
    assert len(page.inner_text("body").split()) < 200
    assert [pages_of(page, paper) for paper in ("Letter", "A4")] == [1, 1]
    page.get_by_text("Details", exact=True).click()
    assert page.locator(".summary p").count() >= 3 <= page.locator("svg").count()
    page.locator(".parts summary").first.click()
    assert page.locator(".parts details[open] td").first.is_visible()
    for width in (320, 390, 1280):
        page.set_viewport_size({"width": width, "height": 800})
        assert not page.evaluate(SPILLS)
    week_and_details = 1 + 3
    assert all(pages_of(page, paper) <= week_and_details for paper in ("Letter", "A4"))


def test_a_worksheet_is_a_page_and_its_key_another(page, cli, tmp_path):
    cli("learners", "add", "<b>Al</b>")
    cli("worksheet", "--seed", 1, "--output", tmp_path / "sheet.html")
    page.goto((tmp_path / "sheet.html").as_uri())
    assert "For <b>Al</b>." in page.inner_text("body")
    assert [pages_of(page, paper) for paper in ("Letter", "A4")] == [2, 2]


@pytest.mark.parametrize("game", GAMES)
def test_a_games_sheets_are_its_rules_on_one_page_and_then_its_boards(page, cli, tmp_path, game):
    cli("worksheet", "--game", game, "--output", tmp_path / "game.html")
    page.goto((tmp_path / "game.html").as_uri())
    assert "chok" in page.inner_text("body").lower()
    sheets = 1 + page.locator(".sheet").count()
    assert [pages_of(page, paper) for paper in ("Letter", "A4")] == [sheets, sheets]


@pytest.mark.parametrize(
    ("call", "each"), [(("report", "--weeks"), 2), (("worksheet", "--class"), 3)]
)
def test_each_pupil_has_a_sheet_with_nobody_else_on_its_back(page, cli, tmp_path, call, each):
    """Worksheets' keys all come at the end, a page each."""
    for name in ("Ada", "Ben", "Cy"):
        cli("learners", "add", name)
        cli("practice", "--learner", name, typed=Typist())
    cli(*call, "--output", tmp_path / "class.html")
    page.goto((tmp_path / "class.html").as_uri())
    assert [pages_of(page, paper) for paper in ("Letter", "A4")] == [3 * each, 3 * each]

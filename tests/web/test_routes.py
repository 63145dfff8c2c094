"""With sign-in, who may use each route of a real server on loopback."""

import aiohttp
import pytest
from aiohttp import web

from tests.helpers import taught
from tests.web.served import SECRET, serving, serving_here, tab_at, with_cookie
from tests.web.test_guards import status_of
from tutor.household.pin import set_pin
from tutor.store.acts.removing import remove
from tutor.web import guard
from tutor.web.server import Server

pytestmark = pytest.mark.long
BENS, ADAS, TEACHERS, STRANGERS = (digit * 32 for digit in "1234")


@pytest.fixture
def has_sign_in(monkeypatch):
    monkeypatch.setattr(guard, "_WRONG_GUESS_SECONDS", 0)
    return True


def link_on(server, page):
    [link] = [one.attributes["href"] for one in page.elements if one.tag == "a"]
    return server.url.replace(f"/{SECRET}/", link)


async def saved_report(server, tab):
    for label in ("More", "Progress", "Save"):
        await tab.taps(label)
    return link_on(server, tab.page)


@pytest.mark.parametrize("who", ["a stranger", "another pupil", "a removed pupil"])
async def test_no_route_gives_away_another_devices_pages(household, ada, server, who):
    """They have even learned the others' tab names, steps and links."""
    store = household.store
    set_pin(store, "2468")
    ben = store.add_learner("Ben", 3)
    cookie = STRANGERS if who == "a stranger" else ADAS
    async with (
        tab_at(server.url, cookie=BENS) as bens,
        tab_at(server.url, cookie=ADAS) as adas,
        tab_at(server.url, cookie=TEACHERS) as teachers,
    ):
        await bens.signs_in(store, ben)
        bens_report = await saved_report(server, bens)
        await adas.signs_in(store, ada)
        adas_report = await saved_report(server, adas)
        await teachers.sees("Who is playing?")
        await teachers.taps("Grown-ups")
        await teachers.does("enter", text="2468")
        await teachers.taps("More")
        await teachers.taps("Import")
        upload = f"{server.url}upload/{teachers.name}/{teachers.page.data['step']}"
        if who == "a removed pupil":
            remove(store, [ada])

        async def is_refused(url, method="GET", cookie=cookie):
            return (
                await status_of(url, method, b"x" * (method == "POST"), **with_cookie(cookie))
                >= 400
            )

        async def has_no_record(url):
            async with aiohttp.ClientSession(headers=with_cookie(cookie)) as session:
                return "Ben" not in await (await session.get(url)).text()

        async def opens_only_the_names():
            async with tab_at(server.url, ben.id, bens.name, cookie) as copy:
                return "Who is playing?" in (await copy.read()).text

        by_route = {
            "/saved/{token}": await is_refused(bens_report),
            "/{secret}": await has_no_record(server.url.rstrip("/")),
            "/{secret}/": await has_no_record(server.url),
            "/{secret}/socket/{tab}": await opens_only_the_names(),
            "/{secret}/upload/{tab}/{step}": await is_refused(upload, "POST"),
            f"/{SECRET}/static": await is_refused(f"{server.url}static/..%2f..%2fprogress.db"),
        }
        routes = server._application().router.resources()
        assert by_route == {route.canonical: True for route in routes}
        assert await is_refused(adas_report) == (who != "another pupil")
        assert not await is_refused(bens_report, cookie=BENS)
        assert not await is_refused(upload, "POST", TEACHERS)
        assert "Ben" in (await bens.taps("Back")).text


async def test_a_new_route_is_refused_until_it_says_who_may_use_it(folder, monkeypatch):
    build = Server._application

    async def hello(_):
        return web.Response(text="hello")

    def with_one_more(server):
        app = build(server)
        app.router.add_get("/{secret}/hello", hello)
        return app

    monkeypatch.setattr(Server, "_application", with_one_more)
    with serving_here(folder) as server:
        assert await status_of(f"{server.url}hello") == 403


async def test_the_flag_turns_it_on_and_serve_says_how_to_get_cards(folder, household, ada):
    household.store.close()
    with serving(folder, flags=["--sign-in"]) as server:
        async with aiohttp.ClientSession() as session:
            cookie = (await session.get(server.url)).headers["Set-Cookie"]
        async with tab_at(server.url, ada.id) as tab:
            await tab.sees("Who is playing?")
        assert any("dicetutor learners cards" in line for line in server.process.stdout)
    assert "HttpOnly" in cookie


@pytest.mark.parametrize(
    ("flags", "is_on"),
    [([], False), (["--network"], True), (["--network", "--no-sign-in"], False)],
)
def test_it_is_on_with_a_network_unless_a_flag_says_not(cli, monkeypatch, flags, is_on):
    asked = []
    monkeypatch.setattr("tutor.cli.serve._run_server", lambda *given: asked.extend(given))
    cli("serve", *flags)
    assert asked[-1].has_sign_in == is_on


async def test_after_a_kill_signed_in_players_find_their_table_again(folder, household, ada):
    store = household.store
    ben = taught(store, store.add_learner("Ben", 3))
    with serving(folder, flags=["--sign-in"]) as server:
        async with tab_at(server.url, cookie=ADAS) as adas, tab_at(server.url, cookie=BENS) as bens:
            for tab, learner in ((adas, ada), (bens, ben)):
                await tab.signs_in(store, learner)
                await tab.taps("Play together")
            await adas.taps("Open a table")
            await adas.taps("13 Up Steals")
            await bens.sees("Join Ada")
            await bens.taps("Join Ada")
            await adas.taps("Start")
            await adas.taps("Roll")
            await adas.does("number", place=7)
            before = await bens.sees("1 more marked")
            server.process.kill()
    way_back = before.data["way-back"]
    with serving(folder, flags=["--sign-in"]) as server:
        async with (
            tab_at(server.url, ben.id, bens.name, BENS, way_back=way_back) as bens,
            tab_at(server.url, ada.id, adas.name, ADAS, way_back=way_back) as adas,
        ):
            await bens.sees("1 more marked")
            await adas.sees("Ada, which new numbers")
            await adas.does("enter")
            await bens.sees("Steal one!")

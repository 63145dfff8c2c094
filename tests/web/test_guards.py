"""Who is served and how much, and what outlasts a socket. All of it is on loopback."""

import asyncio
import json
import re
import signal
import time
from contextlib import asynccontextmanager
from unittest.mock import Mock
from urllib.parse import urlsplit

import aiohttp
import pytest

from tests.helpers import COMMAND, FakeClock, evaluate
from tests.web.served import PATIENCE_SECONDS, serving, tab_at
from tutor.household.pin import set_pin
from tutor.web import address, guard, link, server
from tutor.web.link import ENDED, FULL, MOVED

pytestmark = pytest.mark.long


@pytest.fixture
def served(folder, monkeypatch):
    """A server in this process, so that a test can shrink its limits."""
    monkeypatch.setattr(guard, "_WRONG_GUESS_SECONDS", 0)

    @asynccontextmanager
    async def opened(*flags):
        call = [*COMMAND, f"--data-dir={folder}", "serve", *flags]
        running = server.Server(call, {"127.0.0.1"}, "abcdefghjkmn")
        with address.listen(0, 0, on_network=False) as listener:
            running.url = f"http://127.0.0.1:{listener.getsockname()[1]}/{running.guard.secret}/"
            task = asyncio.create_task(running.run(listener, bool))
            try:
                yield running
            finally:
                running.is_stopping = True
                await task

    return opened


async def status_of(url, **headers):
    async with aiohttp.ClientSession() as session, session.get(url, headers=headers) as reply:
        return reply.status


async def answer_one(tab):
    await tab.wait("My map")
    await tab.type("1")
    asked = await tab.wait(lambda text: re.search(r"(\d+ × \d+) = \?", text))
    await tab.type(f"{evaluate(asked[1])}\r")
    await tab.wait("★ 1")


@pytest.mark.parametrize("path", ["", "page/page.js", "static/js/textual.js", "socket/a/"])
async def test_everything_needs_the_secret_and_our_own_names(served, path):
    async with served() as it:
        url, secret = it.url + path, it.guard.secret
        assert await status_of(url) != 403
        for wrong in ("", secret[:-1] + "/", secret + "a/", "é/"):
            assert await status_of(url.replace(f"{secret}/", wrong)) == 403
        for name in ("example.test", "127.0.0.1.example.test", "127.0.0.1:1@example.test"):
            assert await status_of(url, Host=name) == 403
        for origin in ("http://example.test", "null", "http://127.0.0.1:1"):
            assert await status_of(url, Origin=origin) == 403
        assert not it.visits


async def test_an_address_typed_carelessly_works_and_no_other_file_is_served(served):
    async with served() as it:
        secret = it.guard.secret
        assert await status_of(it.url.replace(f"{secret}/", secret.upper())) == 200
        assert await status_of(it.url.replace(f"{secret}/", "saved/a")) == 403
        for path in ("page/%2e%2e%2fserver.py", "static/..%2fserver.py", "saved/..%2fa"):
            assert await status_of(it.url + path) in (403, 404)


def test_wrong_guesses_slow_that_device_and_no_other(monkeypatch):
    monkeypatch.setattr(guard, "time", clock := FakeClock())
    door = guard.Guard((), "abcdefghjkmn")
    assert [door.wait_for("a", is_wrong=True) for _ in range(12)][::4] == [0.5, 2.5, 4.5]
    assert [door.wait_for(it, is_wrong=False) for it in "ab"] == [5, 0]
    clock.advance(5)
    assert door.wait_for("a", is_wrong=False) == 0


async def test_silent_connections_are_capped_and_tabs_are_not_among_them(served, ada, monkeypatch):
    async with served() as it, tab_at(it.url) as tab:
        await tab.wait("My map")
        monkeypatch.setattr(guard, "MOST_CONNECTIONS", 0)
        reader, writer = await asyncio.open_connection("127.0.0.1", urlsplit(it.url).port)
        assert await asyncio.wait_for(reader.read(), PATIENCE_SECONDS) == b""
        writer.close()
        await answer_one(tab)


async def test_a_stalled_socket_is_dropped(monkeypatch):
    monkeypatch.setattr(link, "_STALLED_SECONDS", 0.01)
    stalled = link.Link(request := Mock())
    stalled.socket = Mock(send_bytes=lambda _: asyncio.Event().wait())
    await stalled.send(b"a screen")
    assert request.transport.abort.called


async def test_a_flood_or_an_odd_message_ends_only_its_own_socket(served, ada):
    floods = (
        ['["stdin", "' + "x" * guard.LONGEST_MESSAGE + '"]'],
        ['["ping", "' + "x" * 1000 + '"]'] * 80,
        ["not json"],
        ["[" * 5000],
        ['["open_url", "file:///"]'],
    )
    async with served() as it, tab_at(it.url) as calm:
        for messages in floods:
            async with tab_at(it.url, tab="bad") as wild:
                for message in messages:
                    await wild.socket.send_str(message)
                assert await wild.closed()
        await calm.wait("My map")


async def test_there_is_a_cap_and_a_tab_left_idle_gives_way(served, ada, monkeypatch, cli):
    monkeypatch.setattr(server, "MOST_VISITS", 1)
    async with served() as it, tab_at(it.url) as first:
        await answer_one(first)
        async with tab_at(it.url) as second:
            assert await second.closed() == FULL
        [visit] = it.visits.values()
        visit.last_input = time.monotonic() - server.IDLE_SECONDS - 1
        assert await first.closed() == ENDED
        await asyncio.gather(*it._endings)
        async with tab_at(it.url, first.news["learner"]) as third:
            await third.wait("Ada   ★ 1")


async def test_a_tab_comes_back_to_its_learner_and_its_place(served, household, ada):
    household.store.add_learner("Bo")
    async with served() as it:
        async with tab_at(it.url, ada.id, "ab") as tab:
            await tab.wait("My map")
            await tab.type("1987")
            await tab.wait("987")
        async with tab_at(it.url, tab="ab") as again:
            await again.wait(lambda text: "987" in text and "Ada" in text)
            async with tab_at(it.url, tab="ab") as copy:
                assert await again.closed() == MOVED
                await copy.wait("987")


async def test_on_a_network_grown_ups_need_a_pin_and_no_file_can_be_opened(served, household, ada):
    async with served("--network") as it, tab_at(it.url) as tab:
        await tab.wait("My map")
        await tab.type("g")
        await tab.wait("Set a PIN on the main computer")
        set_pin(household.store, "2468")
        await tab.type("s1")
        await tab.wait("Type the PIN")
        await tab.type("\x1b")
        await tab.wait("Settings for Ada")
        await tab.type("\x1b[B")  # Down, or the next Esc would count as a doubled key.
        await tab.wait("▶    Skills")
        await tab.type("\x1b")
        await tab.wait("My map")
        await tab.type("g2468\r")
        await tab.wait("This week")
        await tab.type("m")
        await tab.wait("Bring back")
        assert not re.search("Import|Export", tab.screen.text)


@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGKILL])
async def test_stopping_ends_every_tab_with_nothing_lost(folder, household, ada, cli, how):
    household.store.close()
    with serving(folder) as it:
        assert urlsplit(it.url).hostname == "127.0.0.1"
        async with tab_at(it.url) as tab:
            await answer_one(tab)
            it.process.send_signal(how)
            assert (await tab.closed() == ENDED) == (how is signal.SIGINT)
    async with asyncio.timeout(PATIENCE_SECONDS):
        while not (correct := json.loads(cli("report", "--format", "json").out)["correct"]):
            assert how is signal.SIGKILL, (
                "only a killed server leaves its apps to end by themselves"
            )
            await asyncio.sleep(0.1)
    assert correct == 1


def test_a_missing_extra_or_a_port_in_use_gets_a_sentence(cli, monkeypatch):
    with address.listen(0, 0, on_network=False) as taken:
        result = cli("serve", "--port", taken.getsockname()[1])
    assert (result.code, "already in use" in result.err) == (1, True)
    monkeypatch.setattr("tutor.cli.serve.find_spec", lambda _: None)
    assert '".[web]"' in cli("serve").err


def test_the_address_lasts_until_a_new_one_is_asked_for_and_never_leaves(folder, cli, tmp_path):
    cli("learners", "add", "Ada")
    secrets = []
    for flags in ([], [], ["--new-address"]):
        with serving(folder, flags=flags) as it:
            secrets.append(urlsplit(it.url).path.strip("/"))
    assert secrets[0] == secrets[1] != secrets[2]
    cli("export", tmp_path / "ada.db")
    cli("backup", tmp_path / "all.db")
    files = (it for it in tmp_path.rglob("*") if it.is_file())
    assert [it.name for it in files if secrets[2].encode() in it.read_bytes()] == ["address.txt"]

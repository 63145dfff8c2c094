"""Who is served and how much, and what outlasts a socket. All of it is on loopback."""

import asyncio
import json
import signal
import sqlite3
import time
from contextlib import closing
from unittest.mock import Mock
from urllib.parse import urlsplit

import aiohttp
import pytest

from tests.helpers import FakeClock, evaluate, report
from tests.web.served import PATIENCE_SECONDS, SECRET, serving, serving_here, tab_at
from tutor.household.pin import set_pin
from tutor.store.database import Database
from tutor.web import address, guard, link
from tutor.web import server as server_module
from tutor.web.link import BACK_SOON, ENDED, FULL, MOVED, NOT_UNDERSTOOD

pytestmark = pytest.mark.long
A_TAB = "a" * 32


@pytest.fixture(autouse=True)
def no_waits_for_wrong_guesses(monkeypatch, request):
    if "slow_that_device" not in request.node.name:
        monkeypatch.setattr(guard, "_WRONG_GUESS_SECONDS", 0)


async def status_of(url, method="GET", data=None, **headers):
    async with (
        aiohttp.ClientSession() as session,
        session.request(method, url, data=data, headers=headers) as reply,
    ):
        return reply.status


def answer_on(page):
    [equation] = [one for one in page.elements if "equation" in one.attributes.get("class", "")]
    numbers = [
        one.label.split()[-1] for one in page.elements if one.attributes.get("class") == "one-die"
    ]
    return str(evaluate(f" {equation.label.split()[1]} ".join(numbers)))


async def answer_one(tab):
    await tab.sees("My map")
    page = await tab.does("enter", text=answer_on(await tab.taps("Start")))
    assert "1 stars" in page.text


@pytest.mark.parametrize(
    ("method", "path"),
    [
        ("GET", ""),
        ("GET", "static/main.js"),
        ("GET", f"socket/{A_TAB}"),
        ("POST", f"upload/{A_TAB}/a"),
    ],
)
async def test_everything_needs_the_secret_and_our_own_names(server, method, path):
    url = server.url + path
    assert await status_of(url, method) == {"socket": 400, "upload": 403}.get(path[:6], 200)
    for wrong in ("", SECRET[:-1] + "/", SECRET + "a/", "é/"):
        assert await status_of(url.replace(f"{SECRET}/", wrong), method) == 403
    for name in ("example.test", "127.0.0.1.example.test", "127.0.0.1:1@example.test"):
        assert await status_of(url, method, Host=name) == 403
    for origin in ("http://example.test", "null", "http://127.0.0.1:1"):
        assert await status_of(url, method, Origin=origin) == 403
    assert not server.tabs


async def test_an_address_typed_carelessly_works_and_no_other_file_is_served(server):
    assert await status_of(server.url.replace(f"{SECRET}/", SECRET.upper())) == 200
    assert await status_of(server.url.replace(f"{SECRET}/", "saved/a")) == 403
    for path in ("static/%2e%2e%2fserver.py", "static/..%2fserver.py", "saved/..%2fa"):
        assert await status_of(server.url + path) in (403, 404)


async def test_the_page_may_run_only_our_own_files_and_none_is_kept_stale(server):
    async with aiohttp.ClientSession() as session:
        page = await session.get(server.url)
        script = await session.get(f"{server.url}static/main.js")
    policy = page.headers["Content-Security-Policy"]
    assert policy.startswith("default-src 'none'") and "unsafe" not in policy
    assert page.headers["Cache-Control"] == script.headers["Cache-Control"] == "no-cache"


def test_wrong_guesses_slow_that_device_and_no_other(monkeypatch):
    monkeypatch.setattr(guard, "time", clock := FakeClock())
    door = guard.Guard((), SECRET)
    assert [door.wait_for("a", is_wrong=True) for _ in range(12)][::4] == [0.5, 2.5, 4.5]
    assert [door.wait_for(device, is_wrong=False) for device in "ab"] == [5, 0]
    clock.advance(5)
    assert door.wait_for("a", is_wrong=False) == 0


def test_a_flood_is_slowed_to_twenty_messages_a_second(monkeypatch):
    monkeypatch.setattr(guard, "time", clock := FakeClock())
    allowance = guard.Allowance()
    began = clock.elapsed()
    for _ in range(160 + 200):
        clock.advance(allowance.wait_for(10))
    assert clock.elapsed() - began == pytest.approx(10)


async def test_silent_connections_are_capped_and_tabs_are_not_among_them(ada, server, monkeypatch):
    async with tab_at(server.url) as tab:
        await tab.sees("My map")
        monkeypatch.setattr(guard, "MOST_CONNECTIONS", 0)
        reader, writer = await asyncio.open_connection("127.0.0.1", urlsplit(server.url).port)
        assert await asyncio.wait_for(reader.read(), PATIENCE_SECONDS) == b""
        writer.close()
        await answer_one(tab)


async def test_a_stalled_socket_is_dropped(monkeypatch):
    monkeypatch.setattr(link, "_STALLED_SECONDS", 0.01)
    stalled = link.Link(request := Mock())
    stalled.socket = Mock(send_str=lambda _: asyncio.Event().wait())
    await stalled.send("a page")
    assert request.transport.abort.called


async def test_an_odd_message_ends_only_its_own_socket(ada, server):
    reply = {"number": 1, "step": "", "do": "enter"}
    messages = {
        json.dumps(reply | {"text": "x" * guard.LONGEST_MESSAGE}): 1009,
        json.dumps(reply | {"shown_ms": -1}): NOT_UNDERSTOOD,
        json.dumps(reply | {"shown_ms": 10**400}): NOT_UNDERSTOOD,
        "not json": NOT_UNDERSTOOD,
        "[" * 5000: NOT_UNDERSTOOD,
    }
    async with tab_at(server.url) as calm:
        for message, why in messages.items():
            async with tab_at(server.url, name=A_TAB) as wild:
                await wild.socket.send_str(message)
                assert await wild.closed() == why
        await answer_one(calm)


async def test_there_is_a_cap_and_a_tab_left_idle_gives_way(ada, server, monkeypatch):
    monkeypatch.setattr(server_module, "MOST_TABS", 1)
    async with tab_at(server.url) as first:
        await answer_one(first)
        async with tab_at(server.url) as second:
            assert await second.closed() == FULL
        server.tabs[first.name].last_input = time.monotonic() - server_module.IDLE_SECONDS - 1
        assert await first.closed() == ENDED
        while server._endings:
            await asyncio.sleep(0.01)
        async with tab_at(server.url, ada.id) as third:
            await third.sees("Ada 1 stars")


async def test_a_tab_comes_back_to_its_place_and_a_repeat_counts_once(household, ada, server, cli):
    household.store.add_learner("Bo")
    async with tab_at(server.url, ada.id, A_TAB) as tab:
        await tab.sees("My map")
        asked = await tab.taps("Start")
    async with tab_at(server.url, name=A_TAB) as again:
        assert (await again.read()).data["step"] == asked.data["step"]
        reply = {"step": asked.data["step"], "do": "enter", "text": answer_on(asked)}
        for number in (2, 2, 3):
            await again.socket.send_json(reply | {"number": number})
        while again.page.data["heard"] != "3":
            await again.read()
        async with tab_at(server.url, name=A_TAB) as copy:
            assert await again.closed() == MOVED
            await copy.sees("1 stars")
    assert len(list(household.store.answers.log(ada))) == 1


async def test_one_pupils_error_is_nobody_elses(household, ada, server, monkeypatch):
    ben = household.store.add_learner("Ben", 3)
    monkeypatch.setattr("tutor.menus.my_map.Overview", Mock(side_effect=KeyError))
    async with tab_at(server.url, ada.id) as calm, tab_at(server.url, ben.id) as unlucky:
        await unlucky.sees("My map")
        await unlucky.send(**unlucky.page.reply_of("My map"))
        await unlucky.sees("Something went wrong")
        assert await unlucky.closed() == ENDED
        await answer_one(calm)
        async with tab_at(server.url, ben.id, unlucky.name) as again:
            await again.sees("Hi Ben!")
    assert isinstance(server.errors.pop(), KeyError)


async def test_a_save_that_is_held_up_says_why_and_then_goes_on(
    household, ada, server, folder, monkeypatch
):
    monkeypatch.setattr(Database, "try_seconds", 0.05)
    monkeypatch.setattr(Database, "glance_seconds", 0.02)
    async with tab_at(server.url) as tab:
        await tab.sees("My map")
        asked = await tab.taps("Start")
        with closing(sqlite3.connect(folder / "progress.db", isolation_level=None)) as other:
            other.execute("BEGIN IMMEDIATE")
            await tab.send("enter", text=answer_on(asked), shown_ms=0)
            await tab.sees("Not saved yet: another program")
        await tab.sees("1 stars")
    [answer] = household.store.answers.log(ada)
    assert answer.response.seconds == 0


async def test_on_a_network_grown_ups_need_a_pin_and_there_is_no_export(household, ada, folder):
    with serving_here(folder, on_network=True) as server:
        async with tab_at(server.url) as tab:
            await tab.sees("My map")
            assert "Set a PIN on the main computer" in (await tab.taps("Grown-ups")).text
            set_pin(household.store, "2468")
            await tab.taps("Grown-ups")
            assert "not the PIN" in (await tab.does("enter", text="1111")).text
            await tab.does("enter", text="2468")
            await tab.sees("This week")
            page = await tab.taps("More")
            assert "Import" in page.text and "Export" not in page.text
            assert "Whose record" not in (await tab.does("option", what="Export")).text


async def begin_upload(server, tab, size):
    """Only its headers are sent, so an answer shows that the body was not waited for."""
    port = urlsplit(server.url).port
    reader, writer = await asyncio.open_connection("127.0.0.1", port)
    path = f"/{SECRET}/upload/{tab.name}/{tab.page.data['step']}"
    writer.write(
        f"POST {path} HTTP/1.1\r\nHost: 127.0.0.1:{port}\r\nContent-Length: {size}\r\n\r\n".encode()
    )
    status = await asyncio.wait_for(reader.readline(), PATIENCE_SECONDS)
    writer.close()
    return int(status.split()[1])


async def test_an_upload_needs_the_pin_and_then_has_a_limit(household, ada, server, cli, tmp_path):
    cli("--data-dir", tmp_path / "other", "learners", "add", "Zoe")
    cli("--data-dir", tmp_path / "other", "export", tmp_path / "zoe.db")
    set_pin(household.store, "2468")

    async def upload(data, name):
        url = f"{server.url}upload/{tab.name}/{tab.page.data['step']}?name={name}"
        return await status_of(url, "POST", data)

    async with tab_at(server.url) as tab:
        await tab.sees("My map")
        await tab.taps("Grown-ups")
        assert await begin_upload(server, tab, 10**9) == 403
        await tab.does("enter", text="2468")
        await tab.taps("More")
        await tab.taps("Import")
        assert await begin_upload(server, tab, 50_000_001) == 413
        assert "Which export" in (await tab.does("enter", text=str(tmp_path / "zoe.db"))).text
        assert await upload(b"not ours", "..%2f..%2fa.db") == 204
        refusal = (await tab.sees("_.._a.db is not a Dice Tutor export")).text
        assert "dicetutor-" not in refusal
        await tab.taps("Import")
        assert await upload((tmp_path / "zoe.db").read_bytes(), "zoe.db") == 204
        await tab.sees("Zoe: not here yet")
        await tab.taps("Import")
        await tab.sees("Imported.")
        await tab.taps("Import")
        household.reload()
        set_pin(household.store, "1357")
        assert await begin_upload(server, tab, 10) == 403
    assert "Zoe" in cli("learners").out


@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGKILL])
async def test_stopping_loses_nothing(folder, household, ada, cli, how):
    household.store.close()
    with serving(folder) as server:
        assert urlsplit(server.url).hostname == "127.0.0.1"
        async with tab_at(server.url) as tab:
            await answer_one(tab)
            server.process.send_signal(how)
            assert (await tab.closed() == BACK_SOON) == (how is signal.SIGINT)
    assert report(cli)["correct"] == 1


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

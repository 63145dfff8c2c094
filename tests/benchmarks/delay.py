"""The times that are stored for the same taps, with and without a slow network. All on loopback.

python -m tests.benchmarks.delay [--delay-ms 300]

Chromium reaches the server through a relay that holds everything up by this much, each way.
A script in the page answers each total after 1.5 s, and makes a drill's marks 0.4 s apart.
"""

import argparse
import asyncio
import shutil
import threading
from contextlib import closing, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from types import SimpleNamespace
from urllib.parse import urlsplit

from playwright.sync_api import sync_playwright

from tests.helpers import taught
from tests.web.served import serving
from tests.web.tablet import Tablet
from tutor.store.opening import open_store
from tutor.timing.clock import Clock

TOTALS = 8
ROLLS = 3
A_STEADY_CHILD = """async ([totals, rolls]) => {
    const all = (selector) => [...document.querySelectorAll(selector)];
    const tap = (selector) => all(selector)[0].click();
    const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
    const nextStep = (step = page.dataset.step) => new Promise((resolve) => {
        const watcher = new MutationObserver(() => {
            if (page.dataset.step === step) return;
            watcher.disconnect();
            resolve(performance.now());
        });
        watcher.observe(document.body, { subtree: true, attributes: true, childList: true });
    });
    const choose = (selector) => { tap(selector); return nextStep(); };
    let shownAt = await choose(".big");
    for (let done = 0; done < totals; shownAt = await nextStep()) {
        if (all(".main[data-do='go on']").length) tap(".main");
        if (!all(".equation #box").length) continue;
        await sleep(shownAt + 1500 - performance.now());
        const [first, second] = all(".equation text").map((face) => Number(face.textContent));
        for (const digit of String(first * second)) tap(`[data-types="${digit}"]`);
        tap("[data-do=enter]");
        done++;
    }
    while (page.dataset.isACheer) await nextStep();
    for (const what of ["[data-do=back]", "[data-what=more]", "[data-what=Drill]"]) {
        await choose(what);
    }
    shownAt = await choose("[data-what='Speed rolls']");
    for (let done = 0; done < rolls; shownAt = await nextStep()) {
        if (all(".main[data-do='go on']").length) { await sleep(600); tap(".main"); }
        if (!all(".to-tap").length) continue;
        for (const number of [1, 2, 3, 4]) {
            await sleep(shownAt + 400 * number - performance.now());
            tap(`[data-do=number][data-place="${number}"]`);
        }
        await sleep(shownAt + 2000 - performance.now());
        tap("[data-do=enter]");
        done++;
    }
}"""


def start_relay(port, delay_seconds):
    """Returns the port that it listens on."""
    loop = asyncio.new_event_loop()

    async def pass_on(reader, writer):
        with suppress(ConnectionError):
            while data := await reader.read(65536):
                loop.call_later(delay_seconds, writer.write, data)
        loop.call_later(delay_seconds, writer.close)

    async def connected(reader, writer):
        from_server, to_server = await asyncio.open_connection("127.0.0.1", port)
        await asyncio.gather(pass_on(reader, to_server), pass_on(from_server, writer))

    threading.Thread(target=loop.run_forever, daemon=True).start()
    starting = asyncio.start_server(connected, "127.0.0.1", 0)
    relay = asyncio.run_coroutine_threadsafe(starting, loop).result()
    return relay.sockets[0].getsockname()[1]


def stored_seconds(browser, delay_seconds):
    with TemporaryDirectory() as name:
        path = Path(name, "progress.db")
        with closing(open_store(path, Clock())) as store:
            learner = taught(store, store.add_learner("Example", 3))
            for key in ("tables-only", "table:2", "table:5"):
                store.set_setting(learner, key, True)
        with serving(name) as server:
            port = urlsplit(server.url).port
            url = server.url.replace(f":{port}/", f":{start_relay(port, delay_seconds)}/")
            tablet = Tablet(browser, SimpleNamespace(url=url))
            tablet.page.evaluate(A_STEADY_CHILD, [TOTALS, ROLLS])
            tablet.close()
        with closing(open_store(path, Clock())) as store:
            responses = [attempt.response for attempt in store.answers.log(learner)]
    marks = [mark.seconds for response in responses for mark in response.marks]
    return [response.seconds for response in responses] + marks


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--delay-ms", type=int, default=300)
    options = parser.parse_args()
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        direct = stored_seconds(browser, 0)
        delayed = stored_seconds(browser, options.delay_ms / 1000)
    most = max(abs(one - other) for one, other in zip(direct, delayed, strict=True))
    print(f"{len(direct)} stored times differ by at most {1000 * most:.0f} ms")


if __name__ == "__main__":
    main()

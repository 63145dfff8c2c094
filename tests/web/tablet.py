"""Chromium with a touch screen, and a child who taps on it."""

import re
import time
from random import Random

from axe_playwright_python.base import AXE_SCRIPT

from exercises.phrases import signed
from tests.players import right_answer
from tutor.activities.core.prompt import Ask
from tutor.activities.core.taps import needs_a_pad
from tutor.menus.visit import StartPlaying
from tutor.web.views.playing import PlayView

PHONE = {"width": 360, "height": 640}
TABLET = {"width": 768, "height": 1024}
PROJECTOR = {"width": 1280, "height": 720}
PHONE_ON_ITS_SIDE = {"width": 640, "height": 360}
PATIENCE_MS = 30_000
_MOST_STEPS = 900

WATCHING = """
    window.sent = 0;
    window.violations = [];
    addEventListener("securitypolicyviolation", (event) => violations.push(event.blockedURI));
    const send = WebSocket.prototype.send;
    WebSocket.prototype.send = function (message) {
        sent = JSON.parse(message).number;
        send.call(this, message);
    };
"""
NEVER_A_DOUBLE_TAP = """
    let taps = 0;
    addEventListener("click", (event) => {
        Object.defineProperty(event, "timeStamp", { value: 1000 * ++taps });
    }, true);
"""
"""A test taps faster than any child, so each tap says that it came a second after the last."""
IS_ANSWERED = """() => {
    const { step, heard } = document.getElementById("page").dataset;
    return Boolean(step) && Number(heard) >= sent;
}"""
FAULTS = """() => {
    const faults = [];
    const page = document.getElementById("page");
    const name = (element) => element.outerHTML.slice(0, 120);
    for (const element of page.querySelectorAll("button, a, select, input, textarea")) {
        const box = element.getBoundingClientRect();
        if (!box.width) continue;
        if (Math.min(box.width, box.height) < 43.9) faults.push(`small: ${name(element)}`);
        const isOut = box.left < -1 || box.right > innerWidth + 1;
        if (isOut && !element.closest(".sideways")) faults.push(`off the side: ${name(element)}`);
    }
    for (const element of [document.body, ...page.querySelectorAll("main, .stage, .bar")]) {
        const isTooWide = element.scrollWidth > element.clientWidth + 1;
        if (isTooWide) faults.push(`too wide: ${name(element)}`);
    }
    if (page.querySelector(".play :is(.pad, .to-tap, .choices, .faces)")) {
        for (const element of [document.body, ...page.querySelectorAll("main, .stage")]) {
            const over = element.scrollHeight - element.clientHeight;
            if (over > 2) faults.push(`too tall by ${over}: ${name(element)}`);
        }
        const words = page.innerText.match(/\\b(type|press)\\b/i);
        if (words) faults.push(`it says ${words[0]}`);
    }
    return faults;
}"""
SERIOUS_FAULTS = """async () => {
    const { violations } = await axe.run({ resultTypes: ["violations"] });
    return violations
        .filter(({ impact }) => ["serious", "critical"].includes(impact))
        .map(({ id, nodes }) => `${id}: ${nodes[0].html} ${nodes[0].failureSummary}`);
}"""


class Tablet:
    """With a server in this process, it can look up what is asked. It acts only by touch."""

    def __init__(self, browser, server, viewport=TABLET, *, script="", is_quick=True, **options):
        options = {"has_touch": True, "is_mobile": True, "reduced_motion": "reduce"} | options
        self.context = browser.new_context(viewport=viewport, **options)
        self.page = self.context.new_page()
        self.server = server
        self.errors = []
        self.requests = []
        self.faults = []
        self.on_new_look = lambda: None
        self._looks = set()
        self._rng = Random(1)
        self.page.set_default_timeout(PATIENCE_MS)
        self.page.on("pageerror", self.errors.append)
        self.page.on("request", lambda request: self.requests.append(request.url))
        self.page.add_init_script(WATCHING + NEVER_A_DOUBLE_TAP * is_quick + script)
        self.page.goto(server.url)
        self.settle()

    # Looking

    def settle(self):
        """Until the server has answered all that was sent."""
        self.page.evaluate(
            f"""async () => {{
                for (let tries = 0; !({IS_ANSWERED})(); tries++) {{
                    if (tries > 6000) throw Error("no answer: " + document.body.innerText);
                    await new Promise((resolve) => setTimeout(resolve, 5));
                }}
            }}"""
        )

    @property
    def text(self):
        return self.page.inner_text("body")

    def sees(self, words):
        self.page.get_by_text(words).first.wait_for(state="attached")

    @property
    def window(self):
        name = self.page.evaluate("history.state.tab")
        return next(
            tab for tab in list(self.server.tabs.values()) if tab.caller.tab == name
        )._window

    def is_up_to_date(self):
        """Whether the page shows the game as the table has it, which other devices can change."""
        activity = self.view.activity
        shown = self.page.evaluate("page.dataset.step")
        is_followed = self.window._position == (self.view, self.view.position)
        return (
            is_followed
            and shown == self.window.step
            and activity.moves == activity.table.scene.step
        )

    @property
    def view(self):
        return self.window.view

    def wait_until(self, condition):
        """Playwright's own way to wait would be stopped by the page's security policy."""
        deadline = time.monotonic() + PATIENCE_MS / 1000
        while not self.page.evaluate(condition):
            assert time.monotonic() < deadline, f"never {condition}, in: {self.text}"
            self.page.wait_for_timeout(10)

    def inspect(self, look=None):
        """Sizes are checked on every page, and axe is run once for each `reload`."""
        look = look or self.page.title() + self.page.evaluate(
            "document.querySelector('h2')?.innerText ?? ''"
        )
        faults = self.page.evaluate(FAULTS)
        if look not in self._looks:
            self._looks.add(look)
            if not self.page.evaluate("'axe' in window"):
                self.page.evaluate(AXE_SCRIPT)
            faults += self.page.evaluate(SERIOUS_FAULTS)
            self.on_new_look()
        self.faults += [f"{look}: {fault}" for fault in faults]

    def close(self):
        """Returns all that was wrong."""
        strays = [url for url in self.requests if not url.startswith(self.server.url)]
        wrong = [
            *dict.fromkeys(self.faults),
            *self.errors,
            *strays,
            *self.page.evaluate("violations"),
        ]
        self.context.close()
        return wrong

    # Tapping

    def go_to(self, opening):
        """Straight there, as if through the menus."""
        self.window._answer(StartPlaying(self.window.visit.learner, opening))
        self.page.reload()
        self.settle()

    def touch(self, selector):
        """In the middle of it, where nothing else may lie on top."""
        place = self.page.evaluate(
            """async (selector) => {
                while (document.body.classList.contains("deaf")) {
                    await new Promise((resolve) => setTimeout(resolve, 20));
                }
                const all = [...document.querySelectorAll(selector)];
                const element = all.find((one) => one.getClientRects().length);
                if (!element) throw Error(`no ${selector} in: ${document.body.innerText}`);
                const { x, y, width, height } = element.getBoundingClientRect();
                const place = [x + width / 2, y + height / 2];
                if (element.contains(document.elementFromPoint(...place))) return place;
                throw Error(`${selector} cannot be reached in: ${document.body.innerText}`);
            }""",
            selector,
        )
        self.page.touchscreen.tap(*place)

    def tap(self, *labels):
        """Each button in turn, by the start of its name. Every page on the way is inspected."""
        for label in labels:
            name = re.compile(f"^{re.escape(label)}")
            self.page.get_by_role("button", name=name).first.tap()
            self.settle()
            self.page.locator("#cover").wait_for(state="hidden")
            if not isinstance(self.view, PlayView):
                self.inspect()

    def write(self, text, button="Go"):
        self.page.fill("#box", text)
        self.tap(button)

    def pad(self, answer):
        for key in re.findall(r"[a-z]{2,}|\S", answer.replace("−", "-").replace("×", "x")):
            self.touch(f'[data-starts="{key} "]' if key[1:] else f'[data-types="{key}"]')

    # Playing

    def play(self, miss_every=0, until=lambda view: False):
        """To the end of the activity. Now and then it asks for a hint, and then gets it wrong."""
        asked = 0
        for _ in range(_MOST_STEPS):
            self.settle()
            view = self.view
            if not isinstance(view, PlayView) or until(view):
                self.settle()
                return
            prompt = view.prompt
            if prompt.moves_on_seconds:
                self.page.wait_for_timeout(10)
                continue
            self.settle()
            self.inspect(_look_of(view))
            asked += prompt.ask in (Ask.LINE, Ask.MARKS)
            is_a_miss = miss_every and asked % miss_every == 0 and prompt.can_hint
            self.answer(prompt, is_a_miss=is_a_miss)
        raise AssertionError(f"it never ended: {self.text}")

    def answer(self, prompt, *, is_a_miss=False):
        if prompt.faces:
            for sides in prompt.faces:
                self.touch(f'[data-face="{self._rng.choice(sides.printed)}"]')
        elif prompt.ask is Ask.CHOICE:
            self.touch(f'[data-what="{self._rng.choice(prompt.choices).key}"]')
        elif prompt.ask is Ask.LINE and not needs_a_pad(prompt):
            self.touch(f'[data-do=number][data-place="{right_answer(prompt, self._rng)}"]')
        elif prompt.ask is Ask.LINE:
            answer = right_answer(prompt, self._rng).replace(" by ", "").strip(".")
            if is_a_miss and answer.isdecimal():
                self.touch("[data-do=hint]")
                answer = signed(int(answer) + 1)
            self.pad(answer)
            if prompt.enter:
                self.touch("[data-do=enter]")
        elif prompt.ask is Ask.MARKS:
            self._mark(prompt, is_a_miss)
        else:
            self.touch("[data-do='go on']")

    def _mark(self, prompt, is_a_miss):
        numbers = right_answer(prompt, self._rng).replace("none", "").split()
        for number in numbers[bool(is_a_miss) :]:
            self.touch(f'[data-do=number][data-place="{number}"]')
        self.settle()
        now = self.view
        is_the_same_roll = isinstance(now, PlayView) and now.prompt.dice == prompt.dice
        is_open = is_the_same_roll and now.prompt.ask is Ask.MARKS and now.prompt.quick_marks
        if not numbers or (is_open and prompt.quick_marks):
            self.touch("[data-do=enter]")


def _look_of(view):
    """What sets one prompt's page apart from another's."""
    prompt = view.prompt
    parts = {
        "board": prompt.top > 13 and prompt.top,
        "picture": prompt.picture and type(prompt.picture).__name__,
        "dice": len(prompt.dice) > 4 and "many",
        "ways": prompt.ways and "ways",
        "faces": prompt.faces and "faces",
        "symbols": prompt.takes_working and "working",
        "lesson": prompt.in_lesson and "lesson",
        "break": prompt.is_a_break and "break",
    }
    return " ".join(
        map(str, [type(view.activity).__name__, prompt.ask.name, *filter(None, parts.values())])
    )

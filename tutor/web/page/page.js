// What a tablet needs beside textual-serve's terminal: a fit, swipes, downloads and a voice.
"use strict";

const COLUMNS = 80, ROWS = 29, CELL_WIDTH = 0.61, CELL_HEIGHT = 1.36;
const SWIPE_PIXELS = 36;
const WHY_CLOSED = {
  4000: "See you soon! Tap to play.",
  4001: "This is open in another tab. Tap to play here.",
  4002: "Too many people are playing. Tap to try again.",
};
const LOST = "I can't find Dice Tutor. Tap to try again, or ask a grown-up for the new address.";

let socket, wantsKeyboard = false, mayReturn = false;
const element = (id) => document.getElementById(id);
const keyboard = () => document.querySelector(".xterm-helper-textarea");
const send = (...message) => socket?.send(JSON.stringify(message));

// The terminal keeps its socket to itself, so this is how the page gets to share it.
window.WebSocket = class extends WebSocket {
  constructor(address) {
    super(address);
    socket = this;
    this.addEventListener("open", offerVoice);
    this.addEventListener("close", closed);
    this.addEventListener("message", ({ data }) => {
      if (typeof data !== "string") return;
      const [kind, news] = JSON.parse(data);
      if (kind === "page") hear(news);
    });
  }

  send(message) {
    if (this.readyState === this.OPEN) super.send(message);
  }
};

function hear(news) {
  element("notice").hidden = true;
  if ("learner" in news) sessionStorage.learner = news.learner;
  if ("keyboard" in news && news.keyboard !== wantsKeyboard) {
    wantsKeyboard = news.keyboard;
    keyboard().inputMode = wantsKeyboard ? "text" : "none";
    refocus();
  }
  if ("download" in news) {
    Object.assign(document.createElement("a"), { href: `download/${news.download}`, download: "" }).click();
  }
  if ("say" in news) say(news.say, news.turn);
}

// A device looks at `inputMode` only as the focus arrives.
function refocus() {
  keyboard().blur();
  keyboard().focus();
}

function closed({ code }) {
  window.speechSynthesis?.cancel();
  mayReturn = !(code in WHY_CLOSED);
  Object.assign(element("notice"), { textContent: WHY_CLOSED[code] ?? LOST, hidden: false });
  if (performance.now() > 10000) comeBack();
}

async function tryAgain() {
  const reply = await fetch(location.pathname, { cache: "no-store" }).catch(() => null);
  if (reply?.ok) location.reload();
  else element("notice").textContent = LOST;
}

const comeBack = () => mayReturn && !document.hidden && tryAgain();

// Only a voice on the device itself, so that no words leave it.
const localVoice = () =>
  window.speechSynthesis?.getVoices().find((it) => it.localService && it.lang.startsWith("en"));
const offerVoice = () => send("voice", localVoice() ? 1 : 0);

function say(words, turn) {
  window.speechSynthesis?.cancel();
  if (!words) return;
  const speech = Object.assign(new SpeechSynthesisUtterance(words), { voice: localVoice(), rate: 0.9 });
  speech.onend = speech.onerror = () => send("spoken", turn);
  speechSynthesis.speak(speech);
}

function turnSwipesIntoArrows(terminal) {
  let from = 0;
  const first = { capture: true, passive: true };
  terminal.addEventListener("touchstart", ({ touches }) => (from = touches[0].clientY), first);
  terminal.addEventListener("touchmove", ({ touches }) => {
    const moved = touches[0].clientY - from;
    if (touches.length > 1 || Math.abs(moved) < SWIPE_PIXELS) return;
    from += moved;
    send("stdin", moved < 0 ? "\x1b[B" : "\x1b[A");
  }, first);
}

const fontSize = () =>
  Math.floor(Math.min(innerWidth / COLUMNS / CELL_WIDTH, innerHeight / ROWS / CELL_HEIGHT));
const openTerminal = window.onload;

window.onload = async () => {
  const terminal = element("terminal"), width = innerWidth;
  sessionStorage.tab ??= Array.from(crypto.getRandomValues(new Uint32Array(4)), (it) => it.toString(16)).join("");
  terminal.dataset.sessionWebsocketUrl =
    `ws://${location.host}${location.pathname}socket/${sessionStorage.tab}/${sessionStorage.learner ?? ""}`;
  terminal.dataset.fontSize = fontSize();
  await document.fonts.load("16px 'Roboto Mono'");
  openTerminal();
  keyboard().inputMode = "none";
  keyboard().focus();
  turnSwipesIntoArrows(terminal);
  terminal.addEventListener("click", () => wantsKeyboard && refocus());
  element("notice").onclick = tryAgain;
  window.speechSynthesis?.addEventListener("voiceschanged", offerVoice);
  window.addEventListener("online", comeBack);
  document.addEventListener("visibilitychange", () => {
    send("hidden", document.hidden ? 1 : 0);
    comeBack();
  });

  // The terminal's type cannot change size, so a turned tablet reloads, and comes back to its place.
  // A keyboard that slides in changes only the height, and is left to cover the pad.
  const refit = window.onresize;
  let settling;
  window.onresize = () => {
    if (wantsKeyboard && innerWidth === width) return;
    clearTimeout(settling);
    settling = setTimeout(() => (fontSize() == terminal.dataset.fontSize ? refit() : location.reload()), 250);
  };
};

// What a tablet needs beside textual-serve's terminal: a fit, swipes, a text field, downloads and a voice.
"use strict";

// The fewest columns and rows that the screens need, with the tablet on its side and upright.
const ON_ITS_SIDE = [98, 29], UPRIGHT = [70, 38];
const CELL_WIDTH = 0.6, CELL_HEIGHT = 1.36, ROWS_A_SCROLL = 2;
const WAIT_FOR_SPEECH = 1500;
const WHY_CLOSED = {
  4000: "See you soon! Tap to play.",
  4001: "This is open in another tab. Tap to play here.",
  4002: "Too many people are playing. Tap to try again.",
};
const LOST = "I can't find Dice Tutor. Tap to try again, or ask a grown-up for the new address.";

let socket, grid = [80, 24], field = null, sentText = "", mayReturn = false;
let unsaid = "", watching, hasSpoken = false;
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
    if (this.readyState !== this.OPEN) return;
    // The app is given the field's text, whole, just before any key or tap that may use it.
    const text = element("words").value.replaceAll("\x1b", "");
    if (field && text !== sentText && JSON.parse(message)[0] === "stdin") {
      super.send(JSON.stringify(["stdin", `\x1b[200~${(sentText = text)}\x1b[201~`]));
    }
    super.send(message);
  }
};

function hear(news) {
  element("notice").hidden = true;
  if ("learner" in news) sessionStorage.learner = news.learner;
  if ("grid" in news) grid = news.grid;
  if ("field" in news) showField(news.field);
  if ("download" in news) {
    const href = `/saved/${news.download}`;
    if (!news.isPage) Object.assign(document.createElement("a"), { href, download: "" }).click();
    else if (!window.open(href)) Object.assign(element("open"), { href, hidden: false });
  }
  if ("say" in news) say(news.say, news.turn);
}

function cellSize() {
  const screen = document.querySelector(".xterm-screen").getBoundingClientRect();
  const [width, height] = grid;
  return { left: screen.left, top: screen.top, width: screen.width / width, height: screen.height / height };
}

// A tablet's keyboard composes and replaces whole words, which only a real field gets right.
function showField(wanted) {
  const words = element("words"), isNew = wanted && wanted.id !== words.lastId;
  if (isNew) Object.assign(words, { value: (sentText = wanted.text), lastId: wanted.id });
  field = wanted;
  words.hidden = !field;
  if (!field) return keyboard().focus();
  const cell = cellSize(), [x, y, width, height] = field.cells;
  Object.assign(words.style, {
    left: `${cell.left + x * cell.width}px`, top: `${cell.top + y * cell.height}px`,
    width: `${width * cell.width}px`, height: `${height * cell.height}px`,
  });
  words.focus();
}

// A one-line field would run pasted lines together.
function keepLinesApart(event) {
  const lines = event.clipboardData.getData("text").trim().split(/\s*[\r\n]\s*/);
  if (lines.length < 2) return;
  event.preventDefault();
  event.target.setRangeText(lines.join("; "), event.target.selectionStart, event.target.selectionEnd, "end");
}

function passOnKeys(event) {
  const key = { Enter: "\r", Escape: "\x1b", Tab: "\t" }[event.key];
  if (!key || event.isComposing) return;
  event.preventDefault();
  send("stdin", key);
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
const voices = () => window.speechSynthesis?.getVoices() ?? [];
const localVoices = () => voices().filter((it) => it.localService && it.lang.startsWith("en"));
const offerVoice = () => send("voice", localVoices().length ? 1 : 0);

// Safari calls every voice the default, and lists novelty ones first. So where no voice is an online
// one, none is named, and the device uses the one that its owner chose.
function chosenVoice() {
  const own = localVoices().filter((it) => it.default);
  if (own.length === 1) return own[0];
  if (voices().every((it) => it.localService)) return null;
  return localVoices().find((it) => it.lang === navigator.language) ?? localVoices()[0];
}

// A browser may drop speech with no event, or lose its end, so the page keeps watch itself.
function say(words, turn) {
  clearInterval(watching);
  window.speechSynthesis?.cancel();
  unsaid = words;
  if (!words) return;
  const voice = chosenVoice(), ownLanguage = localVoices().find((it) => it.lang === navigator.language);
  const speech = new SpeechSynthesisUtterance(words);
  Object.assign(speech, { voice, lang: (voice ?? ownLanguage ?? localVoices()[0])?.lang, rate: 0.9 });
  const watch = (watching = setInterval(() => (unsaid || !speechSynthesis.speaking) && ended(), WAIT_FOR_SPEECH));
  function ended() {
    clearInterval(watch);
    send("spoken", turn);
  }
  speech.onstart = () => ([unsaid, hasSpoken] = ["", true]);
  speech.onend = speech.onerror = ended;
  speechSynthesis.speak(speech);
}

// iOS speaks only once it has been asked to inside a tap. What it dropped until then is said now.
function startSpeech() {
  if (hasSpoken || !window.speechSynthesis) return;
  if (unsaid) say(unsaid, 0);
  else speechSynthesis.speak(Object.assign(new SpeechSynthesisUtterance(""), { voice: chosenVoice(), volume: 0 }));
  offerVoice();
}

function turnSwipesIntoScrolls(terminal) {
  let from = 0, place = "";
  const first = { capture: true, passive: true };
  terminal.addEventListener("touchstart", ({ touches: [finger] }) => {
    const cell = cellSize();
    from = finger.clientY;
    place = [(finger.clientX - cell.left) / cell.width, (from - cell.top) / cell.height].map(Math.ceil).join(";");
  }, first);
  terminal.addEventListener("touchmove", ({ touches }) => {
    const step = ROWS_A_SCROLL * cellSize().height;
    while (touches.length === 1 && Math.abs(touches[0].clientY - from) >= step) {
      const isDownThePage = touches[0].clientY < from;
      from += isDownThePage ? -step : step;
      send("stdin", `\x1b[<${isDownThePage ? 65 : 64};${place}M`);
    }
  }, first);
}

function fontSize() {
  const [columns, rows] = innerWidth > innerHeight ? ON_ITS_SIDE : UPRIGHT;
  return Math.floor(Math.min(innerWidth / columns / CELL_WIDTH, innerHeight / rows / CELL_HEIGHT));
}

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
  turnSwipesIntoScrolls(terminal);
  element("words").addEventListener("keydown", passOnKeys);
  element("words").addEventListener("paste", keepLinesApart);
  element("open").onclick = () => void (element("open").hidden = true);
  element("notice").onclick = tryAgain;
  window.speechSynthesis?.addEventListener("voiceschanged", offerVoice);
  for (const tap of ["touchend", "click", "keydown"]) window.addEventListener(tap, startSpeech, true);
  window.addEventListener("online", comeBack);
  document.addEventListener("visibilitychange", () => {
    send("hidden", document.hidden ? 1 : 0);
    comeBack();
  });

  // The terminal's type cannot change size, so a turned tablet reloads, and comes back to its place.
  // A keyboard that slides in changes only the height, and is left to cover the lower half.
  const refit = window.onresize;
  let settling;
  window.onresize = () => {
    if (field && innerWidth === width) return;
    clearTimeout(settling);
    settling = setTimeout(() => (fontSize() == terminal.dataset.fontSize ? refit() : location.reload()), 250);
  };
};

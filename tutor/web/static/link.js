// The socket to the server. Each reply is kept until the server has heard it, and is sent again
// after a lost connection. Its number stops it from counting twice.

import { isStopped, openOwnCover } from "./cover.js";
import { page, setLost, showTrouble } from "./page.js";
import * as stopwatch from "./stopwatch.js";

// Why a socket is closed: see link.py.
const ENDED = 4000;
const MOVED = 4001;
const FULL = 4002;
const NOT_UNDERSTOOD = 4003;
// A repeat of one of these is dropped until the first is answered, since the child has not yet
// seen the first one act.
const SAID_ONCE = ["enter", "hint", "skip", "undo", "go on", "button", "back"];
const RETRY_MS = 1000;
const QUIET_MS = 2000;
const DEAD_MS = 8000;
const TOO_LONG = "That is too long to send. For a class list, choose a file instead.";

// The tab's own history keeps this over a reload, even where a browser blocks all storage.
const { tab = newTabName(), learner = "", wayBack = "" } = history.state ?? {};
const memory = { tab, learner, wayBack };
let socket = null;
let unheard = [];
let lastNumber = 0;
let hasShownAPage = false;
let isBusy = false;
let silentSince = 0;
let receive;
let hasVoice;

function newTabName() {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

export function start(onPage, voiceExists) {
  receive = onPage;
  hasVoice = voiceExists;
  remember();
  addEventListener("offline", dropSocket);
  addEventListener("popstate", remember);
  setInterval(watchForSilence, RETRY_MS / 2);
  connect();
}

export function connect() {
  const address = new URL(`socket/${memory.tab}`, location.href);
  address.protocol = "ws:";
  address.search = new URLSearchParams({
    learner: memory.learner,
    way_back: memory.wayBack,
    is_reloaded: !hasShownAPage,
    has_voice: hasVoice(),
  });
  silentSince = performance.now();
  socket = new WebSocket(address);
  socket.onopen = () => unheard.forEach(({ message }) => socket.send(message));
  socket.onmessage = ({ data }) => {
    silentSince = performance.now();
    setLost(false);
    // An empty message says only that the server is still working.
    const wasBusy = isBusy;
    isBusy = !data && isWaiting();
    if (isBusy !== wasBusy) showTrouble(isBusy ? "One moment…" : "");
    if (data) receive(data);
  };
  socket.onclose = ({ code }) => closed(code);
}

function closed(code) {
  socket = null;
  if (code === ENDED || code === FULL) {
    unheard = [];
    if (isStopped()) forgetTheWayBack();
    else openOwnCover(code === FULL ? "full" : "ended");
  } else if (code === MOVED) {
    // This tab has been copied, and the copy has its place. It starts one of its own.
    memory.tab = newTabName();
    remember();
    connect();
  } else {
    if (code === NOT_UNDERSTOOD) unheard = [];
    setLost(true);
    setTimeout(tryAgain, RETRY_MS);
  }
}

// Going back to where an error happened might cause it again, so forget the way there. After a
// second error, forget the learner too.
function forgetTheWayBack() {
  if (!memory.wayBack) memory.learner = "";
  memory.wayBack = "";
  remember();
}

// Asks for the page first, since a failed socket does not say whether the address has changed.
async function tryAgain() {
  const options = { method: "HEAD", signal: AbortSignal.timeout(DEAD_MS) };
  const response = await fetch(location.pathname, options).catch(() => null);
  if (response?.status === 403) {
    setLost(false);
    openOwnCover("moved");
  } else if (response?.ok) {
    connect();
  } else {
    setTimeout(tryAgain, RETRY_MS);
  }
}

// A connection can die with no event, as when a tablet leaves the room.
function watchForSilence() {
  const isExpecting = socket && (unheard.length || socket.readyState === WebSocket.CONNECTING);
  const silentMs = performance.now() - silentSince;
  if (isExpecting && silentMs > DEAD_MS) dropSocket();
  else if (isExpecting && silentMs > QUIET_MS) setLost(true);
}

// Gives up on the socket, and starts to connect again.
function dropSocket() {
  if (!socket) return;
  socket.onopen = socket.onmessage = socket.onclose = null;
  socket.close();
  closed();
}

// Sends a reply now, or as soon as there is a connection. Returns false if it never can be sent.
export function send(reply, times = stopwatch.report()) {
  const number = lastNumber + 1;
  const step = page().dataset.step;
  // Any reply may be the first to come after a deadline, and what is in the box then counts.
  const text = reply.text ?? page().querySelector(".play:has(#clock) #box")?.value;
  const message = JSON.stringify({ number, step, ...times, ...reply, text });
  const gist = JSON.stringify([step, reply.do, reply.what, reply.text]);
  if (!step) return false;
  if (SAID_ONCE.includes(reply.do) && unheard.some((earlier) => earlier.gist === gist)) return true;
  if (new Blob([message]).size >= Number(document.documentElement.dataset.longestMessage)) {
    showTrouble(TOO_LONG);
    return false;
  }
  if (!unheard.length) silentSince = performance.now();
  lastNumber = number;
  unheard.push({ number, message, gist });
  if (socket?.readyState === WebSocket.OPEN) socket.send(message);
  return true;
}

// Takes the data of a page from the server: the replies that it has heard, and who is playing.
export function noteAnswer(data) {
  const heard = Number(data.heard);
  hasShownAPage = true;
  lastNumber = Math.max(lastNumber, heard);
  unheard = unheard.filter(({ number }) => number > heard);
  if (memory.learner === data.learner && memory.wayBack === data.wayBack) return;
  memory.learner = data.learner;
  memory.wayBack = data.wayBack;
  remember();
}

function remember() {
  history.replaceState({ ...history.state, ...memory }, "");
}

export const isWaiting = () => unheard.length > 0;

// A browser's back button would leave the app, so give it this same page to go back to.
// This is called after a tap, since a browser may skip an entry that was added without one.
export function guardTheBackButton() {
  if (!history.state?.isGuarded) history.pushState({ ...memory, isGuarded: true }, "");
}

export function uploadAddress(name) {
  return `upload/${memory.tab}/${page().dataset.step}?${new URLSearchParams({ name })}`;
}

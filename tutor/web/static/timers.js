// What happens with no tap: dice land, a clock runs, a cheer moves on, or the child looks away.

import * as link from "./link.js";
import { page } from "./page.js";
import * as stopwatch from "./stopwatch.js";
import * as voice from "./voice.js";

const BEAT_MS = 50;
const TUMBLE_MS = 450;
const ASLEEP_MS = 5000;
let landing = 0;
let hasSentTheEnd = false;
let toldAtSeconds = 0;
let lastBeat = null;
let isBehindAWindow = false;
let pausedStep = "";

export function listen() {
  setInterval(beat, BEAT_MS);
  addEventListener("blur", () => (isBehindAWindow = true));
  // Input also shows that the window is in front, in case a browser does not say so.
  for (const kind of ["focus", "pointerdown", "keydown"]) {
    addEventListener(kind, () => (isBehindAWindow = false));
  }
  document.addEventListener("visibilitychange", () => {
    lastBeat = null;
    if (document.hidden) {
      voice.say("");
      stopwatch.hold("away");
    } else {
      stopwatch.release("away");
    }
    link.send({ do: document.hidden ? "away" : "here" });
  });
}

export function tumble() {
  stopTumbling();
  stopwatch.hold("tumble");
  document.body.classList.add("tumbling");
  landing = setTimeout(stopTumbling, TUMBLE_MS);
}

export function stopTumbling() {
  clearTimeout(landing);
  document.body.classList.remove("tumbling");
  stopwatch.release("tumble");
}

// Starts the timers afresh for a page that has just come.
export function follow() {
  hasSentTheEnd = false;
  toldAtSeconds = stopwatch.thinkingSeconds();
  lastBeat = null;
  beat();
}

function beat() {
  if (document.hidden) return;
  noticeSleep();
  const thinkingSeconds = stopwatch.thinkingSeconds();
  const movesOnSeconds = Number(page().dataset.movesOnSeconds);
  if (movesOnSeconds && thinkingSeconds >= movesOnSeconds) sendTheEnd({ do: "go on" });
  const clock = document.getElementById("clock");
  if (clock && isBehindAWindow) pause();
  if (clock) runClock(clock, thinkingSeconds);
}

// A page that is behind another window may still be in view, as on a projector. So it is not
// away, and goes on following the others. Only a timed turn stops.
function pause() {
  const { step, canPause } = page().dataset;
  if (canPause && step !== pausedStep) link.send({ do: "pause" });
  pausedStep = step;
}

// A long gap between two beats is a sleep that the browser did not report, unless the device's
// clock was put forward. Only the server can tell which.
function noticeSleep() {
  if (lastBeat && Date.now() - lastBeat.at > ASLEEP_MS) {
    link.send({ do: "gap" }, lastBeat.times);
    stopwatch.takeBackTo(lastBeat.times);
    link.send({ do: "here" });
  }
  lastBeat = { at: Date.now(), times: stopwatch.report() };
}

// Says that a wait or a time limit is over, just once for each page.
function sendTheEnd(reply) {
  if (!hasSentTheEnd) link.send(reply);
  hasSentTheEnd = true;
}

// The server is told the time each second, and it is the server that says when the time is up.
function runClock(clock, thinkingSeconds) {
  const sinceThePage = thinkingSeconds - Number(page().dataset.thinkingSeconds);
  const usedSeconds = Number(clock.dataset.usedSeconds) + sinceThePage;
  const limitSeconds = Number(clock.dataset.limitSeconds);
  drawClock(clock, usedSeconds, limitSeconds);
  if (limitSeconds && usedSeconds >= limitSeconds) {
    sendTheEnd({ do: "tick" });
  } else if (thinkingSeconds >= toldAtSeconds + 1 && !link.isWaiting()) {
    toldAtSeconds = thinkingSeconds;
    link.send({ do: "tick" });
  }
}

function drawClock(clock, usedSeconds, limitSeconds) {
  const figures = clock.querySelector("[role=timer]");
  if (!figures) return;
  const leftSeconds = Math.max(limitSeconds - usedSeconds, 0);
  const seconds = limitSeconds ? Math.ceil(leftSeconds) : Math.floor(usedSeconds);
  figures.textContent = `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
  clock.classList.toggle("hurry", limitSeconds > 0 && seconds <= Number(clock.dataset.hurrySeconds));
  if (limitSeconds) clock.querySelector("progress").value = leftSeconds;
}

// Reading aloud, with a voice on the device itself, so that no words leave it.

import * as link from "./link.js";
import { page } from "./page.js";
import * as stopwatch from "./stopwatch.js";

const WATCH_MS = 1500;
const NO_FAULT = ["canceled", "interrupted", "not-allowed"];
let speaking = null;
// The latest words, until the voice is heard to start on them.
let unsaid = "";
let hasSpoken = false;
let hasFailed = false;
let watch = 0;

const voices = () => window.speechSynthesis?.getVoices() ?? [];
const localVoices = () =>
  voices().filter((voice) => voice.localService && voice.lang.startsWith("en"));

export const exists = () => !hasFailed && localVoices().length > 0;

export function listen() {
  window.speechSynthesis?.addEventListener?.("voiceschanged", follow);
}

// Tells the server if it is wrong about whether there is a voice. A device may list its voices
// only some time after the page has loaded.
export function follow() {
  const isNews = exists() !== Boolean(page().dataset.hasVoice);
  if (isNews && !link.isWaiting()) link.send({ do: "voice", what: exists() ? "ready" : "none" });
}

// Safari calls every voice the default, and lists novelty ones first. So if all the voices are
// local, return null, and the device will use the one that its owner chose.
function chosenVoice() {
  const defaults = localVoices().filter((voice) => voice.default);
  if (defaults.length === 1) return defaults[0];
  if (voices().every((voice) => voice.localService)) return null;
  return localVoices().find((voice) => voice.lang === navigator.language) ?? localVoices()[0];
}

export function say(words) {
  hush();
  unsaid = words;
  if (!words || !exists()) return;
  const speech = new SpeechSynthesisUtterance(words);
  speech.voice = chosenVoice();
  speech.lang = (speech.voice ?? localVoices()[0]).lang.replace("_", "-");
  speech.rate = 0.9;
  speech.onstart = () => {
    unsaid = "";
    hasSpoken = true;
  };
  speech.onend = () => ended(speech);
  speech.onerror = ({ error }) => {
    hasFailed = !NO_FAULT.includes(error);
    if (hasFailed) link.send({ do: "voice", what: "failed" });
    ended(speech);
  };
  speaking = speech;
  stopwatch.hold("voice");
  // A browser may drop speech with no event, or lose its end.
  watch = setInterval(() => {
    if (unsaid || !speechSynthesis.speaking) ended(speech, { wasReported: false });
  }, WATCH_MS);
  speechSynthesis.speak(speech);
}

function ended(speech, { wasReported = true } = {}) {
  if (speech !== speaking) return;
  speaking = null;
  clearInterval(watch);
  // If it was never heard, the child has been reading the question all this while. If its end was
  // not reported, nobody knows how long they have had to think.
  stopwatch.release("voice", { isCutShort: Boolean(unsaid) || !wasReported });
}

function hush() {
  if (!speaking) return;
  speaking = null;
  clearInterval(watch);
  stopwatch.release("voice", { isCutShort: true });
  speechSynthesis.cancel();
}

// iOS speaks only once it has been asked to inside a tap. What it dropped until then is said now.
export function noteInput() {
  if (hasSpoken || !exists()) hush();
  else if (unsaid) say(unsaid);
  else speechSynthesis.speak(Object.assign(new SpeechSynthesisUtterance(""), { volume: 0 }));
}

// Taps, keys, lists and files. A control says in its data what it does: see templates/controls.html.

import * as box from "./box.js";
import { closeCover, isCovered } from "./cover.js";
import * as link from "./link.js";
import { page, showTrouble } from "./page.js";
import * as sounds from "./sounds.js";
import * as timers from "./timers.js";
import * as voice from "./voice.js";

const CONTROLS = "[data-do], [data-types], [data-starts], [data-adds], [data-face], [data-erases]";
const NOT_YET_OFFERED = ".unread .ending + .buttons .main";
const DOUBLE_TAP_MS = 400;
const FINGER_PX = 40;
let lastTap = null;
// The key that last worked a control, for as long as it may still be held down.
let spentKey = "";
// For each kind of input that has been ignored: on which step, for how long, and its timer.
const ignored = {};

export function listen() {
  addEventListener("click", tapped);
  addEventListener("keydown", pressed);
  addEventListener("change", chosen);
  addEventListener("input", ({ target }) => target.id === "box" && box.changed());
  // A click on the table leaves the cursor in the box, so that a keyboard can go on.
  addEventListener("mousedown", (event) => {
    if (event.target.closest(".playing button, .pad")) event.preventDefault();
  });
}

// Ignores taps for a moment, since they would be meant for the page before this one.
// The style sheets say which taps each `kind` stands for.
export function ignoreFor(seconds, kind) {
  if (!seconds) return;
  clearTimeout(ignored[kind]?.timer);
  document.body.classList.add(kind);
  const timer = setTimeout(() => document.body.classList.remove(kind), 1000 * seconds);
  ignored[kind] = { step: page().dataset.step, seconds, timer };
}

// Any input stops the dice and the voice. A browser also needs one before it will make a sound.
function noteInput() {
  showTrouble("");
  timers.stopTumbling();
  voice.noteInput();
  sounds.noteInput();
  link.guardTheBackButton();
}

// The second half of a double tap lands on the same control, or on whatever has taken its place.
function isEcho(event, control) {
  const isTheFirstOne = () => control === lastTap.control;
  const isInItsPlace = () =>
    page().dataset.step !== lastTap.step &&
    Math.hypot(event.clientX - lastTap.x, event.clientY - lastTap.y) < FINGER_PX;
  const isSoon = lastTap && event.timeStamp - lastTap.at < DOUBLE_TAP_MS;
  return isSoon && (isTheFirstOne() || isInItsPlace());
}

function tapped(event) {
  const control = event.target.closest(CONTROLS);
  if (!control || control.nodeName === "OPTION") return noteInput();
  const isByPointer = event.detail > 0;
  if (isByPointer && isEcho(event, control)) return;
  noteInput();
  const { step } = page().dataset;
  // A control that only edits the box, such as a digit, can be tapped twice on purpose.
  const mayBeRepeated = !("do" in control.dataset);
  const tap = { control, step, at: event.timeStamp, x: event.clientX, y: event.clientY };
  lastTap = mayBeRepeated || !isByPointer ? null : tap;
  use(control);
}

function use(control) {
  const data = control.dataset;
  if ("types" in data) box.add(data.types, data.afterANumber);
  else if ("starts" in data) box.startWith(data.starts);
  else if ("adds" in data) box.addOrTakeOut(data.adds);
  else if ("face" in data) box.addFace(data.face);
  else if ("erases" in data) box.erase();
  else if (data.do === "start again") startAgain();
  else if (data.do === "enter") box.handOver({ do: "enter" });
  else send(control);
}

function send(control) {
  const data = control.dataset;
  // A tapped number shows its mark at once, without waiting for the server.
  if (control.matches(".cell.open, .cell.marked")) {
    control.classList.toggle("marked");
    control.classList.toggle("open");
  }
  link.send({ do: data.do, what: data.what, place: Number(data.place ?? 0), text: data.text });
}

function startAgain() {
  closeCover();
  link.connect();
}

function pressed(event) {
  const { key, target } = event;
  const isAShortcut = event.ctrlKey || event.metaKey || event.altKey;
  if (isAShortcut || event.isComposing || isCovered() || key === "Tab" || !key) return;
  if (event.repeat && (key === "Enter" || key === spentKey)) return event.preventDefault();
  spentKey = "";
  noteInput();
  if (isOfALateAnswer(key)) ignoreFor(ignored.deaf.seconds, "deaf");
  if (key !== "Escape" && isDeaf()) return event.preventDefault();
  const control = isForItsTarget(event) ? null : controlFor(key);
  if (control) {
    event.preventDefault();
    spentKey = key;
    if (!event.repeat && !control.matches(NOT_YET_OFFERED)) use(control);
  } else if (key === "Backspace" && !box.text() && page().dataset.spaceMarks) {
    if (!event.repeat) link.send({ do: "erase" });
  } else if (target.id !== "box" && !isForItsTarget(event)) {
    typeInTheBox(event);
  }
}

const isDeaf = () => document.body.classList.contains("deaf");

// A digit that comes after the time is up shows that the child is still typing, so the Enter that
// follows it is not meant for this page either.
function isOfALateAnswer(key) {
  const isTheStepAfterTheEnd = ignored.deaf?.step === page().dataset.step;
  const hasNowhereToGo = isDeaf() || !page().querySelector("#box");
  return /^\d$/.test(key) && isTheStepAfterTheEnd && hasNowhereToGo && !controlFor(key);
}

// Whether the element with the focus should have this key, rather than a control that has it as
// its shortcut. Enter works a button, and letters belong to words that are being typed.
function isForItsTarget({ key, target }) {
  if (key === "Escape") return false;
  if (target.matches("select, textarea")) return true;
  if (target.matches("button, a, [type=file]")) return key === "Enter" || key === " ";
  const isInAnAnswer = target.id === "box" && Boolean(box.text());
  return key !== "Enter" && (target.matches(".words") || isInAnAnswer);
}

// On a page that asks for words, no letter is a shortcut, wherever the focus is.
function controlFor(key) {
  if (/^[a-z]$/i.test(key) && page().querySelector("#box.words")) return null;
  const wanted = key.length === 1 ? key.toLowerCase() : key;
  const controls = [...page().querySelectorAll("[data-key]")];
  return controls.find((control) => control.dataset.key.split(" ").includes(wanted));
}

// A key that is pressed while the focus is elsewhere still goes into the box.
function typeInTheBox(event) {
  const takesText = page().querySelector("#box") || page().dataset.isACheer;
  if (!takesText || (event.key.length > 1 && event.key !== "Backspace")) return;
  event.preventDefault();
  document.documentElement.classList.add("keyboard");
  if (event.key === "Backspace") box.erase();
  else box.add(event.key);
  page().querySelector("#box")?.focus();
}

function chosen({ target }) {
  if (target.nodeName === "SELECT") {
    const action = target.selectedOptions[0].dataset.do ?? "change";
    link.send({ do: action, what: target.dataset.what, text: target.value });
  } else if (target.type === "file" && target.files.length) {
    upload(target);
  }
}

async function upload(picker) {
  const [file] = picker.files;
  picker.value = "";
  if (file.size > Number(picker.dataset.mostBytes)) return showTrouble(picker.dataset.tooBig);
  showTrouble("Sending the file…");
  const request = { method: "POST", body: file };
  const response = await fetch(link.uploadAddress(file.name), request).catch(() => null);
  showTrouble(response ? await response.text() : "That file could not be sent. Try again.");
}

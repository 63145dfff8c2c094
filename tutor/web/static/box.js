// The answer box. What is put in it shows at once, and goes to the server only with a reply.

import * as link from "./link.js";
import { page } from "./page.js";

const element = () => page().querySelector("#box");
// A cheer has no box, so what is tapped during one waits here for the next question.
let waitingText = "";

export const text = () => element()?.value ?? waitingText;

export const isInView = () => Boolean(element()?.getClientRects().length);

export function setText(value) {
  const box = element();
  waitingText = box ? "" : value;
  if (box && box.value !== value) box.value = value;
}

// Adds text to the box. After a number, a die adds `afterANumber` instead, which has its sign.
export function add(more, afterANumber = more) {
  const endsInANumber = /[\d)]$/.test(text());
  setText(text() + (endsInANumber ? afterANumber : more));
  changed();
}

export function startWith(word) {
  setText(word);
  changed();
}

export function addOrTakeOut(word) {
  const words = text().split(/[ ,]+/).filter(Boolean);
  const others = words.filter((other) => other !== word);
  setText((words.includes(word) ? others : [...words, word]).join(" "));
}

// With real dice it erases the last face. Otherwise it erases a whole word, or one character.
export function erase() {
  const last = faceGroups().length ? /\S+\s*$/ : /([a-z']{2,} ?|.)$/i;
  setText(text().replace(last, ""));
  changed();
}

// Tells the server of new text where that matters: it ends a cheer, may be a whole answer with no
// Enter, or ends in a space that marks a number.
export function changed() {
  const data = page().dataset;
  showNextFaces();
  if (data.isACheer) link.send({ do: "go on" });
  else if (data.watchesTyping && text()) link.send({ do: "typing", text: text() });
  else if (data.spaceMarks && /[ ,]$/.test(text())) handOver({ do: "keys" });
}

// Sends the text with a reply, and empties the box. The text shows faintly until the next page.
export function handOver(reply) {
  const typed = text();
  if (!link.send({ ...reply, text: typed }) || page().dataset.keepsText) return;
  setText("");
  if (element()?.type === "text") element().placeholder = typed || " ";
}

// For real dice, the page shows the faces of one die at a time, until each die has been given.

const faceGroups = () => [...page().querySelectorAll("[data-faces]")];
const facesGiven = () => text().match(/\S+\s/g)?.length ?? 0;

export function showNextFaces() {
  const groups = faceGroups();
  const next = Math.min(facesGiven(), groups.length - 1);
  const hadFocus = groups.some((group) => group.contains(document.activeElement));
  groups.forEach((group, place) => (group.hidden = place !== next));
  if (hadFocus && !groups[next].contains(document.activeElement)) {
    groups[next].querySelector("button").focus();
  }
}

export function addFace(face) {
  setText(`${text()}${face} `);
  if (facesGiven() >= faceGroups().length) handOver({ do: "enter" });
  else showNextFaces();
}

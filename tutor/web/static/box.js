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

// A die brings its own sign, where one is needed.
export function add(more, afterANumber = more) {
  setText(text() + (/[\d)]$/.test(text()) ? afterANumber : more));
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

export function erase() {
  const groups = faceGroups();
  setText(groups.length ? text().replace(/\S+\s*$/, "") : text().replace(/([a-z']{2,} ?|.)$/i, ""));
  changed();
}

export function changed() {
  const data = page().dataset;
  showNextFaces();
  if (data.isACheer) link.send({ do: "go on" });
  else if (data.watchesTyping && text()) link.send({ do: "typing", text: text() });
  else if (data.spaceMarks && /[ ,]$/.test(text())) handOver({ do: "keys" });
}

// The text is shown faintly until the server has answered.
export function handOver(reply) {
  const typed = text();
  if (!link.send({ ...reply, text: typed }) || page().dataset.keepsText) return;
  setText("");
  if (element()?.type === "text") element().placeholder = typed || " ";
}

// Real dice: the faces of one die at a time, until each has been given.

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

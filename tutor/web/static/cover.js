// A notice that lies over the whole page, such as why a save is held up. Its time is not counted.

import { patch } from "./patch.js";
import * as stopwatch from "./stopwatch.js";

const dialog = document.getElementById("cover");
dialog.addEventListener("cancel", (event) => event.preventDefault());

export function openCover(content) {
  if (dialog.firstChild) patch(dialog.firstChild, content);
  else dialog.append(content);
  if (!dialog.open) dialog.showModal();
  stopwatch.hold("cover");
}

// Opens one of the covers in templates/shell.html, which need no server.
export function openOwnCover(name) {
  const content = document.createElement("div");
  content.append(document.getElementById(name).content.cloneNode(true));
  openCover(content);
}

export function closeCover() {
  if (dialog.open) dialog.close();
  dialog.replaceChildren();
  stopwatch.release("cover");
}

export const isCovered = () => dialog.open;
// Whether the cover says that an error has ended this tab.
export const isStopped = () => Boolean(dialog.querySelector("[data-is-last]"));

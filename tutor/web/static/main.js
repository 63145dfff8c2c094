// Shows each page that the server sends. No script here holds a rule of any game.

import * as box from "./box.js";
import { closeCover, openCover } from "./cover.js";
import * as input from "./input.js";
import * as link from "./link.js";
import { page } from "./page.js";
import { patch } from "./patch.js";
import * as sounds from "./sounds.js";
import * as stopwatch from "./stopwatch.js";
import * as timers from "./timers.js";
import * as voice from "./voice.js";

const root = document.documentElement;
const wantsNoMotion = matchMedia("(prefers-reduced-motion: reduce)");
root.classList.toggle("keyboard", matchMedia("(pointer: fine)").matches);

function receive(html) {
  const holder = document.createElement("template");
  holder.innerHTML = html;
  const fresh = holder.content.firstElementChild;
  if ("cover" in fresh.dataset) {
    openCover(fresh);
  } else if (fresh.dataset.version !== root.dataset.version) {
    location.reload();
  } else {
    closeCover();
    show(fresh);
  }
}

function show(fresh) {
  const before = { ...page().dataset };
  const data = { ...fresh.dataset };
  const isNewView = data.name !== before.name;
  const isNewStep = data.step !== before.step;
  link.noteAnswer(data);
  // Within one step, skip a page that was made before the latest taps, since it would undo them.
  if (isNewStep || !link.isWaiting()) {
    const typed = box.text();
    patch(page(), fresh);
    applyLook(data);
    // What was tapped during a cheer is for the next question, if that has a box to show it in.
    const isStillTyping = !isNewStep || (before.isACheer && box.isInView());
    if (!isNewView) box.setText(isStillTyping ? typed : "");
    moveFocus(isNewView);
  }
  if (isNewStep) stopwatch.start();
  if (data.leftInBox) box.setText(data.leftInBox + box.text());
  box.showNextFaces();
  input.ignoreFor(Number(data.deafSeconds), "deaf");
  input.ignoreFor(Number(data.noPassSeconds), "no-pass");
  input.ignoreFor(Number(data.unreadSeconds), "unread");
  if (data.hasRolled && !root.classList.contains("still")) timers.tumble();
  if (data.say || isNewStep) voice.say(data.say);
  // A new page clears what was announced, or a screen reader would still find it there.
  if (data.announce || isNewView) document.getElementById("announcer").textContent = data.announce;
  sounds.play(data.sound);
  timers.follow();
  voice.follow();
}

function applyLook(data) {
  document.title = data.title;
  root.dataset.theme = data.theme;
  root.classList.toggle("still", !data.motion || wantsNoMotion.matches);
  root.classList.toggle("own-table", Boolean(data.hue));
  root.style.setProperty("--hue", data.hue);
  // The security policy allows no style attributes in the HTML, so these are set here.
  for (const lane of page().querySelectorAll("[data-share]")) {
    lane.style.setProperty("--share", lane.dataset.share);
  }
}

// A new page gets the focus at its question. After that it moves only if it has been lost.
function moveFocus(isNewView) {
  const offer = page().querySelector("a[data-focus]");
  const isLost = document.activeElement === document.body || document.activeElement?.tabIndex < 0;
  if (!(isNewView || isLost || offer)) return;
  const answerBox = root.classList.contains("keyboard") ? page().querySelector("#box") : null;
  const marked = page().querySelector("[data-focus]") ?? page().querySelector("h1");
  const target = offer ?? answerBox ?? marked;
  target.focus({ preventScroll: true });
  if (isNewView && target.matches("[aria-current]")) target.scrollIntoView({ block: "center" });
}

input.listen();
voice.listen();
timers.listen();
link.start(receive, voice.exists);

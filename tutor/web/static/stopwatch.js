// The time that the step has been on show, and how much of it the child had to wait.

const reasonsToWait = new Set();
let shownAt = 0;
let heldBefore = 0;
let heldSince = 0;
let wasCutShort = false;

export function start() {
  shownAt = heldSince = performance.now();
  heldBefore = 0;
  wasCutShort = false;
}

// The time counts as waiting until every reason has been released.
export function hold(reason) {
  if (!reasonsToWait.size) heldSince = performance.now();
  reasonsToWait.add(reason);
}

export function release(reason, { isCutShort = false } = {}) {
  if (!reasonsToWait.delete(reason)) return;
  if (!reasonsToWait.size) heldBefore += performance.now() - heldSince;
  wasCutShort ||= isCutShort;
}

const heldMs = () => heldBefore + (reasonsToWait.size ? performance.now() - heldSince : 0);

export const thinkingSeconds = () => (performance.now() - shownAt - heldMs()) / 1000;

// Counts all the time since an earlier report as waiting, not as thinking.
export function takeBackTo(earlier) {
  heldBefore += Math.max(1000 * thinkingSeconds() - (earlier.shown_ms - earlier.held_ms), 0);
}

// The times that go with every reply: see replies.py.
export function report() {
  return {
    shown_ms: Math.round(performance.now() - shownAt),
    held_ms: Math.round(heldMs()),
    was_cut_short: wasCutShort,
  };
}

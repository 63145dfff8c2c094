// Makes an element like a fresh copy, changing only what differs. A button that is under a finger
// must stay the same element, or its tap would be lost.

export function patch(old, fresh) {
  if (old.nodeName !== fresh.nodeName || old.dataset?.name !== fresh.dataset?.name) {
    old.replaceWith(fresh);
  } else if (old.nodeType !== Node.ELEMENT_NODE) {
    if (old.nodeValue !== fresh.nodeValue) old.nodeValue = fresh.nodeValue;
  } else {
    const chosen = fresh.selectedIndex;
    patchAttributes(old, fresh);
    patchChildren(old, fresh);
    if (old.nodeName === "SELECT") old.selectedIndex = chosen;
  }
}

function patchAttributes(old, fresh) {
  for (const name of old.getAttributeNames()) {
    if (!fresh.hasAttribute(name)) old.removeAttribute(name);
  }
  for (const { name, value } of fresh.attributes) {
    if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  }
}

function patchChildren(old, fresh) {
  const olds = [...old.childNodes];
  const freshOnes = [...fresh.childNodes];
  freshOnes.forEach((child, place) => {
    if (olds[place]) patch(olds[place], child);
    else old.append(child);
  });
  for (const extra of olds.slice(freshOnes.length)) extra.remove();
}

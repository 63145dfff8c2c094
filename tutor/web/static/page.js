// The element that holds the step on show. Its data is set in templates/frame.html.
export const page = () => document.getElementById("page");

// The line at the top shows trouble that the server cannot put on the page itself. A lost
// connection is shown in place of any other trouble, such as a failed upload.
const LOST = "I can't reach Dice Tutor. I will keep trying.";
let isLost = false;
let trouble = "";

export function setLost(isItLost) {
  isLost = isItLost;
  showTrouble(trouble);
}

export function showTrouble(sentence) {
  trouble = sentence;
  const line = document.getElementById("trouble");
  const shown = isLost ? LOST : trouble;
  if (line.textContent !== shown) line.textContent = shown;
}

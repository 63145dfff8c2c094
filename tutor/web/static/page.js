// The element that holds the step on show. Its data is set in templates/frame.html.
export const page = () => document.getElementById("page");

// A sentence about the connection or an upload, which the server cannot put on the page itself.
export function showTrouble(sentence) {
  const line = document.getElementById("trouble");
  if (line.textContent !== sentence) line.textContent = sentence;
}

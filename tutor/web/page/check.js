// In the oldest JavaScript, so that a browser which cannot run the rest can still say so.
window.addEventListener("load", function () {
  if (typeof hear === "function" && document.createElement("canvas").getContext("webgl2")) return;
  window.onload = null;
  document.getElementById("notice").textContent =
    "This browser is too old for Dice Tutor, or has WebGL 2 turned off. Update it, or try another device.";
}, true);

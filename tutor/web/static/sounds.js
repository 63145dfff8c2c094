// Soft sounds, made on the spot. There is none for a miss.

// Each note is its pitch in hertz, when it starts and how long it lasts.
const TUNES = {
  right: [[659, 0, 0.14], [880, 0.09, 0.22]],
  roll: [[196, 0, 0.05], [247, 0.11, 0.05], [175, 0.24, 0.05], [220, 0.36, 0.06]],
  win: [[523, 0, 0.18], [659, 0.13, 0.18], [784, 0.26, 0.18], [1047, 0.39, 0.55]],
};
const LOUDNESS = 0.08;
let audio = null;

// A browser makes no sound until there has been a tap.
export function noteInput() {
  if (window.AudioContext) audio ??= new AudioContext();
  audio?.resume();
}

export function play(name) {
  if (audio?.state !== "running") return;
  for (const [pitch, delay, length] of TUNES[name] ?? []) {
    const at = audio.currentTime + delay;
    const note = new OscillatorNode(audio, { type: "triangle", frequency: pitch });
    const volume = new GainNode(audio, { gain: 0 });
    volume.gain.setValueAtTime(0, at);
    volume.gain.linearRampToValueAtTime(LOUDNESS, at + 0.015);
    volume.gain.exponentialRampToValueAtTime(0.001, at + length);
    note.connect(volume).connect(audio.destination);
    note.start(at);
    note.stop(at + length);
  }
}

// Sound and vibration.

const TICK = { notes: [880], seconds: 0.03, volume: 0.02 }; // for a selection
const CHIME = { notes: [660, 990], seconds: 0.11, volume: 0.08 }; // for the player's turn
const BUZZ_MS = [70, 50, 70];

/** @type {AudioContext | undefined} */
let audio;

// A browser allows sound only after a tap or a key, and a phone suspends it as it sleeps.
for (const name of ["pointerup", "keydown"]) {
  addEventListener(name, () => {
    audio ??= new AudioContext();
    audio.resume().catch(() => {});
  });
}

/** @param {boolean} yourTurn */
export function beep(yourTurn) {
  if (audio?.state !== "running") return;
  const { notes, seconds, volume } = yourTurn ? CHIME : TICK;
  const start = audio.currentTime;
  const tone = new OscillatorNode(audio, { type: "square" });
  notes.forEach((note, index) => {
    tone.frequency.setValueAtTime(note, start + index * seconds);
  });
  tone.connect(new GainNode(audio, { gain: volume })).connect(audio.destination);
  tone.start(start);
  tone.stop(start + notes.length * seconds);
}

export function vibrate() {
  navigator.vibrate?.(BUZZ_MS);
}

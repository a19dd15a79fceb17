// Sounds for dice, moves and check. They are made here, and need no files.

/** @import { GameView } from "../types.js" */
import { settings } from "./settings.js";

/** @type {Record<string, [start: number, hertz: number, length: number, volume: number][]>} */
const SOUNDS = {
  dice: [
    [0, 1500, 0.03, 0.1],
    [0.08, 1150, 0.03, 0.12],
    [0.19, 1700, 0.025, 0.08],
    [0.26, 1300, 0.025, 0.06],
    [0.31, 1550, 0.02, 0.04],
  ],
  move: [
    [0, 210, 0.09, 0.45],
    [0, 620, 0.03, 0.12],
  ],
  check: [
    [0, 210, 0.09, 0.45],
    [0.05, 660, 0.16, 0.12],
    [0.17, 880, 0.3, 0.12],
  ],
};

/** @type {AudioContext | undefined} */
let audio;

/** @param {"dice" | "move" | "check"} name */
export function sound(name) {
  // Until the user has done something, a browser would hold the sounds back and play them later.
  if (!settings.sound || !navigator.userActivation?.hasBeenActive) return;
  audio ??= new AudioContext();
  for (const [offset, frequency, length, volume] of SOUNDS[name]) {
    const start = audio.currentTime + offset;
    const tone = new OscillatorNode(audio, { type: "triangle", frequency });
    const fading = new GainNode(audio);
    fading.gain.setValueAtTime(volume, start).exponentialRampToValueAtTime(0.001, start + length);
    tone.connect(fading).connect(audio.destination);
    tone.start(start);
    tone.stop(start + length);
  }
}

/** @param {GameView} view A line whose last step has just been played. */
export function soundLastStep({ played, positions }) {
  if (played.at(-1)?.step.move) sound(positions.at(-1)?.check ? "check" : "move");
}

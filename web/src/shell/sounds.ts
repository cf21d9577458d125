/** Every sound is synthesised: a few notes as [hertz, start, length] in seconds. */
import { sound } from "./preferences";

type Note = [hertz: number, start: number, length: number];

const tune = (gap: number, ...pitches: number[]) =>
  pitches.map((hertz, i): Note => [hertz, i * gap, 0.45]);
const knocks = (...pitches: number[]) => pitches.map((hertz, i): Note => [hertz, i * 0.04, 0.07]);

const SOUNDS = {
  move: knocks(240),
  capture: knocks(340, 190),
  check: [...knocks(240), [880, 0.03, 0.2] as Note],
  start: tune(0.11, 392, 523, 659, 784),
  end: tune(0.16, 523, 392),
  win: tune(0.09, 523, 659, 784, 1047),
  notice: tune(0.1, 698, 698),
  berserk: tune(0.05, 196, 233, 294),
  lowTime: tune(0.14, 988, 988, 988),
};

let audio: AudioContext | undefined;

// Browsers allow sound only after a gesture, and a pairing comes later than the click to join.
for (const gesture of ["click", "keydown", "touchend"]) {
  addEventListener(gesture, () => {
    audio ??= new AudioContext();
    if (audio.state !== "running") audio.resume().catch(() => {});
  });
}

export function play(name: keyof typeof SOUNDS): void {
  if (audio?.state !== "running" || sound.peek() === "off") return;
  for (const [hertz, start, length] of SOUNDS[name]) {
    const [from, to] = [audio.currentTime + start, audio.currentTime + start + length];
    const tone = new OscillatorNode(audio, { type: "triangle", frequency: hertz });
    const volume = new GainNode(audio, { gain: 0 });
    const isKnock = length < 0.1;
    if (isKnock) tone.frequency.setTargetAtTime(hertz / 2, from, length / 2);
    volume.gain.setValueAtTime(0, from);
    volume.gain.linearRampToValueAtTime(isKnock ? 0.6 : 0.2, from + 0.004);
    volume.gain.exponentialRampToValueAtTime(0.001, to);
    tone.connect(volume).connect(audio.destination);
    tone.start(from);
    tone.stop(to);
  }
}

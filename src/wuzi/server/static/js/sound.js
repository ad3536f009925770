// The click of a stone on wood, synthesised: a sharp tick over two quickly dying resonances.
const PARTIALS = [
  { hertz: 2300, gain: 0.22, seconds: 0.02 },
  { hertz: 820, gain: 0.3, seconds: 0.05 },
  { hertz: 260, gain: 0.22, seconds: 0.09 },
];

/** @type {AudioContext | undefined} */
let audio;

export function playStone() {
  // Browsers keep a page silent until it has been touched.
  if (navigator.userActivation && !navigator.userActivation.hasBeenActive) return;
  audio ??= new AudioContext();
  audio.resume();
  const now = audio.currentTime;
  const pitch = 0.95 + Math.random() / 10;
  for (const { hertz, gain, seconds } of PARTIALS) {
    const tone = new OscillatorNode(audio, { frequency: hertz * pitch, type: "triangle" });
    const volume = new GainNode(audio);
    volume.gain.setValueAtTime(gain, now).exponentialRampToValueAtTime(0.001, now + seconds);
    tone.connect(volume).connect(audio.destination);
    tone.start(now);
    tone.stop(now + seconds);
  }
}

// The click of a stone on wood, synthesised: a sharp tick over two quickly dying resonances.
const PARTIALS = [
  { hertz: 2300, gain: 0.22, seconds: 0.02 },
  { hertz: 820, gain: 0.3, seconds: 0.05 },
  { hertz: 260, gain: 0.22, seconds: 0.09 },
];

/** Safari 14.0 has only the prefixed name. @type {typeof AudioContext} */
const Context = Reflect.get(window, "AudioContext") ?? Reflect.get(window, "webkitAudioContext");
/** @type {AudioContext | undefined} */
let audio;

export function playStone() {
  // Browsers keep a page silent until it has been touched.
  // eslint-disable-next-line no-restricted-properties -- skipped where it is missing
  if (navigator.userActivation?.hasBeenActive === false) return;
  audio ??= new Context();
  audio.resume();
  const now = audio.currentTime;
  const pitch = 0.95 + Math.random() / 10;
  for (const { hertz, gain, seconds } of PARTIALS) {
    const tone = audio.createOscillator();
    tone.type = "triangle";
    tone.frequency.value = hertz * pitch;
    const volume = audio.createGain();
    volume.gain.setValueAtTime(gain, now);
    volume.gain.exponentialRampToValueAtTime(0.001, now + seconds);
    tone.connect(volume);
    volume.connect(audio.destination);
    tone.start(now);
    tone.stop(now + seconds);
  }
}

// The projector's sounds, made from oscillators and noise. There is none until its button is pressed.

let audio = null;
const playing = new Set();

function shaped(source, at, seconds, volume) {
  const start = audio.currentTime + at;
  const gain = new GainNode(audio, { gain: 0 });
  gain.gain.setValueAtTime(0, start).linearRampToValueAtTime(volume, start + 0.012).exponentialRampToValueAtTime(0.001, start + seconds);
  gain.connect(audio.destination);
  source.start(start);
  source.stop(start + seconds);
  playing.add(source);
  source.onended = () => playing.delete(source);
  return gain;
}

function tone(at, from, seconds, { to = from, type = "triangle", volume = 0.16 } = {}) {
  const source = new OscillatorNode(audio, { type, frequency: from });
  source.frequency.setValueAtTime(from, audio.currentTime + at).exponentialRampToValueAtTime(to, audio.currentTime + at + seconds);
  source.connect(shaped(source, at, seconds, volume));
}

function noise(at, frequency, seconds, volume = 0.3) {
  const buffer = new AudioBuffer({ length: Math.ceil(audio.sampleRate * seconds), sampleRate: audio.sampleRate });
  buffer.getChannelData(0).forEach((_, index, samples) => { samples[index] = Math.random() * 2 - 1; });
  const source = new AudioBufferSourceNode(audio, { buffer });
  source.connect(new BiquadFilterNode(audio, { type: "bandpass", frequency })).connect(shaped(source, at, seconds, volume));
}

// Notes are in semitones from middle C.
const pitch = (note) => 261.63 * 2 ** (note / 12);
const tune = (at, notes, gap, ring, options) => notes.forEach((note, index) => tone(at + index * gap, pitch(note), ring, options));
const thump = (at) => { tone(at, 150, 0.25, { to: 45, type: "sine", volume: 0.45 }); noise(at, 900, 0.12); };
const BRASS = { type: "sawtooth", volume: 0.06 };
const horns = (at) => { thump(at + 0.38); tune(at, [-17, -17, -10], 0.19, 0.7, BRASS); };
const rising = (at) => tune(at, [7, 12, 16, 19], 0.09, 0.5, { type: "sine" });

const SOUNDS = {
  dice: (at) => [0, 0.07, 0.16, 0.28].forEach((after) => noise(at + after, 2600, 0.04, 0.35)),
  turn: (at) => tune(at, [12, 19], 0.1, 0.45, { type: "sine", volume: 0.09 }),
  strike: () => { noise(0.1, 1600, 0.3, 0.14); thump(0.42); },
  spell: () => { tone(0.05, 300, 0.4, { to: 1400 }); thump(0.42); },
  block: () => [880, 1310, 2090].forEach((frequency) => tone(0.42, frequency, 0.35, { volume: 0.07 })),
  heal: rising,
  breath: rising,
  helped_up: rising,
  frost: () => tune(0.1, [36, 31, 34, 29, 32], 0.07, 0.4, { type: "sine", volume: 0.07 }),
  boon: () => tune(0.2, [12, 14, 19], 0.08, 0.4),
  hide: (at) => noise(at, 700, 0.7, 0.25),
  fall: (at) => tone(at, 330, 0.55, { to: 70 }),
  enter: horns,
  reinforcements: horns,
  enraged: (at) => tone(at, 70, 0.8, { ...BRASS, to: 130, volume: 0.14 }),
  flees: (at) => tone(at, 300, 0.6, { to: 1500, type: "sine" }),
  tires: (at) => tune(at, [4, 2, -1], 0.22, 0.5),
  cracks: (at) => { noise(at + 0.3, 3200, 0.2, 0.5); thump(at + 0.3); },
  hint: (at) => tune(at, [19, 24], 0.12, 0.7, { type: "sine" }),
  won: (at) => { tune(at, [-5, 0, 4, 7, 4], 0.14, 0.3, BRASS); tune(at + 0.75, [0, 4, 7, 12], 0, 1.8, BRASS); },
  lost: (at) => tune(at, [0, -2, -4, -5], 0.4, 1.1),
  time: (at) => [-12, 0, 3, 7, 12].forEach((note) => tone(at, pitch(note), 3, { type: "sine", volume: 0.1 })),
  level: (at) => tune(at, [12, 16, 19], 0.05, 0.3, { volume: 0.1 }),
  unlock: (at) => tune(at, [12, 16, 19, 24, 28], 0.07, 0.8),
};

export function sound(kind, delay) {
  if (audio) SOUNDS[kind]?.(delay / 1000);
}

export function hush() {
  for (const source of playing) source.stop();
}

const button = document.querySelector("[data-sound]");
button.addEventListener("click", () => {
  audio?.close();
  playing.clear();
  audio = audio ? null : new AudioContext();
  button.setAttribute("aria-pressed", String(Boolean(audio)));
  sound("turn", 0);
});

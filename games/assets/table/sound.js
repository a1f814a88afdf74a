// The table's sounds, synthesised so that there is nothing to download.

let audio = null;

// A browser allows sound only after the page has been touched.
for (const type of ["click", "keydown"]) {
  addEventListener(type, () => {
    audio ??= new AudioContext();
    if (audio.state !== "running") audio.resume();
  });
}

function sound(source, output, at, length, volume) {
  const start = audio.currentTime + at;
  const fade = audio.createGain();
  fade.gain.setValueAtTime(volume, start);
  fade.gain.exponentialRampToValueAtTime(0.001, start + length);
  output.connect(fade).connect(audio.destination);
  source.start(start);
  source.stop(start + length);
}

function note(frequency, at, length = 0.3, volume = 0.12) {
  const tone = new OscillatorNode(audio, { type: "triangle", frequency });
  sound(tone, tone, at, length, volume);
}

/** Plays the sound of a card on cloth: a short burst of filtered noise. */
function brush(frequency, at, length = 0.08) {
  const buffer = audio.createBuffer(1, audio.sampleRate * length, audio.sampleRate);
  const samples = buffer.getChannelData(0);
  samples.set(samples.map(() => Math.random() * 2 - 1));
  const noise = new AudioBufferSourceNode(audio, { buffer });
  const filter = new BiquadFilterNode(audio, { type: "bandpass", frequency });
  sound(noise, noise.connect(filter), at, length, 0.5);
}

function run(instrument, pitches, gap, ...rest) {
  for (const [step, pitch] of pitches.entries()) instrument(pitch, step * gap, ...rest);
}

const SOUNDS = {
  deal: () => run(brush, [2400, 2600, 2300, 2700, 2500], 0.07),
  play: () => brush(1500, 0),
  keep: () => note(190, 0, 0.09, 0.2),
  change: () => run(note, [392, 523], 0.09),
  antes: () => run(note, [2500, 3100, 2700], 0.06, 0.05, 0.05),
  result: () => run(note, [2500, 3100, 2700, 3300, 2900], 0.07, 0.06, 0.05),
  win: () => run(note, [523, 659, 784], 0.11, 0.4),
  gorb: () => run(note, [392, 523, 659, 784, 1047, 784, 1047], 0.12, 0.6),
  turn: () => run(note, [659, 880], 0.1),
  hurry: () => run(note, [988, 988, 988], 0.16, 0.1),
};

export function playSound(name) {
  if (audio?.state === "running") SOUNDS[name]?.();
}

/** Names the sound for an event from `eventsBetween`, for the player in the chair `me`. */
export function soundFor({ type, by, winner }, me) {
  if (by === "gorb") return "gorb";
  return type === "result" && winner === me ? "win" : type;
}

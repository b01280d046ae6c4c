// oxlint-disable-next-line typescript/triple-slash-reference -- ZzFX ships no types, and a game's build sees only what is referenced.
/// <reference path="./zzfx.d.ts" />
import { ZZFX } from 'zzfx';
import { settings } from '../host/settings.js';
import { compose, MOODS, type Mood, type Note } from './moods.js';
import { INSTRUMENTS, SOUNDS, type SoundName, type Voice } from './voices.js';

const MUSIC_VOLUME = 0.3;
const LOOKAHEAD_S = 0.35;
const SAME_SOUND_GAP_S = 0.05;

/** Shared with Phaser, which unlocks it on the first gesture and suspends it while the page is out of focus. */
export const audioContext = ZZFX.audioContext;

// These plain tones lose nothing at half the usual rate, and take half the time to build.
ZZFX.sampleRate = 22_050;

const buffers = new Map<string, AudioBuffer>();
const lastPlayedS = new Map<AudioBuffer, number>();

function bufferOf(voice: Voice): AudioBuffer {
  const key = JSON.stringify(voice);
  let buffer = buffers.get(key);
  if (!buffer) {
    const { volume, frequency, attack, sustain, release, shape, slide, jump, jumpTime, repeatTime, noise } = voice;
    const samples = ZZFX.buildSamples(
      volume,
      0,
      frequency,
      attack,
      sustain,
      release,
      shape,
      1,
      slide,
      0,
      jump,
      jumpTime,
      repeatTime,
      noise,
    );
    buffer = audioContext.createBuffer(1, samples.length, ZZFX.sampleRate);
    buffer.getChannelData(0).set(samples);
    buffers.set(key, buffer);
  }
  return buffer;
}

function play(buffer: AudioBuffer, semitones: number, volume: number, atS: number): void {
  const source = audioContext.createBufferSource();
  const gain = audioContext.createGain();
  source.buffer = buffer;
  source.playbackRate.value = 2 ** (semitones / 12);
  gain.gain.value = volume;
  source.connect(gain);
  gain.connect(audioContext.destination);
  source.start(atS);
}

/** `semitones` raises the pitch, as for a higher tier or a longer combo. */
export function sound(name: SoundName | Voice, semitones = 0): void {
  if (settings.muted) return;
  const buffer = bufferOf(typeof name === 'string' ? SOUNDS[name] : name);
  const nowS = audioContext.currentTime;
  if (nowS - (lastPlayedS.get(buffer) ?? -1) < SAME_SOUND_GAP_S) return;
  lastPlayedS.set(buffer, nowS);
  play(buffer, semitones, 0.8, nowS);
}

let tune: { mood: Mood; steps: Note[][]; step: number; dueS: number } | undefined;

/** Loops the tune that `seed` gives in this mood. */
export function setMusic(mood: Mood, seed: number): void {
  if (mood !== tune?.mood) tune = { mood, steps: compose(mood, seed), step: 0, dueS: 0 };
}

/** Queues the next few notes on the audio clock, so slow frames do not bend the beat. Call it several times a second. */
export function keepMusicPlaying(): void {
  if (!tune || settings.muted || !settings.music || audioContext.state !== 'running') return;
  const nowS = audioContext.currentTime;
  for (tune.dueS = Math.max(tune.dueS, nowS); tune.dueS < nowS + LOOKAHEAD_S; tune.dueS += 30 / MOODS[tune.mood].bpm) {
    for (const note of tune.steps[tune.step++ % tune.steps.length]!) {
      play(bufferOf(INSTRUMENTS[note.instrument]), note.semitones, note.volume * MUSIC_VOLUME, tune.dueS);
    }
  }
}

import { now } from './clock.js';
import { Hasher } from './hash.js';
import type { Ending, Incident, IncidentCode } from './protocol.js';

const REPLAY_STEPS = 10;
const MAX_INCIDENTS = 60;
const MAX_MESSAGE_LENGTH = 600;

/** Everything observed in this page, folded together. */
export const trace = new Hasher();

interface Entry {
  atMs: number;
  text: string;
  /** It led to another screen, so a replay cannot leave it out. */
  opensScreen?: boolean;
}

const inputs: Entry[] = [];

export function logInput(text: string): void {
  inputs.push({ atMs: now(), text });
  trace.text(text);
}

export function logScreenChange(): void {
  const last = inputs.at(-1);
  if (last) last.opensScreen = true;
}

const seconds = (ms: number) => `${(ms / 1000).toFixed(1)} s`;

/** The first input that changed the screen, the latest ones that did, and the last few of all. */
export function replay(): string[] {
  const turns = inputs.filter((entry) => entry.opensScreen);
  const kept = new Set(
    inputs.length <= REPLAY_STEPS ? inputs : [...turns.slice(0, 1), ...turns.slice(-3), ...inputs.slice(-5)],
  );
  const lines: string[] = [];
  let skipped = 0;
  for (const entry of inputs) {
    if (!kept.has(entry)) {
      skipped++;
      continue;
    }
    if (skipped) lines.push(`(${skipped} other inputs)`);
    skipped = 0;
    lines.push(`${seconds(entry.atMs)}: ${entry.text}`);
  }
  if (now() - (inputs.at(-1)?.atMs ?? 0) > 1500) lines.push(`wait until ${seconds(now())}`);
  return lines;
}

const seen = new Set<string>();
const incidents: Incident[] = [];

type Details = Partial<Pick<Incident, 'stack' | 'subject' | 'screenshot'>>;

export function report(code: IncidentCode, message: string, details: Details = {}): void {
  const text = message.slice(0, MAX_MESSAGE_LENGTH);
  const key = `${code} ${text.replaceAll(/\d+/g, '')} ${details.stack?.split('\n    at ', 4).slice(1).join() ?? ''}`;
  if (seen.has(key) || seen.size >= MAX_INCIDENTS) return;
  seen.add(key);
  trace.text(code);
  incidents.push({ code, message: text, atMs: now(), replay: replay(), ...details });
}

export const takeIncidents = () => incidents.splice(0);

export const stackHere = () => new Error().stack;

let ending: Ending | undefined;

export const playEnding = () => ending;

export function endPlay(why: Ending): void {
  ending ??= why;
}

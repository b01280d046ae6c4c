import type { Finding, GateId } from '@ninegate/contracts';
import type { SourceLocation } from '../build/index.js';
import type { RecordedIncident } from '../play/record.js';
import { hintFor, RULES } from './incident-rules.js';
import type { SourceFinder } from './source-finder.js';

export const EXPLORER = 'exploration';

function isFault({ code, stack, subject = '' }: RecordedIncident, source: SourceFinder): boolean {
  // A quiz may ask about `NaN`.
  if (code === 'broken-text') return !source.findLiteral(subject);
  // What the engine subscribes for itself is not the game's to remove.
  if (code === 'restart-leak' && subject === 'listener') return source.frames(stack)[0] !== undefined;
  return code !== 'note';
}

function placeOf({ message, stack, subject }: RecordedIncident, source: SourceFinder): SourceLocation | undefined {
  return (
    source.locate(stack) ??
    (subject ? (source.findScene(subject) ?? source.findText(subject)) : source.findUnknownName(message))
  );
}

function advise(incident: RecordedIncident, source: SourceFinder, isPlaced: boolean): string | undefined {
  const kitLine = !isPlaced && incident.code === 'exception' && source.kitLine(incident.stack);
  if (!kitLine) return hintFor(incident);
  return `The kit threw this (${kitLine.file}:${kitLine.line}) over a value that the game gave it. Mend that value, not the kit.`;
}

/** In order of occurrence, so that causes come before symptoms, with each fault once. */
export function collectFindings(incidents: RecordedIncident[], source: SourceFinder): Map<GateId, Finding[]> {
  const byGate = new Map<GateId, Finding[]>();
  const seen = new Set<string>();
  const faults = incidents
    .filter((incident) => isFault(incident, source))
    .map((incident) => ({ incident, place: placeOf(incident, source) }));
  const placed = new Set(faults.flatMap(({ incident, place }) => (place ? incident.message : [])));
  for (const { incident, place } of faults) {
    const { code, message, atMs, screenshot, play } = incident;
    if (code === 'note' || (!place && placed.has(message))) continue;
    // One line that shows a wrong thing shows it in many ways.
    const detail = place && RULES[code].gate === 'render' ? '' : message.replaceAll(/\d+/g, '');
    const key = `${code} ${place?.file}:${place?.line} ${detail}`;
    if (seen.has(key)) continue;
    seen.add(key);
    const replay = play === EXPLORER ? incident.replay : [`(in ${play})`, ...incident.replay];
    const finding: Finding = { code, message, ...place, hint: advise(incident, source, !!place), atMs };
    if (replay.length > 0) finding.replay = replay;
    if (screenshot) finding.screenshot = screenshot;
    byGate.set(RULES[code].gate, [...(byGate.get(RULES[code].gate) ?? []), finding]);
  }
  return byGate;
}
export type { SourceFinder } from './source-finder.js';

import type { Finding, GateId, ProjectFiles } from '@ninegate/contracts';
import { GAME_ORIGIN } from '../browser/game-server.js';
import type { Bundle, SourceLocation } from '../build/index.js';
import type { RecordedIncident } from '../play/record.js';
import { hintFor, RULES } from './incident-rules.js';

export const EXPLORER = 'exploration';
const KIT = 'src/kit/';
const FRAME = new RegExp(`${GAME_ORIGIN.replaceAll('.', '\\.')}/([^\\s)?]*)[^\\s)]*?:(\\d+):(\\d+)\\)?$`, 'gm');

const escape = (text: string) => text.replaceAll(/[.*+?^${}()|[\]\\]/g, '\\$&');

/** Turns what happened in the page into findings about the project's own source. */
export class SourceFinder {
  private sources: [path: string, text: string][] | undefined;

  constructor(
    private readonly bundle: Bundle,
    private readonly files: ProjectFiles,
  ) {}

  /** Each frame of a stack that lies in the bundle: a place in the project, or undefined for the engine. */
  frames(stack = ''): (SourceLocation | undefined)[] {
    return [...stack.matchAll(FRAME)].map(([, path, line, column]) =>
      this.bundle.locate(decodeURI(path || 'index.html'), Number(line), Number(column)),
    );
  }

  /** The innermost line that the game's author can edit. */
  locate(stack?: string): SourceLocation | undefined {
    const own = this.frames(stack).filter((frame) => frame !== undefined);
    return own.find(({ file }) => !file.startsWith(KIT)) ?? own[0];
  }

  /** Where the project spells out this text as the whole or a line of a string. */
  findLiteral(text: string): SourceLocation | undefined {
    // `typeof x === 'undefined'` is not a text.
    return this.search(`(?<![=!]=\\s*)(['"\`>]|\\\\n)${escape(text)}(['"\`<]|\\\\n)(?!\\s*[=!]=)`);
  }

  /** Where a scene is given its key. */
  findScene(key: string): SourceLocation | undefined {
    return this.search(`(super\\(|key:)\\s*['"\`]${escape(key)}['"\`]`);
  }

  private search(pattern: string): SourceLocation | undefined {
    const decoder = new TextDecoder();
    this.sources ??= [...this.files]
      .filter(([path]) => /\.([cm]?[jt]sx?|json|html)$/.test(path) && !/phaser[^/]*\.js$/i.test(path))
      .map(([path, bytes]) => [path, decoder.decode(bytes)]);
    for (const [file, source] of this.sources) {
      const at = source.search(pattern);
      if (at >= 0) return { file, line: source.slice(0, at).split('\n').length };
    }
    return undefined;
  }
}

function isFault({ code, stack, subject = '' }: RecordedIncident, source: SourceFinder): boolean {
  // A quiz may ask about `NaN`.
  if (code === 'broken-text') return !source.findLiteral(subject);
  // What the engine subscribes for itself is not the game's to remove.
  if (code === 'restart-leak' && subject === 'listener') return source.frames(stack)[0] !== undefined;
  return code !== 'note';
}

/** In order of occurrence, so that causes come before symptoms, with each fault once. */
export function collectFindings(incidents: RecordedIncident[], source: SourceFinder): Map<GateId, Finding[]> {
  const byGate = new Map<GateId, Finding[]>();
  const seen = new Set<string>();
  for (const incident of incidents) {
    const { code, message, stack, subject, atMs, screenshot, play } = incident;
    if (code === 'note' || !isFault(incident, source)) continue;
    const place =
      source.locate(stack) ?? (subject ? (source.findScene(subject) ?? source.findLiteral(subject)) : undefined);
    // One line that shows a wrong thing shows it in many ways.
    const detail = place && RULES[code].gate === 'render' ? '' : message.replaceAll(/\d+/g, '');
    const key = `${code} ${place?.file}:${place?.line} ${detail}`;
    if (seen.has(key)) continue;
    seen.add(key);
    const replay = play === EXPLORER ? incident.replay : [`(in ${play})`, ...incident.replay];
    const finding: Finding = { code, message, ...place, hint: hintFor(incident), atMs };
    if (replay.length > 0) finding.replay = replay;
    if (screenshot) finding.screenshot = screenshot;
    byGate.set(RULES[code].gate, [...(byGate.get(RULES[code].gate) ?? []), finding]);
  }
  return byGate;
}

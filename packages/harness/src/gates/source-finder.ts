import { PROJECT_PATHS, type ProjectFiles } from '@ninegate/contracts';
import { GAME_ORIGIN } from '../browser/game-server.js';
import type { Bundle, SourceLocation } from '../build/index.js';
import { decode } from '../build/project.js';

const FRAME = new RegExp(`${GAME_ORIGIN.replaceAll('.', '\\.')}/([^\\s)?]*)[^\\s)]*?:(\\d+):(\\d+)\\)?$`, 'gm');
const NOT_THE_GAME = [PROJECT_PATHS.kit, PROJECT_PATHS.design, PROJECT_PATHS.skills];
/** What a program puts into a text that it otherwise spells out. */
const FILLED_IN = /\d[\d,.:]*|NaN|undefined|\[object \w+\]|\{\w+\}/;
const UNKNOWN_NAME = /\b(?:no|unknown|missing) [\w ]{0,20}"([^"]+)"/i;

const escape = (text: string) => text.replaceAll(/[.*+?^${}()|[\]\\]/g, '\\$&');

const isOwn = (path: string) => !NOT_THE_GAME.some((folder) => path.startsWith(folder));

/** Finds the line of the game's own source that something in the page came from. It is never a line of the kit. */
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
    return this.frames(stack).find((frame) => frame && isOwn(frame.file));
  }

  /** The kit's line, where the stack holds none of the game's: views are declared at one time and drawn at another. */
  kitLine(stack?: string): SourceLocation | undefined {
    return this.locate(stack) ? undefined : this.frames(stack).find((frame) => frame !== undefined);
  }

  /** Where the project spells out this text as the whole or a line of a string. */
  findLiteral(text: string): SourceLocation | undefined {
    // `typeof x === 'undefined'` is not a text.
    return this.search(`(?<![=!]=\\s*)(['"\`>]|\\\\n)${escape(text)}(['"\`<]|\\\\n)(?!\\s*[=!]=)`);
  }

  /** Where it spells out this text, or the same with gaps for its numbers. */
  findText(text: string): SourceLocation | undefined {
    const pieces = text.split(FILLED_IN);
    const literal = this.findLiteral(text);
    if (literal || pieces.length === 1 || pieces.join('').trim() === '') return literal;
    return this.search(`['"\`]${pieces.map(escape).join('\\$?\\{[^}\\n]{1,120}\\}')}['"\`]`);
  }

  /** Where it uses the name that a message such as `There is no art "heron"` complains of. */
  findUnknownName(message: string): SourceLocation | undefined {
    const name = UNKNOWN_NAME.exec(message)?.[1];
    return name ? this.findLiteral(name) : undefined;
  }

  /** Where a scene is given its key, in so many letters or by a constant of the same name. */
  findScene(key: string): SourceLocation | undefined {
    const name = escape(key);
    return this.search(`(super\\(|key:)\\s*(['"\`]${name}['"\`]|\\w+\\.${name}\\b)`);
  }

  private search(pattern: string): SourceLocation | undefined {
    this.sources ??= [...this.files]
      .filter(([path]) => /\.([cm]?[jt]sx?|json|html)$/.test(path) && !/phaser[^/]*\.js$/i.test(path) && isOwn(path))
      .map(([path, bytes]) => [path, decode(bytes)]);
    for (const [file, source] of this.sources) {
      const at = source.search(pattern);
      if (at >= 0) return { file, line: source.slice(0, at).split('\n').length };
    }
    return undefined;
  }
}

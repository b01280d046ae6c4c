import { createHash } from 'node:crypto';
import { posix } from 'node:path';
import semver from 'semver';
import { z } from 'zod';
import { CannotJudgeError } from './project.js';
import type { Settings } from './settings.js';
import { ROOT, type SourceTree, SUPPLIED } from './source-tree.js';

/** Phaser as a classic script. Its name holds its hash, so a browser may keep it, compiled, for ever. */
export interface Engine {
  path: string;
  bytes: Uint8Array;
}

const ENGINE_FILE = /phaser[^/]*\.m?js$/i;
/** Smaller files with such a name are plugins, or the game's own code. */
const MIN_ENGINE_BYTES = 400_000;

export const isEngineCopy = (path: string, bytes: Uint8Array): boolean =>
  ENGINE_FILE.test(path) && bytes.length > MIN_ENGINE_BYTES;

/** The engine under another name, or inside a script that was bundled before. */
export const holdsEngine = (source: string): boolean =>
  source.length > MIN_ENGINE_BYTES && source.includes('phaser.io');

/** An address on a public CDN, or in `node_modules`, that names the engine itself. */
export const namesEngine = (url: string): boolean =>
  /(^|\/)phaser(-arcade-physics)?(\.esm)?(\.min)?\.js([?#].*)?$|\/phaser(@[^/]+)?(\/\+esm)?$/i.test(url);

export function engineFrom(bytes: Uint8Array): Engine {
  return { path: `engine/phaser-${createHash('sha256').update(bytes).digest('hex').slice(0, 16)}.js`, bytes };
}

let suppliedEngine: Engine | undefined;

/** The engine of the `phaser` package, for an import or for the CDN address given. */
export function packagedEngine(tree: SourceTree, settings: Settings, notes: Set<string>, url?: string): Engine {
  const wanted = url?.match(/phaser[@/]v?(\d[\w.-]*)/i)?.[1] ?? settings.declared.phaser;
  requireVersion(tree, 'phaser', wanted, notes);
  const folder = `${ROOT}/node_modules/phaser`;
  const read = () => {
    const bytes = tree.read(`${folder}/dist/phaser.min.js`) ?? tree.read(`${folder}/dist/phaser.js`);
    if (!bytes) throw new CannotJudgeError('The installed phaser package has no dist/phaser.js. Install it again.');
    return engineFrom(bytes);
  };
  return tree.onDisk(folder) === SUPPLIED.get('phaser') ? (suppliedEngine ??= read()) : read();
}

/** A package that we supply stands in for another release of the same major version, and for no other. */
export function requireVersion(tree: SourceTree, name: string, wanted: string | undefined, notes: Set<string>): void {
  const folder = posix.join(ROOT, 'node_modules', name);
  const range = wanted && semver.validRange(wanted);
  if (!range || !SUPPLIED.has(name) || tree.onDisk(folder) !== SUPPLIED.get(name)) return;
  const { version } = z
    .object({ version: z.string() })
    .parse(JSON.parse(tree.readText(`${folder}/package.json`) ?? ''));
  if (semver.satisfies(version, range)) return;
  if (semver.minVersion(range)?.major !== semver.major(version)) {
    throw new CannotJudgeError(
      `The project needs ${name} ${wanted}, and only ${version} can be supplied. Install the project's dependencies first.`,
    );
  }
  notes.add(`The project asks for ${name} ${wanted}, which is not installed; it was played on ${version}.`);
}

import { readdirSync, readFileSync, realpathSync, statSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join, posix, sep } from 'node:path';
import { decode, type Project } from './project.js';

/** Where the project appears to the bundler and the type checker. No such folder is ever opened. */
export const ROOT = '/ninegate-project';
const MODULES = `${ROOT}/node_modules`;

const require = createRequire(import.meta.url);

/** The packages that a project gets when it has not installed them, by their real folders. */
export const SUPPLIED: ReadonlyMap<string, string> = new Map(
  ['phaser', 'zzfx'].map((name) => [name, dirname(require.resolve(`${name}/package.json`))]),
);

export const isInside = (folder: string, path: string): boolean => path === folder || path.startsWith(folder + sep);

/** The project's name for a path of the tree, or nothing for a dependency. */
export const projectPath = (path: string): string | undefined =>
  path.startsWith(`${ROOT}/`) && !path.startsWith(`${MODULES}/`) ? path.slice(ROOT.length + 1) : undefined;

/** The only file system that the tools see: the project in memory, and its dependencies on disk. */
export class SourceTree {
  private readonly folders = new Map<string, Set<string>>([[ROOT, new Set(['node_modules'])]]);
  private readonly roots: string[];

  constructor(private readonly project: Project) {
    this.roots = [...SUPPLIED.values(), ...(project.installed ? [project.installed] : [])];
    for (const file of project.files.keys()) {
      for (let path = posix.join(ROOT, file); path.length > ROOT.length; path = posix.dirname(path)) {
        const siblings = this.folders.get(posix.dirname(path)) ?? new Set();
        this.folders.set(posix.dirname(path), siblings.add(posix.basename(path)));
      }
    }
  }

  /** Where a dependency's file really is, unless that is outside the dependencies. */
  onDisk(path: string): string | undefined {
    if (!path.startsWith(`${MODULES}/`)) return this.contained(path);
    const inside = path.slice(MODULES.length + 1);
    const [name = '', ...rest] = inside.split('/');
    const { installed } = this.project;
    if (installed && this.contained(join(installed, name))) return this.contained(join(installed, inside));
    const supplied = SUPPLIED.get(name);
    return supplied && this.contained(join(supplied, ...rest));
  }

  kind(path: string): 'file' | 'folder' | undefined {
    if (path === MODULES || this.folders.has(path)) return 'folder';
    if (this.inMemory(path)) return 'file';
    const real = this.onDisk(path);
    if (!real) return undefined;
    const entry = statSync(real);
    if (entry.isDirectory()) return 'folder';
    return entry.isFile() ? 'file' : undefined;
  }

  read(path: string): Uint8Array | undefined {
    if (this.kind(path) !== 'file') return undefined;
    return this.inMemory(path) ?? readFileSync(this.onDisk(path) as string);
  }

  readText(path: string): string | undefined {
    const bytes = this.read(path);
    return bytes && decode(bytes);
  }

  list(path: string): string[] {
    const real = this.onDisk(path);
    return real && this.kind(path) === 'folder' ? readdirSync(real) : [...(this.folders.get(path) ?? [])];
  }

  /** Text for a finding, with no path of this machine in it. */
  shorten(text: string): string {
    let short = text.replaceAll(`${ROOT}/`, '');
    for (const [name, folder] of SUPPLIED) short = short.replaceAll(folder, `node_modules/${name}`);
    return this.project.installed ? short.replaceAll(this.project.installed, 'node_modules') : short;
  }

  private inMemory(path: string): Uint8Array | undefined {
    return path.startsWith(`${ROOT}/`) ? this.project.files.get(path.slice(ROOT.length + 1)) : undefined;
  }

  private contained(path: string): string | undefined {
    const allowed = (candidate: string) => this.roots.some((root) => isInside(root, candidate));
    if (!allowed(path)) return undefined;
    try {
      const real = realpathSync.native(path);
      return allowed(real) ? real : undefined;
    } catch {
      return undefined;
    }
  }
}

import { readdir, readFile, realpath, stat } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { ENV_FILES } from './settings.js';
import { CannotJudgeError, decode, type Project, SizeTally } from './project.js';
import { isInside } from './source-tree.js';

const absent = () => undefined;

/** Reads a project as people keep it. Links that lead out of the folder are left out, as if they were broken. */
export async function readProjectFolder(dir: string): Promise<Project> {
  const root = await realpath(dir).catch(absent);
  if (!root || !(await stat(root)).isDirectory()) throw new CannotJudgeError(`${dir} is not a folder.`);

  const page = await readFile(join(root, 'index.html'), 'utf8').catch(absent);
  const isOldOutput = (path: string) => path === 'dist' && page !== undefined && !page.includes('dist/');
  const files = new Map<string, Uint8Array>();
  const tally = new SizeTally();

  const walk = async (folder: string, prefix: string, ancestors: string[]): Promise<void> => {
    for (const name of (await readdir(folder)).sort()) {
      const path = prefix + name;
      const isEnv = ENV_FILES.includes(path);
      if (name === 'node_modules' || (name.startsWith('.') && !isEnv) || isOldOutput(path)) continue;
      const real = await realpath(join(folder, name)).catch(absent);
      if (!real || !isInside(root, real) || ancestors.includes(real)) continue;
      const entry = await stat(real);
      if (entry.isDirectory()) {
        tally.add(path, 0);
        await walk(real, `${path}/`, [...ancestors, real]);
      } else if (entry.isFile()) {
        tally.add(path, entry.size);
        const bytes = await readFile(real);
        files.set(path, isEnv ? publicSettings(bytes) : bytes);
      }
    }
  };
  await walk(root, '', [root]);

  const installed = await installedIn(root);
  return installed ? { files, installed } : { files };
}

export async function installedIn(dir: string): Promise<string | undefined> {
  const installed = await realpath(join(dir, 'node_modules')).catch(absent);
  return installed && basename(installed) === 'node_modules' ? installed : undefined;
}

/** Only `VITE_` settings are meant for the browser; the rest of such a file may be secret. */
function publicSettings(bytes: Uint8Array): Uint8Array {
  const lines = decode(bytes).match(/^(export\s+)?VITE_.*$/gm) ?? [];
  return Buffer.from(lines.join('\n'));
}

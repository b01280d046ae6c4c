import { mkdir, readdir, rm, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { runTool } from '../tethered.js';
import type { Source } from './sources.js';

/** Gives apt private lists and archives, so that it needs no root and leaves the system as it was. */
const privateConfig = (work: string) => `
Dir::State::Lists "${work}/lists";
Dir::Cache "${work}";
Dir::Cache::Archives "${work}/archives";
Debug::NoLocking "true";
#clear APT::Update::Post-Invoke;
#clear APT::Update::Post-Invoke-Success;
`;

/** Unpacks the packages, with whichever of their dependencies the system lacks, and runs none of their scripts. */
export const fromDebian = (packages: [string, ...string[]], file: string): Source => ({
  id: `debian-${packages[0]}`,
  origin: "the system's packages",
  installers: ['apt-get'],
  async install(aptGet, folder, env) {
    const work = path.join(folder, 'apt');
    const archives = path.join(work, 'archives');
    const config = path.join(work, 'apt.conf');
    for (const part of ['lists', 'archives']) await mkdir(path.join(work, part, 'partial'), { recursive: true });
    await writeFile(config, privateConfig(work));

    await runTool(aptGet, ['-c', config, 'update'], env);
    const download = ['install', '--yes', '--download-only', '--reinstall', '--no-install-recommends'];
    await runTool(aptGet, ['-c', config, ...download, ...packages], env);
    for (const name of await readdir(archives)) {
      if (name.endsWith('.deb')) await runTool('dpkg-deb', ['--extract', path.join(archives, name), folder], env);
    }
    await rm(work, { recursive: true });
  },
  async locate(folder) {
    const libraries = (await readdir(folder, { recursive: true })).filter((entry) =>
      /^(usr\/)?lib\/[^/]+-linux-gnu[^/]*(\/pulseaudio)?$/.test(entry),
    );
    const LD_LIBRARY_PATH = libraries.map((entry) => path.join(folder, entry)).join(':');
    return { path: path.join(folder, file), env: LD_LIBRARY_PATH ? { LD_LIBRARY_PATH } : {} };
  },
});

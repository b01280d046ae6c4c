import path from 'node:path';
import { runTool } from '../tethered.js';
import type { Source } from './sources.js';

export const fromConda = (name: string, majorVersion: number, program: string): Source => ({
  id: `conda-${name}-${majorVersion}`,
  origin: 'conda-forge',
  installers: ['micromamba', 'mamba', 'conda'],
  async install(installer, folder, env) {
    const channel = ['--override-channels', '--channel', 'conda-forge'];
    await runTool(installer, ['create', '--yes', '--prefix', folder, ...channel, `${name}=${majorVersion}`], env);
  },
  locate: async (folder) => ({ path: path.join(folder, 'bin', program), env: {} }),
});

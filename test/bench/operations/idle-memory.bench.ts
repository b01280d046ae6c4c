import { execFile } from 'node:child_process';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { descendantsOf } from '../../support/process-tree.js';
import { cleanEnvironment } from '../../support/stack.js';
import { noted, sum } from './figures.js';
import { memoryBytes, parentOf } from './processes.js';

const CLI = fileURLToPath(new URL('../../../apps/cli/bin/ninegate.js', import.meta.url));

/** All that `ninegate up` starts: the launcher, Redis, MySQL, the five services and the browser. */
export async function run() {
  const home = await mkdtemp(path.join(tmpdir(), 'ninegate-idle-'));
  const options = { cwd: home, env: { ...cleanEnvironment(), NINEGATE_HOME: home } };
  const ninegate = (...args: string[]) => promisify(execFile)(process.execPath, [CLI, ...args], options);
  try {
    const { processes } = JSON.parse((await ninegate('up', '--detach', '--json')).stdout) as {
      processes: { name: string; pid: number }[];
    };
    await delay(15_000);
    const launcher = parentOf(processes.find(({ name }) => name === 'gateway')!.pid);
    const pids = [launcher, ...descendantsOf(launcher).map(({ id }) => id)];
    if (!processes.every(({ pid }) => pids.includes(pid))) throw new Error("A process is not the launcher's");
    const [value, resident] = (['Pss', 'Rss'] as const).map(
      (kind) => sum(pids.map((pid) => memoryBytes(pid, kind))) / 1e9,
    );
    return [
      { name: 'GB of memory in the idle local stack', value: value!, target: 'under 1.5', met: value! < 1.5 },
      noted('The same, with shared pages counted in each process', resident!),
    ];
  } finally {
    await ninegate('down');
    await rm(home, { recursive: true, force: true });
  }
}

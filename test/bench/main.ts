import { execFileSync } from 'node:child_process';
import { readdirSync } from 'node:fs';
import { cpus } from 'node:os';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';
import startServers from '../support/global-setup.js';

interface Measure {
  name: string;
  value: number;
  target: string;
  met: boolean;
}

const SUFFIX = '.bench.ts';
const { values: options } = parseArgs({
  options: { json: { type: 'boolean' }, only: { type: 'string', multiple: true } },
});
const known = readdirSync(new URL('.', import.meta.url))
  .filter((file) => file.endsWith(SUFFIX))
  .map((file) => file.slice(0, -SUFFIX.length));
const chosen = options.only?.flatMap((names) => names.split(',')) ?? known;

const unknown = chosen.filter((name) => !known.includes(name));
if (unknown.length > 0) {
  console.error(`No benchmark is named ${unknown.join(', ')}. There are: ${known.join(', ')}.`);
  process.exit(2);
}

// Some benchmarks start the built services.
execFileSync(process.execPath, [fileURLToPath(new URL('../../apps/cli/bin/bootstrap.js', import.meta.url)), 'build']);

const report = console.log;
// Whatever a benchmark prints must stay out of the JSON.
console.log = console.info = console.error;

const machine = { cpu: cpus()[0]?.model, cores: cpus().length, node: process.version };
const measures: (Measure & { benchmark: string })[] = [];
const crashed: { benchmark: string; error: string }[] = [];
if (!options.json) report(`${machine.cores} × ${machine.cpu}, Node ${machine.node}`);

const stopServers = await startServers();
for (const benchmark of chosen) {
  console.error(`\n${benchmark}`);
  try {
    const { run } = (await import(`./${benchmark}${SUFFIX}`)) as { run: () => Promise<Measure[]> };
    for (const measure of await run()) {
      measures.push({ benchmark, ...measure });
      const value = Number(measure.value.toPrecision(4));
      if (!options.json)
        report(`  ${measure.met ? 'met   ' : 'MISSED'}  ${measure.name}: ${value} (${measure.target})`);
    }
  } catch (error) {
    console.error(error);
    crashed.push({ benchmark, error: String(error) });
  }
}
await stopServers();

if (options.json) report(JSON.stringify({ machine, measures, crashed }, null, 2));
process.exitCode = crashed.length === 0 && measures.every((measure) => measure.met) ? 0 : 1;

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
const known = readdirSync(new URL('.', import.meta.url), { recursive: true, encoding: 'utf8' })
  .filter((file) => file.endsWith(SUFFIX))
  .map((file) => file.slice(0, -SUFFIX.length))
  .toSorted();
const asked = options.only?.flatMap((names) => names.split(',')) ?? known;
/** A folder's name stands for every benchmark in it. */
const meantBy = (name: string) => known.filter((one) => one === name || one.startsWith(`${name}/`));
const chosen = asked.flatMap(meantBy);

const unknown = asked.filter((name) => meantBy(name).length === 0);
if (unknown.length > 0) {
  console.error(`No benchmark is named ${unknown.join(', ')}. There are: ${known.join(', ')}.`);
  process.exit(2);
}

// Some benchmarks start the built services.
execFileSync(process.execPath, [fileURLToPath(new URL('../../apps/cli/bin/bootstrap.js', import.meta.url)), 'build']);

async function measuresOf(benchmark: string): Promise<Measure[]> {
  try {
    const { run } = (await import(`./${benchmark}${SUFFIX}`)) as { run: () => Promise<Measure[]> };
    return await run();
  } catch (error) {
    console.error(error);
    return [{ name: `The ${benchmark} benchmark's crashes`, value: 1, target: 'none', met: false }];
  }
}

const report = console.log;
// Whatever a benchmark prints must stay out of the JSON.
console.log = console.info = console.error;

const measures: (Measure & { benchmark: string })[] = [];
console.error(`${cpus().length} × ${cpus()[0]?.model}, Node ${process.version}`);

const stopServers = await startServers();
for (const benchmark of chosen) {
  console.error(`\n${benchmark}`);
  for (const measure of await measuresOf(benchmark)) {
    measures.push({ benchmark, ...measure });
    const line = `  ${measure.met ? 'met   ' : 'MISSED'}  ${measure.name}: ${Number(measure.value.toPrecision(4))}`;
    (options.json ? console.error : report)(`${line} (${measure.target})`);
  }
}
await stopServers();

if (options.json) report(JSON.stringify(measures, null, 2));
process.exitCode = measures.every((measure) => measure.met) ? 0 : 1;

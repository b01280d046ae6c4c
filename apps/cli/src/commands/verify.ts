import { readFile, stat, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { parsePlaySpec, type PlaySpec } from '@ninegate/contracts';
import { htmlReport, readProjectFolder, terminalReport } from '@ninegate/harness';
import { EXIT, Failure } from '../failure.js';
import { decodeText } from '../folders/text-file.js';
import { interruption } from '../interruption.js';
import { judge } from '../judge.js';
import { hasColour } from '../output/terminal.js';
import { provideBrowser } from '../programs/browser.js';
import type { Context } from '../settings.js';

interface Flags {
  spec?: string;
  seed?: number;
  quick?: boolean;
  report?: string;
}

async function readSpec(file: string): Promise<PlaySpec> {
  const parsed = parsePlaySpec(decodeText(await readFile(file), file));
  if (parsed.kind === 'invalid') throw new Failure(`${file} is not a valid play spec:\n${parsed.problems.join('\n')}`);
  return parsed.spec;
}

export async function run({ env, terminal }: Context, dir = '.', flags: Flags): Promise<number> {
  const { seed = 1, quick, report } = flags;
  const spec = flags.spec === undefined ? undefined : await readSpec(flags.spec);
  // Better to fail now than after the play.
  if (report) await stat(path.dirname(report));
  const { files } = await readProjectFolder(dir);

  const chromium = await provideBrowser(env, terminal.progress);
  const { verdict, artifacts } = await terminal.during('Building and playing', () =>
    judge(chromium, { files, projectDir: dir, spec, seed, mode: quick ? 'quick' : 'full' }, interruption()),
  );

  if (report) await writeFile(report, htmlReport(verdict, artifacts, { title: path.basename(path.resolve(dir)) }));
  terminal.result(verdict, terminalReport(verdict, { color: hasColour }));
  if (report) terminal.progress(`The report is in ${report}`);
  return verdict.passed ? EXIT.ok : EXIT.failed;
}

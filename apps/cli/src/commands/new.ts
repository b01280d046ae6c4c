import { listTemplates, templateFiles } from '@ninegate/authoring';
import { Failure } from '../failure.js';
import { isEmptyFolder, writeChanges } from '../folders/files.js';
import { commandLine } from '../output/command-line.js';
import { table } from '../output/table.js';
import { counted, shellWord } from '../output/text.js';
import type { Context } from '../settings.js';

interface Flags {
  template?: string;
  list?: boolean;
  title?: string;
  language?: 'en' | 'zh';
}

export async function run({ terminal }: Context, dir: string | undefined, flags: Flags): Promise<void> {
  const templates = listTemplates();
  const listing = table(templates.map(({ name, description }) => [name, description]));
  if (flags.list) return terminal.result(templates, listing);

  const { template, title, language } = flags;
  if (!dir || !template) throw new Failure(`Write: ninegate new DIR --template NAME, with one of these:\n\n${listing}`);
  if (!(await isEmptyFolder(dir))) throw new Failure(`${dir} is not empty. Name a new or an empty folder.`);

  const files = await templateFiles(template, { title, language });
  await writeChanges(dir, files);
  const next = [
    ['', 'Play it', `cd ${shellWord(dir)} && npm install && npm run dev`],
    ['', 'Judge it', commandLine(`verify ${shellWord(dir)}`)],
    ['', 'Publish it', commandLine(`push ${shellWord(dir)}`)],
  ];
  terminal.result(
    { dir, template, files: [...files.keys()] },
    `Wrote ${counted(files.size, 'file')} to ${dir}.\n\n${table(next)}`,
  );
}

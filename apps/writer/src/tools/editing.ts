import { defineTool, type Tool, toolError } from '@ninegate/agent';
import { noSuchFile, readableText } from '@ninegate/host';
import { RefusedWriteError, textOf } from '@ninegate/workspace';
import { z } from 'zod';
import type { GameProject } from '../project/game-project.js';
import { isRefusal } from './refusals.js';
import { replaceText } from './replace-text.js';

const Path = z
  .string()
  .min(1)
  .overwrite((path) => path.replace(/^\.?\//, ''));

const Edit = z.object({
  path: Path,
  old: z.string().optional().describe('Exact text that is there once. Leave it out to write the whole file'),
  new: z.string(),
  all: z.boolean().optional().describe('Replace it everywhere'),
});

const withPlainLineEnds = (text: string) => text.replaceAll('\r\n', '\n');

function applyEdit(project: GameProject, { path, old, new: replacement, all }: z.infer<typeof Edit>): void {
  if (!old) return project.edit(path, replacement);
  const bytes = project.files.get(path);
  if (!bytes) throw new RefusedWriteError(noSuchFile(project.files, path));
  const text = readableText(bytes);
  if (text === undefined) throw new RefusedWriteError(`${path} is not UTF-8 text.`);
  const result = replaceText(text, withPlainLineEnds(old), withPlainLineEnds(replacement), all);
  if (result.kind === 'failed') throw new RefusedWriteError(`${path}: ${result.problem}`);
  // A file that the creator saved on Windows keeps its line ends, so that the change shows as the few lines it is.
  project.edit(path, textOf(bytes).includes('\r\n') ? result.text.replaceAll('\n', '\r\n') : result.text);
}

/** Does all that can be done, so that the model sends again only what failed. */
function eachOf<Item>(items: readonly Item[], noun: string, act: (item: Item) => void) {
  const failures = items.flatMap((item, index) => {
    try {
      act(item);
      return [];
    } catch (error) {
      if (isRefusal(error)) return [`${noun} ${index + 1} failed. ${error.message}`];
      throw error;
    }
  });
  if (failures.length === 0) return 'Done.';
  return toolError([...failures, ...(failures.length < items.length ? ['The others are done.'] : [])].join('\n'));
}

export const editingTools = (project: GameProject): Tool[] => [
  defineTool({
    name: 'write_file',
    description: 'Creates or replaces one file. Call it as often as you need in one reply.',
    input: z.object({ path: Path, content: z.string() }),
    readOnly: false,
    subjects: ({ path }) => [path],
    run({ path, content }) {
      project.edit(path, content.endsWith('\n') ? content : `${content}\n`);
      return `Wrote ${path}.`;
    },
  }),
  defineTool({
    name: 'edit_files',
    description: 'Replaces text in any number of files, in order.',
    input: z.object({ edits: z.array(Edit).min(1).max(100) }),
    readOnly: false,
    subjects: ({ edits }) => edits.map(({ path }) => path),
    run: ({ edits }) => eachOf(edits, 'Edit', (edit) => applyEdit(project, edit)),
  }),
  defineTool({
    name: 'delete_files',
    description: 'Deletes files.',
    input: z.object({ paths: z.array(Path).min(1).max(100) }),
    readOnly: false,
    subjects: ({ paths }) => paths,
    run: ({ paths }) =>
      eachOf(paths, 'Deletion', (path) => {
        if (!project.files.has(path)) throw new RefusedWriteError(noSuchFile(project.files, path));
        project.edit(path, null);
      }),
  }),
];

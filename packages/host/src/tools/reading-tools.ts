import { defineTool, type Tool, toolError } from '@ninegate/agent';
import type { ProjectFiles } from '@ninegate/contracts';
import { z } from 'zod';
import { listPaths, noSuchFile, ownPaths, quoteFile, readableText } from './project-text.js';

const MAX_MATCHES = 60;
const MAX_MATCH_CHARS = 200;

const Folder = z.string().optional().describe("Only paths that start with this. Default: the game's own files");

const pathsUnder = (files: ProjectFiles, folder = '') => {
  const start = folder.replace(/^\.?\/?(?=\w|$)/, '');
  return start ? [...files.keys()].filter((path) => path.startsWith(start)).toSorted() : ownPaths(files);
};

function* matchesIn(files: ProjectFiles, paths: readonly string[], wanted: readonly string[]) {
  for (const path of paths) {
    const lines = readableText(files.get(path) ?? new Uint8Array())?.split('\n') ?? [];
    for (const [index, line] of lines.entries()) {
      const folded = line.toLowerCase();
      if (wanted.some((text) => folded.includes(text)))
        yield `${path}:${index + 1}: ${line.trim().slice(0, MAX_MATCH_CHARS)}`;
    }
  }
}

/** `project` gives the files as they are at the time of the call. */
export function readingTools(project: () => ProjectFiles): Tool[] {
  return [
    defineTool({
      name: 'list_files',
      description: "Lists the project's files.",
      input: z.object({ under: Folder }),
      readOnly: true,
      run: ({ under }) => listPaths(pathsUnder(project(), under)) || 'No files.',
    }),
    defineTool({
      name: 'read_files',
      description: 'Reads files, whole or between two lines.',
      input: z.object({
        paths: z.array(z.string()).min(1).max(40),
        fromLine: z.int().min(1).optional(),
        toLine: z.int().min(1).optional(),
      }),
      readOnly: true,
      maxResultChars: 80_000,
      run({ paths, fromLine = 1, toLine }) {
        const files = project();
        const shown = paths.map((path) => {
          const bytes = files.get(path);
          if (!bytes) return noSuchFile(files, path);
          const lines = readableText(bytes)?.split('\n');
          if (!lines) return `${path} is not text (${bytes.length} bytes).`;
          if (fromLine > lines.length) return `${path} has only ${lines.length} lines.`;
          return quoteFile(path, lines.slice(fromLine - 1, toLine).join('\n'));
        });
        return paths.some((path) => files.has(path)) ? shown.join('\n') : toolError(shown.join('\n'));
      },
    }),
    defineTool({
      name: 'search_files',
      description: 'Finds the lines that hold some plain text, ignoring case. Separate alternatives with |.',
      input: z.object({ text: z.string().min(1).max(300), under: Folder }),
      readOnly: true,
      run({ text, under }) {
        const files = project();
        const wanted = text.toLowerCase().split('|').filter(Boolean);
        const found: string[] = [];
        for (const match of matchesIn(files, pathsUnder(files, under), wanted.length > 0 ? wanted : [text])) {
          if (found.length === MAX_MATCHES) return [...found, 'There are more. Narrow the search.'].join('\n');
          found.push(match);
        }
        return found.join('\n') || 'No line holds that text.';
      },
    }),
  ];
}

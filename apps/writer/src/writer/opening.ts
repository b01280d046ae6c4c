import type { AgentContext, Content } from '@ninegate/agent';
import { genreOf } from '@ninegate/authoring';
import { PROJECT_PATHS, type ProjectFiles } from '@ninegate/contracts';
import {
  briefPictures,
  briefText,
  listPaths,
  loadUploads,
  ownPaths,
  quoteFiles,
  quoteSkills,
  standingOf,
} from '@ninegate/host';
import { HISTORY_PATH } from '../project/lay-out.js';
import { reportOf } from '../verdicts/report.js';
import type { Desk } from './desk.js';

/** Every game needs these, so they come with the first message and cost no round. */
export const KIT_SKILLS = ['kit', 'kit-systems'];

const SHOWN_SOURCE_CHARS = 90_000;
const SHOWN_DESIGN_CHARS = 60_000;

export function quoteSource(files: ProjectFiles): string {
  const paths = ownPaths(files);
  const source = paths.filter((path) => path.startsWith('src/') && /\.(ts|js|json)$/.test(path));
  return `The project's own files:\n${listPaths(paths)}\n${quoteFiles(files, source, SHOWN_SOURCE_CHARS)}`;
}

function quoteDesign(files: ProjectFiles): string {
  const first = [`${PROJECT_PATHS.design}overview.md`, PROJECT_PATHS.playSpec].filter((path) => files.has(path));
  const rest = ownPaths(files).filter((path) => path.startsWith(PROJECT_PATHS.design) && path !== HISTORY_PATH);
  return quoteFiles(files, [...new Set([...first, ...rest])], SHOWN_DESIGN_CHARS);
}

/** What is the same for every game comes first, so that the provider's cache holds it across runs. */
export async function openingOf({ hosted, design, project, maxRounds }: Desk): Promise<Content> {
  const { files } = project;
  const uploads = await loadUploads(hosted);
  const skills = quoteSkills(
    files,
    [...KIT_SKILLS, design.template ? 'art-direction' : [], genreOf(files) ?? []].flat(),
  );
  const task = [
    quoteSource(files),
    `The design. Where documents disagree, the play spec and the overview win.\n${quoteDesign(files)}`,
    await standingOf(hosted),
    briefText(hosted, uploads),
    `<studio>\n${design.summary}\n</studio>`,
    design.template
      ? `The ${design.template} template is laid; it is only a skeleton. Build "${design.title}" from it.`
      : 'Make this change.',
    `You have ${maxRounds} rounds at most, and should need far fewer.`,
  ];
  return [
    { type: 'text', text: skills },
    { type: 'text', text: task.filter(Boolean).join('\n\n') },
    ...briefPictures(uploads),
  ];
}

/** The first message outlives a compaction by itself. This says what in it has gone stale. */
export async function standingAfterCompaction({ project, referee }: Desk, context: AgentContext): Promise<string> {
  const verdict = (await referee.newest(context, 'lastFull')) ?? (await referee.newest(context, 'last'));
  return [
    `The files have changed since the first message; read one before you edit it. They are now:\n${listPaths(ownPaths(project.files))}`,
    quoteFiles(project.files, [PROJECT_PATHS.playSpec], SHOWN_DESIGN_CHARS),
    verdict ? reportOf(verdict) : '',
  ].join('\n\n');
}

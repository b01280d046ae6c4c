import type { Content } from '@ninegate/agent';
import { genreOf } from '@ninegate/authoring';
import { PROJECT_PATHS } from '@ninegate/contracts';
import { briefPictures, listPaths, ownPaths, quoteFiles, quoteSkills, standingOf } from '@ninegate/host';
import type { Commission } from '../design/commission.js';

const SHOWN_DESIGN_CHARS = 80_000;

async function existingGame({ hosted, baseFiles }: Commission): Promise<string> {
  const paths = ownPaths(baseFiles);
  const design = paths.filter((path) => path.startsWith(PROJECT_PATHS.design) || path === PROJECT_PATHS.tunables);
  const specFirst = design.toSorted(
    (a, b) => Number(b === PROJECT_PATHS.playSpec) - Number(a === PROJECT_PATHS.playSpec),
  );
  return [
    quoteSkills(baseFiles, [genreOf(baseFiles) ?? []].flat()),
    `The game's files:\n${listPaths(paths)}`,
    quoteFiles(baseFiles, specFirst, SHOWN_DESIGN_CHARS),
    await standingOf(hosted),
  ].join('\n\n');
}

/** The leader's first message on a brief, a change or a dispute. */
export async function openingOf(commission: Commission): Promise<Content> {
  const { dispute, isNewGame, brief, uploads } = commission;
  if (dispute) return `The writer disputes "${dispute.scenario}":\n${dispute.reason}`;
  const text = isNewGame ? brief : `${await existingGame(commission)}\n\n${brief}`;
  return [{ type: 'text', text }, ...briefPictures(uploads)];
}

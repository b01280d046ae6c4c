import { unzipSync } from 'fflate';
import { Failure } from '../failure.js';
import { isEmptyFolder, writeChanges } from '../folders/files.js';
import { hashesOf, readLink, writeLink } from '../folders/link.js';
import { mergeInto } from '../folders/merge.js';
import { withClient } from '../gateway.js';
import { commandLine } from '../output/command-line.js';
import { counted, oneLine, shellWord, shortId } from '../output/text.js';
import { findGame } from '../runs/lookup.js';
import type { Context } from '../settings.js';

const folderName = (title: string) =>
  title
    .toLowerCase()
    .match(/[\p{L}\p{N}]+/gu)
    ?.join('-')
    .slice(0, 60);

export async function run(
  context: Context,
  name: string,
  given: string | undefined,
  flags: { version?: number; force?: boolean },
) {
  const { game, version, zip } = await withClient(context, async (client) => {
    const game = await findGame(client, name);
    const version = flags.version ?? game.version;
    if (!version) throw new Failure(`Game ${shortId(game.gameId)} has no version yet.`);
    return { game, version, zip: await client.downloadSource({ gameId: game.gameId, version }) };
  });
  const { gameId } = game;
  const files = new Map(Object.entries(unzipSync(zip)).filter(([file]) => !file.endsWith('/')));

  const isInside = given === undefined && (await readLink('.'))?.gameId === gameId;
  const dir = given ?? (isInside ? '.' : (folderName(game.title) ?? shortId(gameId)));
  const link = await readLink(dir);
  if (link ? link.gameId !== gameId : !(await isEmptyFolder(dir))) {
    throw new Failure(`${dir} holds ${link ? 'another game' : 'other files'}. Name a new or an empty folder.`);
  }

  const { changes, clashes } = await mergeInto(dir, link?.hashes ?? {}, files);
  if (clashes.length > 0 && !flags.force) {
    throw new Failure(
      `Both you and version ${version} changed these files, so nothing was written:\n  ${clashes.join('\n  ')}\n` +
        'Pull into another folder to compare them, or add --force to overwrite yours.',
    );
  }
  await writeChanges(dir, changes);
  await writeLink(dir, { gameId, version, hashes: hashesOf(files) });

  context.terminal.result(
    { gameId, version, dir, changed: [...changes.keys()] },
    `${dir} has version ${version} of ${oneLine(game.title)}: ${counted(changes.size, 'file')} changed.\n` +
      `After editing it: ${commandLine(`push ${shellWord(dir)}`)}`,
  );
}

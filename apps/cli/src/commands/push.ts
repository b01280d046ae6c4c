import path from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { applyChanges, refreshDerivedFiles } from '@ninegate/authoring';
import { GatewayError, type GatewayClient } from '@ninegate/client';
import type { ProjectFiles, Submission } from '@ninegate/contracts';
import { readProjectFolder, terminalReport } from '@ninegate/harness';
import { zipSync } from 'fflate';
import { EXIT, Failure } from '../failure.js';
import { readIfPresent, writeChanges } from '../folders/files.js';
import { hashesOf, readLink, writeLink, type Link } from '../folders/link.js';
import { isTemporary, SERVE_AGAIN, withClient } from '../gateway.js';
import { commandLine } from '../output/command-line.js';
import { hasColour, paint } from '../output/terminal.js';
import { oneLine, plain, shellWord, shortId } from '../output/text.js';
import type { Context } from '../settings.js';

interface Flags {
  note?: string;
  title?: string;
  force?: boolean;
}

/** The harness passes over dot files. The `.gitignore`, and any that the game already has, must not be lost. */
async function readFolder(dir: string, link: Link | undefined): Promise<ProjectFiles> {
  const files = new Map((await readProjectFolder(dir)).files);
  for (const file of ['.gitignore', ...Object.keys(link?.hashes ?? {})].filter((each) => !files.has(each))) {
    const bytes = await readIfPresent(path.join(dir, file));
    if (bytes) files.set(file, bytes);
  }
  // New text needs its glyphs in the fonts, and a new picture its line in the asset index.
  const derived = await refreshDerivedFiles(files);
  await writeChanges(dir, derived);
  return applyChanges(files, derived);
}

async function submit(client: GatewayClient, dir: string, files: ProjectFiles, link: Link | undefined, flags: Flags) {
  const body = zipSync(Object.fromEntries(files), { level: 1 });
  if (!link) return client.importGame({ title: flags.title ?? path.basename(path.resolve(dir)), body });

  const { gameId, version: baseVersion } = link;
  return client
    .uploadVersion({ gameId, baseVersion, note: flags.note, force: flags.force, body })
    .catch((error: unknown) => {
      if (!(error instanceof GatewayError && error.code === 'game-changed')) throw error;
      const pull = commandLine(`pull ${shortId(gameId)} ${shellWord(dir)}`);
      throw new Failure(
        `The game has changed since version ${baseVersion}, which this folder is based on.\nTo bring in the newest version and keep your edits: ${pull}`,
      );
    });
}

function describe({ version, verdict, message }: Submission): string {
  if (!version) {
    const why = verdict.passed ? message.replace('Set `force`', 'Add --force') : message;
    return `${terminalReport(verdict, { color: hasColour })}\n${paint('red', `Not accepted. ${plain(why)}`)}`;
  }
  const headline = `Accepted as version ${version.version} of game ${shortId(version.gameId)}.`;
  return `${paint('green', headline)}\nPlay: ${oneLine(version.playUrl)}`;
}

export async function run(context: Context, dir = '.', flags: Flags): Promise<number> {
  const { terminal } = context;
  const link = await readLink(dir);
  const files = await readFolder(dir, link);
  const hashes = hashesOf(files);
  if (link && isDeepStrictEqual(hashes, link.hashes)) {
    const message = `Nothing has changed since version ${link.version}.`;
    terminal.result({ accepted: false, message }, message);
    return EXIT.ok;
  }

  return withClient(context, async (client, gateway) => {
    const submission = await terminal.during('Playing the game', () => submit(client, dir, files, link, flags));
    const { version } = submission;
    if (version) await writeLink(dir, { gameId: version.gameId, version: version.version, hashes });
    terminal.result(submission, describe(submission));
    if (version && isTemporary(gateway)) terminal.progress(`\n${SERVE_AGAIN}`);
    return submission.accepted ? EXIT.ok : EXIT.failed;
  });
}

import { createReadStream, existsSync } from 'node:fs';
import path from 'node:path';
import type { GatewayClient } from '@ninegate/client';
import { API_LIMITS, BRIEF_MAX_CHARS, type RunOptions, type RunView } from '@ninegate/contracts';
import { Failure, messageOf } from '../failure.js';
import { decodeText } from '../folders/text-file.js';
import { isRunning } from '../launcher/membership.js';
import { hasModel, NO_MODEL, type Env } from '../settings.js';

export interface AllowanceFlags {
  budget?: number;
  rounds?: number;
  yes?: boolean;
}

export interface BriefFlags extends AllowanceFlags {
  file?: string;
  attach?: string[];
  approveDesign?: boolean;
  model?: string;
}

export interface Brief {
  text: string;
  attachments: { name: string; body: Uint8Array }[];
  options: RunOptions;
}

const TOO_LONG = `The text is longer than the limit of ${BRIEF_MAX_CHARS} characters.`;

/** Stops at the limit, so that a huge file or an endless pipe is refused at once. */
async function readUpTo(file: string, limitBytes: number, tooLarge: string): Promise<Uint8Array> {
  const chunks: Buffer[] = [];
  let size = 0;
  try {
    for await (const chunk of (file === '-' ? process.stdin : createReadStream(file)) as AsyncIterable<Buffer>) {
      chunks.push(chunk);
      size += chunk.length;
      if (size > limitBytes) break;
    }
  } catch (error) {
    throw new Failure(existsSync(file) ? `Cannot read ${file}: ${messageOf(error)}` : `There is no file ${file}.`);
  }
  if (size > limitBytes) throw new Failure(tooLarge);
  return Buffer.concat(chunks);
}

export const readBriefFile = async (file: string): Promise<string> =>
  decodeText(await readUpTo(file, 4 * BRIEF_MAX_CHARS, TOO_LONG), file === '-' ? 'Standard input' : file);

async function textOf(words: string[], file: string | undefined): Promise<string> {
  if (file === undefined) {
    const text = words.join(' ');
    // Sent as it is, a file's name would buy a game about a file's name.
    if (/^\S+\.(md|txt|docx?|pdf)$/i.test(text)) throw new Failure(`To use the file ${text}, write: --file ${text}`);
    return text;
  }
  if (words.length > 0) throw new Failure('Give the text or --file, not both. To add a file to a text, use --attach.');
  if (/\.(docx?|pdf|rtf|odt)$/i.test(file)) throw new Failure(`--file takes plain text. For ${file}, use --attach.`);
  return readBriefFile(file);
}

export const allowanceOf = ({ budget, rounds, yes }: AllowanceFlags): RunOptions => ({
  budgetUsd: budget,
  maxRounds: rounds,
  unattended: yes,
});

/** A stack that is running, or a remote one, answers for itself. */
export function requireModel(env: Env): void {
  if (!env.NINEGATE_GATEWAY_URL && !hasModel(env) && !isRunning(env)) {
    throw new Failure(`${NO_MODEL}\nWith no model, \`ninegate demo\` replays a recorded run.`);
  }
}

/** Reads and checks all that it can before any stack is started. */
export async function readBrief(words: string[], flags: BriefFlags, env: Env): Promise<Brief> {
  const text = (await textOf(words, flags.file)).trim();
  if (text.length > BRIEF_MAX_CHARS) throw new Failure(TOO_LONG);

  const attachments: Brief['attachments'] = [];
  for (const file of flags.attach ?? []) {
    const tooLarge = `${file} is larger than the limit of ${API_LIMITS.attachmentBytes / 2 ** 20} MiB.`;
    attachments.push({ name: path.basename(file), body: await readUpTo(file, API_LIMITS.attachmentBytes, tooLarge) });
  }
  if (text === '' && attachments.length === 0) {
    throw new Failure(flags.file ? `${flags.file} is empty.` : 'Say what you want, in quotes or with --file.');
  }

  requireModel(env);
  return {
    text,
    attachments,
    options: { ...allowanceOf(flags), approveDesign: flags.approveDesign, model: flags.model },
  };
}

export async function sendBrief(client: GatewayClient, brief: Brief, gameId?: string): Promise<RunView> {
  const attachments = await Promise.all(brief.attachments.map((file) => client.uploadAttachment(file)));
  return client.startRun({ body: { text: brief.text, gameId, attachments, options: brief.options } });
}

import { buffer } from 'node:stream/consumers';
import { crc32 } from 'node:zlib';
import { HttpException } from '@nestjs/common';
import { PROJECT_PATHS, type ProjectFiles } from '@ninegate/contracts';
import yauzl, { type Entry, type ZipFile } from 'yauzl';
import { unusable } from '../http/refusals.js';
import { checkProject, quoted } from './project-rules.js';

/** Counts what is left out too: an installed `node_modules` is tens of thousands. */
const MOST_ENTRIES = 200_000;
const EXPANSION = { freeBytes: 16 * 2 ** 20, most: 100 };

const LITTER = /(^|\/)(__MACOSX|node_modules|\.git|\.DS_Store|Thumbs\.db|desktop\.ini|\._[^/]*)(\/|$)/;
const ESCAPING = /^\/|^[a-z]:|(^|\/)\.\.(\/|$)/i;
const UNICODE_PATH_FIELD = 0x7075;
const UTF8_FLAG = 0x800;
const [FILE_TYPE_MASK, PLAIN_FILE, FOLDER] = [0o170_000, 0o100_000, 0o040_000];

interface Member {
  path: string;
  size: number;
  entry: Entry;
}

/** macOS and Linux write UTF-8 without the flag that says so, and PowerShell writes backslashes. */
function pathOf({ generalPurposeBitFlag, fileNameRaw, extraFields }: Entry): string {
  const unicodePath = extraFields.filter(({ id }) => id === UNICODE_PATH_FIELD);
  const name = yauzl.getFileNameLowLevel(generalPurposeBitFlag | UTF8_FLAG, fileNameRaw, unicodePath, false);
  return name.replace(/^\.\//, '').normalize();
}

async function membersOf(zip: ZipFile): Promise<Member[]> {
  if (zip.entryCount > MOST_ENTRIES) throw unusable(`An archive may hold at most ${MOST_ENTRIES} entries.`);
  const members: Member[] = [];
  for await (const entry of zip.eachEntry()) {
    const path = pathOf(entry);
    const fileType = (entry.externalFileAttributes >>> 16) & FILE_TYPE_MASK;
    if (ESCAPING.test(path)) throw unusable(`${quoted(path)} leads out of the archive.`);
    if (LITTER.test(path) || path === '' || path.endsWith('/') || fileType === FOLDER) continue;
    if (fileType !== 0 && fileType !== PLAIN_FILE) throw unusable(`${quoted(path)} is a link or a special file.`);
    if (entry.isEncrypted()) throw unusable('The archive is encrypted. Zip it with no password.');
    members.push({ path, size: entry.uncompressedSize, entry });
  }
  return members;
}

/** The project is what lies in the folders that wrap everything, less its own build. */
function projectIn(members: Member[]): Member[] {
  const holds = (path: string) => members.some((member) => member.path === path);
  const top = members[0]?.path.match(/^[^/]+\//)?.[0];
  if (top && top !== 'src/' && members.every(({ path }) => path.startsWith(top))) {
    return projectIn(members.map((member) => ({ ...member, path: member.path.slice(top.length) })));
  }
  return holds(PROJECT_PATHS.page) && holds(PROJECT_PATHS.entry)
    ? members.filter(({ path }) => !path.startsWith('dist/'))
    : members;
}

async function unpack(archive: Buffer): Promise<ProjectFiles> {
  const zip = await yauzl.fromBufferPromise(archive, { decodeStrings: false });
  const members = projectIn(await membersOf(zip));
  const garbled = members.find(({ path }) => path.includes('\uFFFD'));
  if (garbled) throw unusable(`The name ${quoted(garbled.path)} is not UTF-8. Rename it, or zip with UTF-8 names.`);
  checkProject(members);
  const total = members.reduce((sum, { size }) => sum + size, 0);
  if (total > Math.max(EXPANSION.freeBytes, EXPANSION.most * archive.length)) {
    throw unusable(`The archive expands to more than ${EXPANSION.most} times its size.`);
  }

  const files = new Map<string, Uint8Array>();
  for (const { path, entry } of members) {
    // yauzl stops an entry that outgrows the size that it declared.
    const bytes = await buffer(await zip.openReadStreamPromise(entry));
    if (crc32(bytes) !== entry.crc32) throw unusable(`${quoted(path)} is damaged in the archive.`);
    files.set(path, bytes);
  }
  return files;
}

export async function readArchive(archive: Uint8Array): Promise<ProjectFiles> {
  try {
    return await unpack(Buffer.from(archive.buffer, archive.byteOffset, archive.length));
  } catch (error) {
    if (error instanceof HttpException) throw error;
    throw unusable(`The body is not a readable zip archive: ${(error as Error).message}`);
  }
}

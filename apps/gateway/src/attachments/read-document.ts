import { execFile, type ExecFileException } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { API_LIMITS } from '@ninegate/contracts';
import { mebibytes, unusable } from '../http/refusals.js';

const READER = fileURLToPath(new URL('../../reader/main.js', import.meta.url));
const UNREADABLE = 2;
const LIMITS = { seconds: 60, memoryBytes: 768 * 2 ** 20, textBytes: API_LIMITS.attachmentBytes };

export type DocumentKind = 'pdf' | 'docx';

function causeOf(error: ExecFileException & { stdout: string }, limits: typeof LIMITS): string {
  if (error.code === UNREADABLE) return `it is damaged, locked or another kind of file (${error.stdout.slice(0, 200)})`;
  if (error.code === 'ERR_CHILD_PROCESS_STDIO_MAXBUFFER') return `it holds over ${mebibytes(limits.textBytes)} of text`;
  if (error.killed) return `it takes over ${limits.seconds} seconds`;
  if (error.signal) return `it takes over ${mebibytes(limits.memoryBytes)} of memory`;
  throw error;
}

/** The words of a PDF or Word file. Its pictures are left out. */
export async function readDocument(name: string, kind: DocumentKind, bytes: Uint8Array, limits = LIMITS) {
  const reading = promisify(execFile)(process.execPath, [READER, kind, String(limits.memoryBytes)], {
    env: {},
    timeout: limits.seconds * 1000,
    killSignal: 'SIGKILL',
    maxBuffer: limits.textBytes,
  });
  // A reader that dies early breaks the pipe, and its end says why.
  reading.child.stdin!.on('error', () => {}).end(bytes);
  const { stdout } = await reading.catch((error: ExecFileException & { stdout: string }) => {
    throw unusable(`${name} cannot be read: ${causeOf(error, limits)}. Attach its text instead.`, 'file-unreadable');
  });
  const text = stdout.replaceAll('\0', '').trim();
  if (text === '')
    throw unusable(`${name} holds no text. If its pages are scans, attach them as pictures.`, 'file-unreadable');
  return `${text}\n`;
}

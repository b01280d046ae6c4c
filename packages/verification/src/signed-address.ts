import { randomUUID } from 'node:crypto';
import { readFile, rename, writeFile } from 'node:fs/promises';
import { fileURLToPath } from 'node:url';

const TRANSFER_TIMEOUT_MS = 120_000;

async function transfer(url: string, init: RequestInit): Promise<Uint8Array> {
  const response = await fetch(url, { ...init, redirect: 'error', signal: AbortSignal.timeout(TRANSFER_TIMEOUT_MS) });
  const body = new Uint8Array(await response.arrayBuffer());
  // The address is a credential, so it stays out of the message.
  if (!response.ok) throw new Error(`The object store answered ${init.method} with ${response.status}`);
  return body;
}

export function download(url: string): Promise<Uint8Array> {
  return url.startsWith('file:') ? readFile(new URL(url)) : transfer(url, { method: 'GET' });
}

export async function upload(url: string, bytes: Uint8Array): Promise<void> {
  if (!url.startsWith('file:')) {
    await transfer(url, { method: 'PUT', body: bytes as Uint8Array<ArrayBuffer> });
    return;
  }
  const draft = `${fileURLToPath(url)}.${randomUUID()}.tmp`;
  await writeFile(draft, bytes);
  await rename(draft, new URL(url));
}

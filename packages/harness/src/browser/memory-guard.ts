import { readFile } from 'node:fs/promises';
import type { Browser } from 'playwright-core';
import { whileConnected } from './connection.js';

/** The engine enforces the first. Buffers and canvases lie outside its heap, and count only towards the second. */
export const HEAP_LIMIT_MB = 512;
export const PAGE_LIMIT_MB = 1536;
const POLL_MS = 300;

const statusOf = (pid: number) => readFile(`/proc/${pid}/status`, 'utf8');

async function residentMb(pid: number): Promise<number> {
  const status = await statusOf(pid);
  return Number(/^VmRSS:\s*(\d+) kB/m.exec(status)?.[1] ?? 0) / 1024;
}

/** A browser that runs in a container of its own reports ids that mean other processes here. */
async function isOurs(pid: number): Promise<boolean> {
  const parent = Number(/^PPid:\s*(\d+)/m.exec(await statusOf(pid))?.[1] ?? 0);
  return parent === process.pid || (parent > 1 && isOurs(parent));
}

/** On Linux, ends any of the browser's pages that outgrows its limit. To its job, that is a crash. */
export async function guardMemory(browser: Browser, isBusy: () => boolean): Promise<void> {
  if (process.platform !== 'linux') return;
  const cdp = await whileConnected(browser, browser.newBrowserCDPSession());
  const check = async () => {
    for (const { type, id } of (await cdp.send('SystemInfo.getProcessInfo')).processInfo) {
      if (type === 'renderer' && (await residentMb(id)) > PAGE_LIMIT_MB && (await isOurs(id)))
        process.kill(id, 'SIGKILL');
    }
  };
  // A process can end between being listed and being read.
  const timer = setInterval(() => isBusy() && void check().catch(() => undefined), POLL_MS).unref();
  browser.on('disconnected', () => clearInterval(timer));
}

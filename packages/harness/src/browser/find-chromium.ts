import { accessSync, constants, statSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { chromium } from 'playwright-core';

/** The headless shell starts and opens pages several times faster than the full browser. */
const NAMES = ['chromium-headless-shell', 'chrome-headless-shell', 'chromium', 'chromium-browser', 'google-chrome'];

function isProgram(path: string): boolean {
  try {
    accessSync(path, constants.X_OK);
    return statSync(path).isFile();
  } catch {
    return false;
  }
}

/** The configured program, or else one on `PATH`, or else Playwright's own. Undefined when there is none. */
export function findChromium(configured = process.env['NINEGATE_CHROMIUM']): string | undefined {
  const folders = (process.env['PATH'] ?? '').split(delimiter).filter(Boolean);
  const onPath = (name: string) => folders.map((folder) => join(folder, name));
  if (!configured) return [...NAMES.flatMap(onPath), chromium.executablePath()].find(isProgram);
  const found = [configured, ...onPath(configured)].find(isProgram);
  if (!found) throw new Error(`NINEGATE_CHROMIUM is ${configured}, which is not a program`);
  return found;
}

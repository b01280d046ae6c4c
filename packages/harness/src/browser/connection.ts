import type { Browser } from 'playwright-core';

/** Some of Playwright's calls never settle if the browser dies while they are under way. */
export async function whileConnected<T>(browser: Browser, work: Promise<T>): Promise<T> {
  let onGone = () => {};
  const gone = new Promise<never>((_, reject) => (onGone = () => reject(new Error('Chromium has gone'))));
  if (browser.isConnected()) browser.once('disconnected', onGone);
  else onGone();
  try {
    return await Promise.race([work, gone]);
  } finally {
    browser.off('disconnected', onGone);
  }
}

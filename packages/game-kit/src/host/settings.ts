import type { Language } from '../core/words.js';
import { storage } from './storage.js';

interface Settings {
  muted: boolean;
  music: boolean;
  language?: Language;
}

const KEY = 'ninegate:settings';

const stored = new URLSearchParams(storage.read(KEY));

/** The player's preferences. They are no part of the state, so they outlast a restart. */
export const settings: Settings = {
  muted: stored.get('muted') === 'true',
  music: stored.get('music') !== 'false',
  language: (['en', 'zh'] as const).find((language) => language === stored.get('language')),
};

export function changeSettings(change: Partial<Settings>): void {
  const entries = Object.entries(Object.assign(settings, change)).map(([name, value]) => [name, String(value)]);
  storage.write(KEY, new URLSearchParams(entries).toString());
}

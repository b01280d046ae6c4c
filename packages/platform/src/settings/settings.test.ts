import { expect, it } from 'vitest';
import { DatabaseSettings, ServiceSettings, Settings } from './settings.js';

it('names each bad setting, and never shows its value', () => {
  const settings = new Settings({ NINEGATE_REDIS_URL: 'http://user:hunter2@host', NINEGATE_LEASE_S: 'soon' });
  expect(() => settings.read(ServiceSettings)).toThrow(/^NINEGATE_REDIS_URL: (?!.*hunter2).*\nNINEGATE_LEASE_S: /);
});

it('takes an empty value for an unset one', () => {
  expect(() => new Settings({ NINEGATE_DATABASE_URL: '' }).read(DatabaseSettings)).toThrow(
    'NINEGATE_DATABASE_URL is not set',
  );
});

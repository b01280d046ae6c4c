import { expect, it } from 'vitest';
import { Settings } from '../settings/settings.js';
import { secretHider } from './secrets.js';

it('hides every kind of key in a line, which stays JSON', () => {
  const hide = secretHider(
    new Settings({
      NINEGATE_MODEL_API_KEY: 'a "quoted" key',
      NINEGATE_FINANCE_KEY: 'the-old-finance-key, the-new-finance-key',
      NINEGATE_DATABASE_URL: 'mysql://ninegate:database-password@db/ninegate',
      NINEGATE_MODEL: 'MiniMax-M3',
      NINEGATE_MCP_SERVERS: JSON.stringify([
        { name: 'wiki', url: 'https://wiki.example.com', headers: { Authorization: 'Bearer the-wiki-token' } },
        { name: 'art', command: 'art-server', env: { ART_API_KEY: 'the-art-key', MODEL: 'MiniMax-M3' } },
      ]),
    }),
  );
  const secrets = [
    'a "quoted" key',
    'the-new-finance-key',
    'database-password',
    'the-wiki-token',
    'the-art-key',
    `sk-${'a1'.repeat(24)}`,
  ];
  const line = JSON.stringify({ secrets, plain: 'MiniMax-M3 task-of-a-quite-long-name ?X-Amz-Signature=0f&x=1' });
  expect(JSON.parse(hide(line))).toEqual({
    secrets: secrets.map(() => '***'),
    plain: 'MiniMax-M3 task-of-a-quite-long-name ?X-Amz-Signature=***&x=1',
  });
});

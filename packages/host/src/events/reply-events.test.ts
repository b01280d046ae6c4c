import { expect, it } from 'vitest';
import { ReplyEvents } from './reply-events.js';

it('gives both halves of the state that an Agent Service client keeps', () => {
  const [event] = new ReplyEvents('writer', 0, 'explore').of({
    type: 'tasks',
    tasks: [{ id: '1', blockedBy: ['2'], createdAtMs: 0 }],
  });
  expect(event).toMatchObject({
    name: 'state_updated',
    value: {
      tasks_context: { tasks: [{ id: '1', blocked_by: ['2'], created_at: '1970-01-01T00:00:00.000' }] },
      permission_context: { mode: 'explore' },
    },
  });
});

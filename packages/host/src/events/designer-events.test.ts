import { expect, test } from 'vitest';
import { designerEvents } from './designer-events.js';

test('a creator reads what a designer was asked, without its welcome or the envelope', () => {
  const text = 'You are ui, in the team of leader.\n<team-message from="leader">\nDesign\nthe shop.\n</team-message>';
  expect(designerEvents('ui', { type: 'message', content: [{ type: 'text', text }] })).toMatchObject([
    { value: { state: 'working', text: 'Design\nthe shop.' } },
  ]);
});

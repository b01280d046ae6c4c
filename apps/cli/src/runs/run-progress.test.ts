import { stripVTControlCharacters } from 'node:util';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { table } from '../output/table.js';
import { RunProgress } from './run-progress.js';

const START = Date.parse('2027-01-01T00:00:00Z');
const custom = (name, value) => ({ type: 'CUSTOM', name, value, created_at: '2027-01-01T00:01:05.000', metadata: {} });
const tasks = (...list) =>
  custom('state_updated', {
    tasks_context: { tasks: list.map(([subject, state], id) => ({ id: `${id}`, subject, state })) },
  });

test('tells each step once, and keeps what is under way in the status', () => {
  const progress = new RunProgress(START);
  const gates = [
    { id: 'build', status: 'passed' },
    { id: 'boot', status: 'failed' },
  ];
  const lines = [
    custom('phase', { phase: 'writer' }),
    custom('cost', { totalUsd: 0.5, rounds: 3 }),
    tasks(['Board', 'completed'], ['Orders', 'pending']),
    tasks(['Board', 'completed'], ['Orders', 'in_progress']),
    custom('files', { changed: ['a', 'b', 'c', 'd', 'e'], removed: [] }),
    custom('verdict', { mode: 'full', passed: false, gates }),
    custom('a name from a later gateway', {}),
  ].flatMap((event) => progress.take(event));

  expect(lines.map(stripVTControlCharacters)).toEqual([
    ' 1:05  Writing',
    ' 1:05  Done: Board',
    ' 1:05  Wrote a, b, c and 2 more',
    ' 1:05  Verdict failed · boot',
  ]);
  expect(progress.status(START + 70_000).map(stripVTControlCharacters)).toEqual([
    'Writing · 1:10 · 3 rounds · $0.50 · 1/2 tasks',
    '● Orders',
    '✓build ✗boot',
  ]);
});

test("a model's text cannot drive the terminal or break a line", () => {
  const pieces = fc.constantFrom('\x1b', '[2J', ']0;title', '\x07', '\x9b', '\r', '\n', '\b', '\u202e', '鹅', 'a');
  const property = fc.property(fc.string({ unit: pieces }), (text) => {
    const progress = new RunProgress(START);
    const lines = [
      custom('design', { title: text, requirements: 1 }),
      custom('designer', { name: text, state: 'reported' }),
      custom('files', { changed: [text], removed: [text] }),
      tasks([text, 'completed'], [text, 'pending']),
    ].flatMap((event) => progress.take(event));
    progress.takeDelta({ agent: text, blockId: 'b', kind: 'text', delta: text });
    expect([...lines, ...progress.status(START)].join('')).not.toMatch(/[\p{Cc}\u202e]/u);
  });
  fc.assert(property, { seed: 1 });
});

test('columns line up around Chinese titles', () => {
  expect(
    table(
      [
        ['胖鹅', '1'],
        ['Goose', '20'],
      ],
      (column) => column === 1,
    ),
  ).toBe('胖鹅    1\nGoose  20');
});

import fc from 'fast-check';
import { expect, test } from 'vitest';
import { z } from 'zod';
import { defineTool, parseSkill, skillTool } from '../index.js';
import { parseToolInput } from './input.js';
import { decidePermission } from './permissions.js';

const tool = (more) =>
  defineTool({ name: 'Edit', description: '', input: z.object({}), readOnly: false, run: () => '', ...more });

test.each([
  ['default', 'allow ask ask'],
  ['explore', 'allow deny deny'],
  ['accept_edits', 'allow allow ask'],
  ['bypass', 'allow allow allow'],
  ['dont_ask', 'allow deny deny'],
])('mode %s decides a read, an edit and an outside action as: %s', (mode, expected) => {
  const tools = [tool({ readOnly: true }), tool(), tool({ external: true })];
  expect(tools.map((one) => decidePermission({ mode }, one, {})).join(' ')).toBe(expected);
});

test.each([
  ['default', ['src/a.ts', 'src/b.ts'], 'allow'],
  ['default', ['src/a.ts', 'README.md'], 'ask'],
  ['default', [], 'ask'],
  ['explore', ['src/a.ts'], 'deny'],
  ['bypass', ['src/a.ts', 'src/save.ts'], 'ask'],
  ['bypass', ['src/save.ts', 'src/kit/core.ts'], 'deny'],
])('in mode %s, rules decide %j as %s', (mode, paths, expected) => {
  const rules = [
    { tool: 'Ed*', subject: 'src/*.ts', behavior: 'allow' },
    { tool: 'Edit', subject: 'src/save.ts', behavior: 'ask' },
    { tool: '*', subject: '*/kit/*', behavior: 'deny' },
  ];
  expect(decidePermission({ mode, rules }, tool({ subjects: () => paths }), {})).toBe(expected);
});

test('wildcards match as the same regular expression would', () => {
  const words = (...units) => fc.string({ unit: fc.constantFrom(...units), maxLength: 6 });
  const agrees = fc.property(words('a', 'b', '*'), words('a', 'b'), (pattern, name) => {
    const decision = decidePermission(
      { mode: 'bypass', rules: [{ tool: pattern, behavior: 'deny' }] },
      tool({ name }),
      {},
    );
    expect(decision === 'deny').toBe(new RegExp(`^${pattern.replaceAll('*', '.*')}$`).test(name));
  });
  fc.assert(agrees, { seed: 1, numRuns: 1000 });
});

test('input is recovered however its arrays were wrapped or quoted', () => {
  const step = z.union([z.object({ keys: z.array(z.string()) }), z.object({ wait: z.number() })]);
  const nested = tool({ input: z.object({ runs: z.array(z.array(step)) }) });
  const steps = fc.oneof(fc.record({ keys: fc.array(fc.string()) }), fc.record({ wait: fc.nat() }));
  const recovers = fc.property(fc.array(fc.array(steps)), fc.infiniteStream(fc.nat(2)), (runs, choices) => {
    const mangle = (value) => {
      if (!Array.isArray(value)) return value.keys ? { keys: mangle(value.keys) } : value;
      const inner = value.map(mangle);
      return [inner, { item: inner }, JSON.stringify(inner)][choices.next().value];
    };
    expect(parseToolInput(nested, JSON.stringify({ runs: mangle(runs) }))).toEqual({ ok: true, input: { runs } });
  });
  fc.assert(recovers, { seed: 1 });
});

test('a skill reads the same with a BOM and CRLF, and its tool lists it', () => {
  const markdown = '---\nname: merge\ndescription: >\n  Merge boards:\n  chains\n---\n# Merge\n\n---\nBody\n';
  const skill = { name: 'merge', description: 'Merge boards: chains', body: '# Merge\n\n---\nBody' };
  expect(parseSkill(markdown)).toEqual(skill);
  expect(parseSkill(`\uFEFF${markdown.replaceAll('\n', '\r\n')}`)).toEqual(skill);
  expect(() => parseSkill('---\nname: merge\n---\n')).toThrow('description');

  const reader = skillTool([skill]);
  expect(reader.description).toContain('- merge: Merge boards: chains');
  expect(reader.run({ skill: 'merge' })).toBe(skill.body);
  expect(reader.run({ skill: 'other' })).toMatchObject({ kind: 'error' });
});

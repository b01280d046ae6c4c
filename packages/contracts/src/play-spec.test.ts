import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { checkPlaySpec } from './play-spec-check.js';
import { parsePlaySpec } from './play-spec-parse.js';

const exampleIn = (path: string) =>
  readFileSync(new URL(`../../../${path}`, import.meta.url), 'utf8').match(/```yaml\n([^]*?)```/)[1];
const EXAMPLE = exampleIn('apps/studio-team/prompts/play-spec.md');

function problemsAfter(from: string, to: string) {
  expect(EXAMPLE).toContain(from);
  const parsed = parsePlaySpec(EXAMPLE.replace(from, to));
  return parsed.kind === 'parsed' ? checkPlaySpec(parsed.spec) : parsed.problems;
}

describe('a play spec', () => {
  it.for(['apps/studio-team/prompts/play-spec.md', 'docs/play-spec.md'])('in %s is sound', (path) => {
    expect(checkPlaySpec(parsePlaySpec(exampleIn(path)).spec)).toEqual([]);
  });

  it('reads the same with a BOM and CRLF, as JSON, and as a value', () => {
    const parsed = parsePlaySpec(EXAMPLE);
    for (const form of [`\uFEFF${EXAMPLE.replaceAll('\n', '\r\n')}`, JSON.stringify(parsed.spec), parsed.spec]) {
      expect(parsePlaySpec(form)).toEqual(parsed);
    }
  });

  it.for([
    [
      '{ tap: brew }',
      '{ click: brew }',
      'scenarios[brew-spends-energy].steps[0]: {"click":"brew"} is not understood. A step is one of',
    ],
    ['{ tap: brew }', '{ tap: brew, waitMs: 5 }', 'steps[0]: "waitMs" cannot be used here'],
    ['{ tap: brew }', '{ waitMs: 2s }', 'steps[0].waitMs: write a number, with no unit or quotes, not "2s"'],
    [', to: cell-1', '', 'scenarios[merge-two].steps[0].to: this is missing. A step is'],
    ['change: up', 'change: increase', 'expect[0].change: write up or down or any or none, not "increase"'],
    ['changeBy: 1', 'greaterThan: 1', '"greaterThan" cannot be used here. A condition is one of'],
    ['bot: greedy', 'bot: smart', 'outcome.goal.steps[0].bot: write idle or random or greedy'],
    [
      '"Brewing needs energy"',
      'Brewing needs energy, a lot',
      'requirements[R3]: a comma has cut the text before "a lot"',
    ],
    ['wiring:', 'wires:', 'the spec: "wires" cannot be used here. A spec has'],
    ['Coins earned in all;', 'Coins: earned: all', 'at line 3'],
    ['state: coins,', 'state: gold,', 'scenario deliver: the path "gold" is not declared'],
    ['state: board.cells.1,', 'state: "board.cells[1]",', 'as one exact path with dots'],
    ['{ tap: brew }', '{ tap: stir }', 'the control "stir" is not declared'],
    ['{ tap: order-0 }', '{ tap: order-* }', 'is a family'],
    ['covers: [R1]', 'covers: [R9]', 'it covers "R9"'],
    ['id: deliver', 'id: merge-two', 'the id "merge-two" is used twice'],
    [', changeBy: 1', '', 'the condition on "rooms" compares nothing'],
    ['changeBy: 1', 'atLeast: 3, atMost: 2', 'cannot be at least 3 and at most 2'],
    ['[{ tap: brew }]', '[{ tap: start }, { tap: brew }]', '"start" has already tapped'],
    ['steps: [{ drag: cell-0, to: cell-1 }]', 'steps: []', 'so it proves nothing'],
    ['when: { state: rooms, atLeast: 1 }', 'when: { text: Hall }', 'economy bots see no screen'],
    ['withinMinutes: 5', 'withinMinutes: 500', 'the bots play only 2 hours'],
  ])('with %s written as %s gets one message that says what to do', ([from, to, message]) => {
    expect(problemsAfter(from, to)).toEqual([expect.stringContaining(message)]);
  });

  it('never throws, whatever is put in it', () => {
    const inPlace = fc
      .tuple(fc.nat(EXAMPLE.length), fc.nat(30), fc.string())
      .map(([at, length, text]) => EXAMPLE.slice(0, at) + text + EXAMPLE.slice(at + length));
    const inStep = fc.jsonValue().map((value) => ({ scenarios: [{ id: 'a', steps: [value], expect: [value] }] }));
    const property = fc.property(fc.oneof(inPlace, inStep, fc.jsonValue(), fc.constant('a: &a [*a]')), (input) => {
      const parsed = parsePlaySpec(input);
      const problems = parsed.kind === 'parsed' ? checkPlaySpec(parsed.spec) : parsed.problems;
      expect(parsed.kind === 'parsed' || problems.length > 0).toBe(true);
      expect(problems.join()).not.toContain('Invalid input');
    });
    fc.assert(property, { seed: 1, numRuns: 200 });
  });
});

import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { Storyteller } from './story.js';
import { bodyOf, subjectsOf } from './tool-input.js';

const event = (type, fields = {}) => ({ type, metadata: { agent: 'writer' }, ...fields });
const custom = (name, value) => event('CUSTOM', { name, value });
const live = (delta, offset) => custom('delta', { blockId: 'b', kind: 'text', delta, offset });
const toolCall = (id, name) => event('TOOL_CALL_START', { tool_call_id: id, tool_call_name: name });

function tellerOf(...events) {
  const teller = new Storyteller();
  for (const each of events) teller.hear(each);
  return teller;
}

describe('a story', () => {
  it('drops the live text of a failed attempt, and shows a finished block once', () => {
    const teller = tellerOf(live('Hel', 0), live('Go', 0), live('od', 2));
    expect(teller.tell().live.text).toBe('Good');
    teller.hear(event('MODEL_CALL_START'));
    teller.hear(event('TEXT_BLOCK_DELTA', { block_id: 'b', delta: 'Good day' }));
    teller.hear(live(' day', 4));
    expect(teller.tell()).toMatchObject({ live: undefined, beats: [{ kind: 'text', text: 'Good day' }] });
  });

  it('changes only the beat that an event is about, and never an earlier telling', () => {
    const teller = tellerOf(toolCall('1', 'check'), toolCall('2', 'verify'));
    const before = teller.tell();
    teller.hear(event('TOOL_RESULT_END', { tool_call_id: '2', state: 'error' }));
    expect(teller.tell().beats[0]).toBe(before.beats[0]);
    expect([before.beats[1].state, teller.tell().beats[1].state]).toEqual(['running', 'error']);
  });

  it('leaves nothing running or asking once the run has ended', () => {
    const story = tellerOf(
      toolCall('1', 'verify'),
      custom('question', { kind: 'question', text: 'Hen?' }),
      custom('result', { status: 'stopped', reason: 'cancelled' }),
    ).tell();
    expect(story).toMatchObject({ question: undefined, beats: [{ state: 'interrupted' }, { kind: 'question' }] });
  });

  it('does not call a design that the creator sent back a failure', () => {
    const story = tellerOf(
      toolCall('1', 'conclude'),
      event('USER_CONFIRM_RESULT', { confirm_results: [{ confirmed: false, tool_call: { id: '1' } }] }),
      event('TOOL_RESULT_END', { tool_call_id: '1', state: 'error' }),
    ).tell();
    expect(story.beats).toMatchObject([{ state: 'declined' }, { kind: 'ruling', approved: false }]);
  });

  it('carries the team, the tasks and the gates into a resumed run, but not its ending or its cost', () => {
    const story = tellerOf(
      event('REPLY_START'),
      custom('designer', { name: 'ui', state: 'reported' }),
      custom('phase', { phase: 'writer' }),
      custom('state_updated', { tasks_context: { tasks: [{ id: '1' }] } }),
      custom('verdict', { mode: 'quick' }),
      custom('cost', { totalUsd: 1 }),
      custom('result', { status: 'stopped', reason: 'budget' }),
      event('REPLY_START'),
      custom('phase', { phase: 'writer' }),
    ).tell();
    expect(story).toMatchObject({ designers: [{ name: 'ui' }], tasks: [{ id: '1' }], verdict: { mode: 'quick' } });
    expect([story.result, story.cost]).toEqual([undefined, undefined]);
    expect(story.beats.map(({ kind }) => kind)).toEqual(['designer', 'phase', 'verdict', 'resumed']);
  });

  it('tells a second play of the same files from the first', () => {
    const [quick, full] = ['quick', 'full'].map((mode) => custom('verdict', { mode }));
    const { beats } = tellerOf(quick, full, custom('files', { changed: ['a'], removed: [] }), full, full).tell();
    expect(beats.map(({ again }) => again)).toEqual([false, false, false, true]);
  });

  it('keeps one place for each designer, and lists the newest files first', () => {
    const story = tellerOf(
      custom('designer', { name: 'ui', state: 'working' }),
      custom('designer', { name: '音乐', state: 'working' }),
      custom('designer', { name: 'ui', state: 'reported' }),
      custom('files', { changed: ['a', 'b', 'c'], removed: [] }),
      custom('files', { changed: ['c'], removed: ['a'] }),
    ).tell();
    expect(story.designers.map(({ name, state }) => `${name} ${state}`)).toEqual(['ui reported', 'music working']);
    expect(story.files).toEqual(['c', 'b']);
  });
});

describe("a tool's input", () => {
  it('shows edits as a patch', () => {
    const input = JSON.stringify({ edits: [{ path: 'a.ts', old: 'one', new: 'two\nthree' }] });
    expect(subjectsOf(input)).toEqual(['a.ts']);
    expect(bodyOf(input)).toEqual({ kind: 'patch', text: '@ a.ts\n- one\n+ two\n+ three' });
  });

  it('gives only text, whatever a model sends', () => {
    const keys = fc.constantFrom('path', 'paths', 'name', 'edits', 'art', 'content', 'queries');
    const misshapen = fc.dictionary(keys, fc.jsonValue()).map((input) => JSON.stringify(input));
    fc.assert(
      fc.property(fc.oneof(misshapen, fc.json(), fc.string()), (input) => {
        for (const shown of [...subjectsOf(input), bodyOf(input)?.text ?? '']) expect(shown).toBeTypeOf('string');
      }),
      { seed: 9 },
    );
  });
});

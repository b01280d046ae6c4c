import { expect } from 'vitest';

/** Follows a run to its result, and keeps its events. */
export async function follow(stack, runId, options = {}) {
  const events = [];
  const result = await stack.client.followRun(runId, { ...options, onEvent: (event) => void events.push(event) });
  const custom = (name) =>
    events.filter((event) => event.type === 'CUSTOM' && event.name === name).map(({ value }) => value);
  return { result, events, custom };
}

export async function generate(stack, body, options = {}) {
  const { runId } = await stack.client.startRun({ body });
  return follow(stack, runId, options);
}

/** The last eight hex digits of an event's id are its number in the run. */
export function expectOneWholeReply(events) {
  const numbers = events.map(({ id }) => Number.parseInt(id.slice(-8), 16));
  expect(numbers).toEqual(numbers.map((_, index) => index + 1));
  expect(events.filter(({ type }) => type === 'REPLY_END')).toEqual([events.at(-1)]);
}

/** Waits until the ledger holds, for the run, just the calls and tokens that the model has answered. */
export async function expectBooksToMatch(stack, runId, requests) {
  const answered = requests.filter(({ usage, abandoned }) => usage && !abandoned);
  const sum = (field) => answered.reduce((total, { usage }) => total + usage[field], 0);
  await expect
    .poll(async () => (await stack.finance.costs({ runId })).total.tokens, { timeout: 60_000 })
    .toEqual({
      input: sum('input_tokens'),
      output: sum('output_tokens'),
      cacheRead: sum('cache_read_input_tokens'),
      cacheWrite: 0,
    });
  return (await stack.finance.costs({ runId })).total;
}

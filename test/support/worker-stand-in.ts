import { GATE_VERSION, newId } from '@ninegate/contracts';
import { claimRun, commitStep } from '@ninegate/runs';
import { storeFiles, storeVersionContent } from '@ninegate/workspace';

export const PICTURE = Buffer.from('89504e470d0a1a0a0000000d49484452', 'hex');

const filesOf = (texts) => new Map(Object.entries(texts).map(([path, text]) => [path, Buffer.from(text)]));

/** Does a worker's part of a run, through the same store that the real ones use. */
export function workerOver(store, blobs) {
  async function claim(runId) {
    const [job] = await store.sql.query('SELECT id FROM outbox WHERE runId = ?', [runId]);
    const { epoch, sessionId } = await store.transaction((work) =>
      claimRun(work, { runId, outboxId: job.id }, 600_000),
    );
    const step = (what) => store.transaction((work) => commitStep(work, { runId, epoch }, what));
    return {
      step,
      emit: (...events) => step({ events: events.flat() }),
      live: (delta) =>
        store.signals.publish(`session:${sessionId}`, {
          kind: 'delta',
          delta: { runId, agent: 'writer', blockId: 'live', kind: 'text', offset: 0, delta },
        }),
      /** Makes a tool call, and waits on it. */
      ask(kind, toolCallId = newId()) {
        const question = { kind, toolCallId, text: '要几只鹅？', choices: [] };
        const call = { type: 'tool_call', id: toolCallId, name: 'ask_creator', input: '{"q":"鹅"}' };
        const type = kind === 'approval' ? 'REQUIRE_USER_CONFIRM' : 'REQUIRE_EXTERNAL_EXECUTION';
        const events = [...calling(call), { type, tool_calls: [call] }, custom('question', question)];
        return step({ events, departure: { kind: 'wait', question } }).then(() => call);
      },
      async end(texts = { 'index.html': '<!doctype html><h1>Goose</h1>' }, ending = { status: 'delivered' }) {
        const lastPassing = await contentOf(filesOf(texts));
        const { verdictHash, requirements } = lastPassing;
        await step({
          events: [custom('verdict', { mode: 'full', passed: true, verdictHash, gates: [], requirements })],
          progress: { lastPassing, costUsd: 0.25, rounds: 3 },
          departure: { kind: 'end', ending: { message: 'Done.', ...ending } },
        });
        return lastPassing;
      },
    };
  }

  /** The files are their own bundle. */
  async function contentOf(files) {
    const cover = await blobs.put(PICTURE);
    return storeVersionContent(blobs, files, {
      passed: true,
      mode: 'full',
      seed: 1,
      gateVersion: GATE_VERSION,
      gates: [],
      traceHash: '',
      timing: { wallMs: 1, gameMs: 1 },
      screenshots: [{ label: 'play', atMs: 1, hash: cover, mediaType: 'image/png' }],
      cover,
      requirements: [{ id: 'R1', system: 'gym', text: 'A goose lifts', status: 'met' }],
      scenarios: [],
      neverHappened: [],
      notes: [],
      curves: [],
      bundle: await storeFiles(blobs, files),
    });
  }
  return { claim, contentOf };
}

export const custom = (name, value) => ({ type: 'CUSTOM', name, value });

export const saying = (delta, kind = 'TEXT', block_id = newId()) => [
  { type: `${kind}_BLOCK_START`, block_id },
  { type: `${kind}_BLOCK_DELTA`, block_id, delta },
  { type: `${kind}_BLOCK_END`, block_id },
];

const calling = ({ id: tool_call_id, name, input }) => [
  { type: 'TOOL_CALL_START', tool_call_id, tool_call_name: name },
  { type: 'TOOL_CALL_DELTA', tool_call_id, delta: input },
  { type: 'TOOL_CALL_END', tool_call_id },
];

export const answering = ({ id: tool_call_id, name }, delta, state = 'success') => [
  { type: 'TOOL_RESULT_START', tool_call_id, tool_call_name: name },
  { type: 'TOOL_RESULT_TEXT_DELTA', tool_call_id, delta },
  { type: 'TOOL_RESULT_END', tool_call_id, state },
];

/** One writer's round, as the host would log it. */
export function round(text, call = { id: newId(), name: 'read_file', input: '{"path":"src/main.ts"}' }) {
  const usage = { input_tokens: 100, output_tokens: 7, cache_input_tokens: 50, cache_creation_input_tokens: 0 };
  return [
    { type: 'MODEL_CALL_START', model_name: 'MiniMax-M3' },
    ...saying(`Thinking of ${text}`, 'THINKING'),
    ...saying(text),
    ...calling(call),
    { type: 'MODEL_CALL_END', ...usage },
    custom('cost', { agent: 'writer', callUsd: 0.125, totalUsd: 0.125, rounds: 1 }),
    ...answering(call, `Read for ${text}`),
  ].map((event) => ({ ...event, metadata: { agent: 'writer' } }));
}

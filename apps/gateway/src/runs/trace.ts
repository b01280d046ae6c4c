import type { RunEvent, TraceRecord } from '@ninegate/contracts';
import type { Run } from '@ninegate/runs';

/** One record for each model call, a designer's too, so the records' costs add up to the run's. */
export async function traceOf(run: Run, events: AsyncIterable<RunEvent>): Promise<TraceRecord[]> {
  const traceId = run.traceparent?.split('-')[1] ?? run.id;
  const records: TraceRecord[] = [];
  const unpriced = new Map<string, TraceRecord>();
  const calls = new Map<string, { record: TraceRecord; action: { tool: string; input: string }; output: string }>();
  let current: TraceRecord | undefined;

  function open(agent: string, createdAt: string): TraceRecord {
    const ext = { agent, reasoning: '', action: [], observation: [] };
    const record = { traceId, step: records.length + 1, cost: 0, verdict: null, ts: `${createdAt}Z`, ext };
    records.push(record);
    return record;
  }

  for await (const event of events) {
    const call = 'tool_call_id' in event ? calls.get(event.tool_call_id) : undefined;
    if (event.type === 'MODEL_CALL_START') {
      current = open(event.metadata.agent ?? '', event.created_at);
      unpriced.set(current.ext.agent, current);
    } else if (event.type === 'CUSTOM' && event.name === 'cost') {
      const { agent, callUsd } = event.value;
      (unpriced.get(agent) ?? open(agent, event.created_at)).cost = callUsd;
      unpriced.delete(agent);
    } else if (event.type === 'CUSTOM' && event.name === 'verdict') {
      const { mode, passed, verdictHash } = event.value;
      (current ??= open('', event.created_at)).verdict = { mode, passed, verdictHash };
    } else if (current && (event.type === 'THINKING_BLOCK_DELTA' || event.type === 'TEXT_BLOCK_DELTA')) {
      current.ext.reasoning += (current.ext.reasoning && '\n\n') + event.delta;
    } else if (current && event.type === 'TOOL_CALL_START') {
      const action = { tool: event.tool_call_name, input: '' };
      current.ext.action.push(action);
      calls.set(event.tool_call_id, { record: current, action, output: '' });
    } else if (call && event.type === 'TOOL_CALL_DELTA') {
      call.action.input += event.delta;
    } else if (call && event.type === 'TOOL_RESULT_TEXT_DELTA') {
      call.output += event.delta;
    } else if (call && event.type === 'TOOL_RESULT_END') {
      call.record.ext.observation.push({ tool: call.action.tool, output: call.output, state: event.state });
    }
  }
  return records;
}

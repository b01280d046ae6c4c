import { readFile } from 'node:fs/promises';
import { afterAll, beforeAll, expect, it, vi } from 'vitest';
import { generate } from '../support/following.js';
import { hasS3Server } from '../support/s3-server.js';
import { call, httpError, startScriptedModel } from '../support/scripted-model.js';
import * as runs from '../support/scripted-runs.js';
import { startStack } from '../support/stack.js';
import { startCollector } from './collector.js';

const SERVICES = ['cost-ledger', 'gateway', 'studio-team', 'verifier', 'writer'];
const BRIEF = 'A confidential plan for a hen';
const PATIENCE = { timeout: 60_000, interval: 200 };

let model, collector, stack, run, refused, metrics, logs;
beforeAll(async () => {
  [model, collector] = await Promise.all([startScriptedModel(), startCollector()]);
  const env = { ...runs.modelSettings(model), NINEGATE_OTLP_TRACES_URL: collector.url, NINEGATE_LOG_LEVEL: 'debug' };
  stack = await startStack({ env, onS3: await hasS3Server() });

  model.play({ ...runs.newGame(), writer: [call('check')] });
  run = (await generate(stack, { text: BRIEF, options: { maxRounds: 1 } })).result;
  model.play({ leader: () => httpError(401, `The key ${model.apiKey} is not valid`) });
  refused = await generate(stack, { text: 'Refused' });

  const scrape = async (name) => (await fetch(new URL('/metrics', stack.healthUrl(name)))).text();
  await vi.waitUntil(async () => (await scrape('gateway')).includes('reason="provider"} 1'), PATIENCE);
  metrics = (await Promise.all(SERVICES.map(scrape))).join('');
  // Each sends its last spans as it stops.
  await Promise.all(SERVICES.map((name) => stack.kill(name, 'SIGTERM')));
  logs = await Promise.all(SERVICES.map((name) => stack.logs(name)));
});
afterAll(async () => {
  await stack?.stop();
  collector.close();
  await model.close();
});

const traceOf = ({ runId }) => collector.spans.find((span) => span['ninegate.run.id'] === runId).trace;

it('follows a run through all five services in one trace, and begins no other', () => {
  const spans = collector.spans.filter(({ trace }) => trace === traceOf(run));
  expect([...new Set(spans.map(({ service }) => service))].toSorted((a, b) => a.localeCompare(b))).toEqual(SERVICES);
  const ids = new Set(spans.map(({ id }) => id));
  expect(spans.filter(({ parent }) => !ids.has(parent))).toMatchObject([{ service: 'gateway', name: 'POST /runs' }]);
  expect(new Set(collector.spans.map(({ trace }) => trace))).toEqual(new Set([run, refused.result].map(traceOf)));

  const named = (name) => spans.find((span) => span.service === 'writer' && span.name === name);
  const agent = named('invoke_agent writer');
  expect(agent).toMatchObject({ 'gen_ai.operation.name': 'invoke_agent', 'gen_ai.agent.name': 'writer' });
  expect(named('chat MiniMax-M3')).toMatchObject({
    parent: agent.id,
    'gen_ai.conversation.id': agent['gen_ai.conversation.id'],
    'gen_ai.usage.output_tokens': model.requestsOf('writer')[0].usage.output_tokens,
  });
  expect(named('execute_tool check')).toMatchObject({ parent: agent.id, 'gen_ai.tool.name': 'check' });
});

it('keeps prompts out of traces, and keys out of traces, logs, metrics and events', () => {
  expect(collector.text()).not.toContain(BRIEF);
  const told = [collector.text(), metrics, JSON.stringify(refused.events), ...logs].join();
  const keys = [model.apiKey, stack.apiKey, stack.financeKey, stack.env.NINEGATE_SECRET, 'X-Amz-Signature'];
  expect(keys.filter((key) => told.includes(key))).toEqual([]);
});

it("logs JSON, with the run's and the trace's ids", () => {
  const lines = logs
    .join('')
    .match(/^\{.*/gm)
    .map((line) => JSON.parse(line));
  expect(lines).toContainEqual(
    expect.objectContaining({ service: 'verifier', runId: run.runId, traceId: traceOf(run) }),
  );
});

it('has every metric that the dashboard, the alerts and the autoscaler read', async () => {
  const files = ['monitoring/dashboard.json', 'monitoring/alerts.yml', 'kubernetes/scaling.yaml'];
  const texts = await Promise.all(
    files.map((file) => readFile(new URL(`../../infra/${file}`, import.meta.url), 'utf8')),
  );
  const read = new Set(texts.join().match(/\b(ninegate|process)_\w+/g));
  // It is there only with new-api.
  read.delete('ninegate_ledger_log_lag_seconds');
  expect([...read].filter((name) => !new RegExp(`^(# TYPE )?${name}[ {]`, 'm').test(metrics))).toEqual([]);
  expect(metrics).toContain('ninegate_runs_ended_total{status="stopped",reason="steps"} 1');
});

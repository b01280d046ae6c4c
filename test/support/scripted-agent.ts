import {
  Agent,
  type AgentOptions,
  createModel,
  defineTool,
  endReply,
  type JournalEntry,
  type Meter,
  type MeteredCall,
  type ModelRoute,
  type Settlement,
} from '@ninegate/agent';
import { expect, onTestFinished } from 'vitest';
import { z } from 'zod';
import { type Script, startScriptedModel } from './scripted-model.js';

export const START = { message: { id: 'start', content: 'Make it.' } };

/** A scripted provider, a store of journals and a few tools. The test fails if the provider saw any protocol fault. */
export async function scriptedAgent(script: Script, route: Partial<ModelRoute> = {}) {
  const server = await startScriptedModel(script);
  onTestFinished(async () => {
    await server.close();
    expect(server.faults).toEqual([]);
  });

  const written: string[] = [];
  const tools = [
    defineTool({
      name: 'Write',
      description: 'Writes text.',
      input: z.object({ text: z.string() }),
      readOnly: false,
      subjects: ({ text }) => [text],
      run: ({ text }) => `Wrote ${written.push(text) && text}`,
    }),
    defineTool({
      name: 'Finish',
      description: 'Ends the work.',
      input: z.object({ summary: z.string().default('done') }),
      readOnly: true,
      run: ({ summary }) => endReply(summary),
    }),
  ];

  const commits = new Map<string, JournalEntry[][]>();
  const commitsOf = (name = 'writer') => commits.get(name) ?? [];
  const journalOf = (name = 'writer') => commitsOf(name).flat();
  const optionsFor = (name: string, own: Partial<AgentOptions> = {}): AgentOptions => ({
    name,
    system: 'You make games.',
    model: createModel(server.route(route)),
    retry: { baseDelayMs: 1, maxDelayMs: 2 },
    journal: journalOf(name),
    commit: async (entries) => void commits.set(name, [...commitsOf(name), structuredClone(entries)]),
    ...own,
    tools: [...tools, ...(own.tools ?? [])],
  });
  /** A fresh agent on what has been committed so far. */
  const assemble = (own: Partial<AgentOptions> = {}) => new Agent(optionsFor(own.name ?? 'writer', own));
  return { server, written, commits, commitsOf, journalOf, optionsFor, assemble };
}

export async function eventually(holds: () => boolean): Promise<void> {
  await expect.poll(holds, { interval: 5, timeout: 20_000 }).toBe(true);
}

export function recordingMeter(grant: (call: MeteredCall) => number | undefined = (call) => call.maxTokens) {
  const holds: { call: MeteredCall; identified?: string; settlements: Settlement[] }[] = [];
  const meter: Meter = {
    async reserve(call) {
      const maxTokens = grant(call);
      if (maxTokens === undefined) return { kind: 'refused', detail: 'The budget is spent' };
      const hold: (typeof holds)[number] = { call, settlements: [] };
      holds.push(hold);
      return {
        kind: 'held',
        maxTokens,
        apiKey: 'key-of-this-game',
        identify: async (requestId) => void (hold.identified = requestId),
        settle: async (settlement) => void hold.settlements.push(settlement),
      };
    },
  };
  return { meter, holds, settled: () => holds.flatMap(({ settlements }) => settlements.map(({ kind }) => kind)) };
}

import {
  GATE_VERSION,
  L1_GATES,
  newId,
  type ResultNote,
  type RunResult,
  VERIFY_QUEUE,
  VerifyJob,
} from '@ninegate/contracts';
import { Queues, serviceContext } from '@ninegate/platform';
import { packParcel, upload } from '@ninegate/verification';
import { BlobStore, openObjectStore } from '@ninegate/workspace';
import { createConnection, type RowDataPacket } from 'mysql2/promise';
import { modelSettings } from '../../support/scripted-runs.js';
import { startStack } from '../../support/stack.js';
import { startSteadyModel, USUAL_PACE } from './steady-model.js';

const PLENTY = 1_000_000;

export function requireDelivered({ status, rounds, message }: RunResult, wanted: number): void {
  if (status !== 'delivered' || rounds !== wanted)
    throw new Error(`A run was ${status} in ${rounds} rounds: ${message}`);
}

function passingVerdict({ mode, seed }: VerifyJob): ResultNote {
  const verdict = {
    passed: true,
    mode,
    seed,
    gateVersion: GATE_VERSION,
    gates: L1_GATES.map((id) => ({ id, layer: 'L1' as const, status: 'passed' as const, findings: [] })),
    requirements: [{ id: 'R1', system: 'coop', text: 'A tap collects an egg', status: 'met' as const }],
    traceHash: newId(),
    timing: { wallMs: 0, gameMs: 0 },
  };
  const empty = { screenshots: [], scenarios: [], neverHappened: [], notes: [], curves: [], bundle: [] };
  return { playId: newId(), busyMs: 0, outcome: { kind: 'judged', verdict: { ...verdict, ...empty } } };
}

/** The whole stack on servers of its own, which flush each commit to disk, with no limit in the way. */
async function startRig() {
  const model = await startSteadyModel();
  const unlimited = { NINEGATE_CONCURRENT_RUNS: '500', NINEGATE_RUN_BUDGET_USD: '20' };
  const stack = await startStack({ ownServers: true, env: { ...modelSettings(model), ...unlimited } });
  const { client } = stack;
  const limits = { requestsPerMinute: PLENTY, userRequestsPerMinute: PLENTY, activeRuns: 1000, userActiveRuns: 1000 };
  await client.putTenant({ tenantId: 'local', body: { name: 'local', limits } });
  // With so large a context nothing is compacted, so a late round carries the whole history.
  const policy = { rounds: 250, scoreLooks: false, models: { 'MiniMax-M3': { contextTokens: 1_000_000 } } };
  await client.changePolicy({ body: { baseRevision: 0, policy, note: 'For the benchmark' } });

  const { settings, log } = serviceContext('benchmark', stack.env);
  const queues = new Queues(settings, log);
  const database = await createConnection(stack.env.NINEGATE_DATABASE_URL!);

  return {
    model,
    stack,
    queues,
    blobs: new BlobStore(await openObjectStore(settings)),
    select: async (sql: string) => (await database.query<RowDataPacket[]>(sql))[0],

    /** From the call that starts a run to its result, as a caller who follows its stream sees it. */
    async timedRun() {
      const verdictHashes: string[] = [];
      const startedMs = performance.now();
      const { runId } = await client.startRun({ body: { text: `A hen, ${newId()}` } });
      const result = await client.followRun(runId, {
        onEvent(event) {
          if (event.type === 'CUSTOM' && event.name === 'verdict') verdictHashes.push(event.value.verdictHash);
        },
      });
      return { ms: performance.now() - startedMs, result, verdictHashes };
    },

    /** Loads each service's code and the verifier's compiler, and delivers a game. */
    async warmUp() {
      model.pace = { rounds: 3, answerMs: 0 };
      requireDelivered((await this.timedRun()).result, 3);
      Object.assign(model, { pace: USUAL_PACE, calls: 0 });
    },

    /** Every job still goes through the store and the queue, and passes unplayed. */
    async setGatesAside() {
      await stack.scale('verifier', 0);
      const pass = (job: VerifyJob) =>
        upload(job.resultUrl, packParcel({ note: passingVerdict(job), files: new Map() }));
      queues.work(VERIFY_QUEUE, VerifyJob, pass, { concurrency: 100 });
    },

    async stop() {
      await queues.drain();
      await queues.close();
      await database.end();
      await stack.stop();
      model.close();
    },
  };
}

export type Rig = Awaited<ReturnType<typeof startRig>>;

export async function withRig<Result>(measure: (rig: Rig) => Promise<Result>): Promise<Result> {
  const rig = await startRig();
  return measure(rig).finally(() => rig.stop());
}

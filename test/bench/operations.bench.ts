import { execFile } from 'node:child_process';
import { mkdtemp, rm, stat } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { type RunResult, Verdict } from '@ninegate/contracts';
import { VerifyClient } from '@ninegate/verification';
import { BLOB_FOLDER } from '@ninegate/workspace';
import { serviceSpec } from '../../apps/cli/src/launcher/services.js';
import { Supervised } from '../../apps/cli/src/launcher/supervised.js';
import { freePort } from '../support/free-port.js';
import { cleanEnvironment } from '../support/stack.js';
import { cpuSeconds, memoryBytes, parentOf, withDescendants } from './operations/processes.js';
import { type Rig, startRig } from './operations/rig.js';

const ROUNDS = 40;
const ANSWER_MS = 1000;
const VERDICTS_EACH = 4;
const CLI = fileURLToPath(new URL('../../apps/cli/bin/ninegate.js', import.meta.url));

const sum = (values: number[]) => values.reduce((total, value) => total + value, 0);
const median = (values: number[]) => values.toSorted((a, b) => a - b)[values.length >> 1]!;
const times = <Value>(count: number, make: (index: number) => Value) =>
  Array.from({ length: count }, (_, i) => make(i));

const atMost = (name: string, value: number, most: number) => ({
  name,
  value,
  target: `at most ${most}`,
  met: value <= most,
});
const noted = (name: string, value: number) => ({ name, value, target: 'none: for the capacity page', met: true });

function requireDelivered({ status, rounds, message }: RunResult, wanted: number): void {
  if (status !== 'delivered' || rounds !== wanted)
    throw new Error(`A run was ${status} in ${rounds} rounds: ${message}`);
}

/** Each round's edit gets a real quick check, and `finish` a full verdict. */
export async function overhead(rig: Rig) {
  rig.model.pace = { rounds: 3, answerMs: 0 };
  await rig.timedRun();
  Object.assign(rig.model, { pace: { rounds: ROUNDS, answerMs: ANSWER_MS }, calls: 0 });
  const { ms, result, verdictHashes } = await rig.timedRun();
  requireDelivered(result, ROUNDS);
  const verdicts = await Promise.all(verdictHashes.map((hash) => rig.blobs.getJson(hash, Verdict)));
  const gateMs = (mode?: string) =>
    verdicts.filter((one) => (mode ?? one.mode) === one.mode).map((one) => one.timing.wallMs);
  return [
    atMost('A 40-round run, over its model and gate time', ms / (rig.model.calls * ANSWER_MS + sum(gateMs())), 1.05),
    noted('Seconds of a quick check', median(gateMs('quick')) / 1000),
  ];
}

export async function fiftyAtOnce(rig: Rig) {
  rig.model.pace = { rounds: ROUNDS, answerMs: ANSWER_MS };
  const alone = await rig.timedRun();
  const names = rig.stack.names();
  const before = names.map((name) => cpuSeconds(rig.stack.pid(name)!));
  const together = await Promise.all(times(50, () => rig.timedRun()));
  for (const { result } of [alone, ...together]) requireDelivered(result, ROUNDS);
  const msPerRound = (name: string, index: number) =>
    ((cpuSeconds(rig.stack.pid(name)!) - before[index]!) * 1000) / (50 * ROUNDS);
  return [
    atMost('The median of 50 runs at once, against one', median(together.map(({ ms }) => ms)) / alone.ms, 1.5),
    ...names.map((name, index) => noted(`CPU ms a round in ${name}`, msPerRound(name, index))),
  ];
}

export async function fiveHundredAtOnce(rig: Rig) {
  Object.assign(rig.model, { pace: { rounds: ROUNDS, answerMs: ANSWER_MS }, calls: 0 });
  const startedMs = performance.now();
  const all = await Promise.all(times(500, () => rig.timedRun()));
  const seconds = (performance.now() - startedMs) / 1000;
  const lost = all.filter(({ result }) => result.status !== 'delivered' || result.rounds !== ROUNDS);
  return [
    atMost('Of 500 runs submitted at once, those not delivered', lost.length, 0),
    noted('Model calls that they repeated', rig.model.calls - 500 * (ROUNDS + 1)),
    noted('Rounds a second with 500 runs', (500 * ROUNDS) / seconds),
    noted("MB of the writer's memory after 500 runs", memoryBytes(rig.stack.pid('writer')!, 'Rss') / 1e6),
  ];
}

async function storedBytes({ select, blobs, stack }: Rig): Promise<number> {
  const [rows] = await select(`SELECT (SELECT SUM(LENGTH(entries)) FROM checkpoints) +
    (SELECT SUM(LENGTH(body)) FROM events) + (SELECT SUM(LENGTH(progress)) FROM runs) AS bytes`);
  let bytes = Number(rows!.bytes);
  for await (const { key } of blobs.objects.list(BLOB_FOLDER)) {
    bytes += (await stat(path.join(stack.env.NINEGATE_HOME!, 'store', key))).size;
  }
  return bytes;
}

/** The model answers at once, so a round's time is all the services' own. Each figure is over 20 rounds. */
export async function lateRounds(rig: Rig) {
  const windows = [10, 190];
  const [roundMs, bytesAt] = [new Map<number, number>(), new Map<number, number>()];
  let answeredMs = 0;
  async function onRound(round: number) {
    roundMs.set(round - 1, performance.now() - answeredMs);
    if (windows.some((first) => round === first || round === first + 20)) bytesAt.set(round, await storedBytes(rig));
    answeredMs = performance.now();
  }
  // Cold code would make the early rounds slow, and flatter the ratio.
  rig.model.pace = { rounds: 100, answerMs: 0 };
  await rig.timedRun();
  rig.model.pace = { rounds: 211, answerMs: 0, onRound };
  requireDelivered((await rig.timedRun()).result, 211);

  const [earlyMs, lateMs] = windows.map((first) => median(times(20, (index) => roundMs.get(first + index)!)));
  const [earlyBytes, lateBytes] = windows.map((first) => (bytesAt.get(first + 20)! - bytesAt.get(first)!) / 20);
  return [
    atMost('Time of round 200 against round 20', lateMs! / earlyMs!, 1.5),
    atMost('Bytes stored by round 200 against round 20', lateBytes! / earlyBytes!, 1.5),
    noted('Ms of round 20', earlyMs!),
    noted('KB stored by a round with a 4 KB reply', earlyBytes! / 1000),
  ];
}

/** Full verdicts of the game that `overhead` delivered. Each verifier, with its browser, is held to one core. */
export async function twoVerifiers({ stack, queues, blobs, select }: Rig) {
  await stack.scale('verifier', 0);
  const [version] = await select('SELECT gameId, content FROM versions ORDER BY createdAt LIMIT 1');
  const project = { gameId: String(version!.gameId), snapshotHash: String(JSON.parse(version!.content).snapshotHash) };
  const client = new VerifyClient(queues, blobs, { recordVerifierTime: async () => {} });
  const verifiers: Supervised[] = [];
  let seed = 1000;

  async function verdictsAMinute(count: number): Promise<number> {
    const startedMs = performance.now();
    const options = { signal: AbortSignal.timeout(900_000) };
    const outcomes = await Promise.all(
      times(count, () => client.verify({ ...project, mode: 'full', seed: seed++ }, options)),
    );
    if (outcomes.some((one) => one.kind !== 'judged' || !one.verdict.passed)) throw new Error('A verdict did not pass');
    return (count * 60_000) / (performance.now() - startedMs);
  }

  const rates: number[] = [];
  try {
    for (const core of [0, 1]) {
      const env = { ...stack.env, NINEGATE_VERIFIER_CONCURRENCY: '1' };
      const spec = serviceSpec('verifier', `pinned-${core}`, env, await freePort());
      const pinned = { ...spec, file: 'taskset', args: ['--cpu-list', `${core}`, spec.file, ...spec.args] };
      verifiers.push(new Supervised(pinned, stack.env.NINEGATE_HOME!));
      await verifiers[core]!.start();
      await verdictsAMinute(verifiers.length);
      rates.push(await verdictsAMinute(VERDICTS_EACH * verifiers.length));
    }
  } finally {
    await Promise.all([client.onApplicationShutdown(), ...verifiers.map((verifier) => verifier.stop())]);
  }
  const gain = rates[1]! / rates[0]!;
  return [
    { name: 'Verdicts a minute on two cores, against one', value: gain, target: 'at least 1.8', met: gain >= 1.8 },
    noted('Full verdicts a minute on one core', rates[0]!),
  ];
}

/** All that `ninegate up` starts: the launcher, Redis, MySQL, the five services and the browser. */
export async function idleMemory() {
  const home = await mkdtemp(path.join(tmpdir(), 'ninegate-idle-'));
  const options = { cwd: home, env: { ...cleanEnvironment(), NINEGATE_HOME: home } };
  const ninegate = (...args: string[]) => promisify(execFile)(process.execPath, [CLI, ...args], options);
  try {
    const { processes } = JSON.parse((await ninegate('up', '--detach', '--json')).stdout) as {
      processes: { name: string; pid: number }[];
    };
    await delay(15_000);
    const pids = withDescendants(parentOf(processes.find(({ name }) => name === 'gateway')!.pid));
    if (!processes.every(({ pid }) => pids.includes(pid))) throw new Error("A process is not the launcher's");
    const [value, resident] = (['Pss', 'Rss'] as const).map(
      (kind) => sum(pids.map((pid) => memoryBytes(pid, kind))) / 1e9,
    );
    return [
      { name: 'GB of memory in the idle local stack', value: value!, target: 'under 1.5', met: value! < 1.5 },
      noted('The same, with shared pages counted in each process', resident!),
    ];
  } finally {
    await ninegate('down');
    await rm(home, { recursive: true, force: true });
  }
}

export async function run() {
  const measures = await idleMemory();
  const rig = await startRig();
  try {
    measures.push(...(await overhead(rig)), ...(await twoVerifiers(rig)));
    await rig.setGatesAside();
    for (const measure of [lateRounds, fiftyAtOnce, fiveHundredAtOnce]) measures.push(...(await measure(rig)));
    return measures;
  } finally {
    await rig.stop();
  }
}

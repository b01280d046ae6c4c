import { VerifyClient } from '@ninegate/verification';
import { serviceSpec } from '../../../apps/cli/src/launcher/services.js';
import { Supervised } from '../../../apps/cli/src/launcher/supervised.js';
import { freePort } from '../../support/free-port.js';
import { noted, times } from './figures.js';
import { type Rig, withRig } from './rig.js';

const VERDICTS_EACH = 4;

/** Full verdicts of one delivered game. Each verifier, with its browser, is held to one core. */
async function twoVerifiers(rig: Rig) {
  const { stack, queues, blobs, select } = rig;
  await rig.warmUp();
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

export const run = () => withRig(twoVerifiers);

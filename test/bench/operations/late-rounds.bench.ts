import { stat } from 'node:fs/promises';
import path from 'node:path';
import { BLOB_FOLDER } from '@ninegate/workspace';
import { atMost, median, noted, times } from './figures.js';
import { requireDelivered, type Rig, withRig } from './rig.js';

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
async function lateRounds(rig: Rig) {
  const windows = [10, 190];
  const [roundMs, bytesAt] = [new Map<number, number>(), new Map<number, number>()];
  let answeredMs = 0;
  async function onRound(round: number) {
    roundMs.set(round - 1, performance.now() - answeredMs);
    if (windows.some((first) => round === first || round === first + 20)) bytesAt.set(round, await storedBytes(rig));
    answeredMs = performance.now();
  }
  await rig.setGatesAside();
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

export const run = () => withRig(lateRounds);

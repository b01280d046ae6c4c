import { Verdict } from '@ninegate/contracts';
import { atMost, median, noted, sum } from './figures.js';
import { requireDelivered, type Rig, withRig } from './rig.js';
import { USUAL_PACE } from './steady-model.js';

const { rounds, answerMs } = USUAL_PACE;

/** Each round's edit gets a real quick check, and `finish` a full verdict. */
async function overhead(rig: Rig) {
  await rig.warmUp();
  const { ms, result, verdictHashes } = await rig.timedRun();
  requireDelivered(result, rounds);
  const verdicts = await Promise.all(verdictHashes.map((hash) => rig.blobs.getJson(hash, Verdict)));
  const gateMs = (mode?: string) =>
    verdicts.filter((one) => (mode ?? one.mode) === one.mode).map((one) => one.timing.wallMs);
  const floorMs = rig.model.calls * answerMs + sum(gateMs());
  return [
    atMost('A 40-round run, over its model and gate time', ms / floorMs, 1.05),
    noted('Ms that the services add to a round', (ms - floorMs) / rounds),
    noted('Seconds of a quick check', median(gateMs('quick')) / 1000),
  ];
}

export const run = () => withRig(overhead);

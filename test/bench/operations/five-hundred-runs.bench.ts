import { atMost, noted, times } from './figures.js';
import { memoryBytes } from './processes.js';
import { type Rig, withRig } from './rig.js';
import { USUAL_PACE } from './steady-model.js';

const { rounds } = USUAL_PACE;

async function fiveHundredAtOnce(rig: Rig) {
  await rig.setGatesAside();
  const startedMs = performance.now();
  const all = await Promise.all(times(500, () => rig.timedRun()));
  const seconds = (performance.now() - startedMs) / 1000;
  const lost = all.filter(({ result }) => result.status !== 'delivered' || result.rounds !== rounds);
  return [
    atMost('Of 500 runs submitted at once, those not delivered', lost.length, 0),
    noted('Model calls that they repeated', rig.model.calls - 500 * (rounds + 1)),
    noted('Rounds a second with 500 runs', (500 * rounds) / seconds),
    noted("MB of the writer's memory after 500 runs", memoryBytes(rig.stack.pid('writer')!, 'Rss') / 1e6),
  ];
}

export const run = () => withRig(fiveHundredAtOnce);

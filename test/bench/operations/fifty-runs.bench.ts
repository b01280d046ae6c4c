import { atMost, median, noted, times } from './figures.js';
import { cpuSeconds } from './processes.js';
import { requireDelivered, type Rig, withRig } from './rig.js';
import { USUAL_PACE } from './steady-model.js';

const { rounds } = USUAL_PACE;

async function fiftyAtOnce(rig: Rig) {
  await rig.setGatesAside();
  await rig.warmUp();
  const alone = await rig.timedRun();
  const names = rig.stack.names();
  const before = names.map((name) => cpuSeconds(rig.stack.pid(name)!));
  const together = await Promise.all(times(50, () => rig.timedRun()));
  for (const { result } of [alone, ...together]) requireDelivered(result, rounds);
  const msPerRound = (name: string, index: number) =>
    ((cpuSeconds(rig.stack.pid(name)!) - before[index]!) * 1000) / (50 * rounds);
  return [
    atMost('The median of 50 runs at once, against one', median(together.map(({ ms }) => ms)) / alone.ms, 1.5),
    ...names.map((name, index) => noted(`CPU ms a round in ${name}`, msPerRound(name, index))),
  ];
}

export const run = () => withRig(fiftyAtOnce);

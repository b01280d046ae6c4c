import { type DesignPlay, Failure } from './design-play.js';
import type { GateOutcome } from './results.js';

export async function judgePacing(play: DesignPlay): Promise<GateOutcome> {
  const held = play.spec.scenarios.flatMap(({ steps }) => steps).find((step) => 'key' in step && step.holdMs);
  let timed = 0;
  const compare = async () => {
    const result = await play.call('comparePaces', {
      heldKey: held && 'key' in held ? held.key.split('+')[0] : undefined,
    });
    timed = result.timed;
    if (result.faults.length > 0) throw new Failure(...result.faults);
    return timed > 0;
  };
  const findings = await play.findingsOf(async () => {
    if (await play.passesRewound({ seed: play.seed }, compare)) return;
    await play.newGame('play at 30 and 120 Hz', { seed: play.seed });
    await compare();
  });
  return { findings, skipped: timed === 0 ? 'Nothing moved steadily enough to be timed.' : undefined };
}

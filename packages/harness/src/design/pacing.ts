import type { Speed } from '../page/spec/pace.js';
import { type DesignPlay, Failure } from './design-play.js';
import type { GateOutcome } from './results.js';

const [SLOW_HZ, FAST_HZ] = [30, 120];
/** What moves by the frame is four times as fast. Luck can differ between the plays, but hardly by just that. */
const BY_THE_FRAME = { least: 3, most: 5.3 };
const MAX_FAULTS = 3;

async function speedsAt(play: DesignPlay, hz: number): Promise<Speed[]> {
  const held = play.spec.scenarios.flatMap(({ steps }) => steps).find((step) => 'key' in step && step.holdMs);
  await play.open(`play at ${hz} Hz`, { hz });
  await play.call('warmUp');
  await play.enter();
  return (await play.call('measureSpeeds', { heldKey: held && 'key' in held ? held.key : undefined })).speeds;
}

export async function judgePacing(play: DesignPlay): Promise<GateOutcome> {
  let compared = 0;
  const findings = await play.findingsOf(async () => {
    const slow = await speedsAt(play, SLOW_HZ);
    const fast = slow.length > 0 ? await speedsAt(play, FAST_HZ) : [];
    const faults = fast.flatMap(({ subject, perSecond, stack }) => {
      const slower = slow.find((speed) => speed.subject === subject)?.perSecond;
      if (slower === undefined) return [];
      compared++;
      if (perSecond / slower < BY_THE_FRAME.least || perSecond / slower > BY_THE_FRAME.most) return [];
      const rates = `${slower.toPrecision(3)} a second at ${SLOW_HZ} Hz and ${perSecond.toPrecision(3)} at ${FAST_HZ} Hz`;
      const hint = 'It is advanced by a fixed amount each frame. Multiply by the delta that update receives.';
      return { code: 'frame-dependent', message: `${subject} moves by ${rates}.`, hint, stack };
    });
    if (faults.length > 0) throw new Failure(...faults.slice(0, MAX_FAULTS));
  });
  return { findings, skipped: compared === 0 ? 'Nothing moved steadily enough to be timed.' : undefined };
}

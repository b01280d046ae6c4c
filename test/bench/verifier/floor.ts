import type { Step } from '../../../packages/harness/src/page/explorer/step.js';
import type { Size } from '../../../packages/harness/src/page/protocol.js';
import type { Staged } from '../../support/stage-rig.js';

/** Where the page runtime hands control to the game, and where the work stops being the game's update. */
const INTO_GAME = new Set(['runFrame', 'runDueTimer', 'dispatchEvent']);
const NOT_UPDATE = new Set(['render', 'preRender', 'postRender', 'catchUpRenderOrder', 'onObjectAdded', 'hold']);

export interface Floor {
  buildMs: number;
  bootMs: number;
  /** Of the game's own frames, timers and input handlers, for each millisecond of play. */
  updateRate: number;
  steps: Step[];
  viewport: Size;
}

/** Plays once under the profiler, to learn how much of the time is the game's own. */
export async function measureFloor({ stage, tab: { cdp }, buildMs }: Staged): Promise<Floor> {
  const startedMs = performance.now();
  const session = await stage.open({ label: 'floor', seed: 1 });
  const bootMs = performance.now() - startedMs;

  await cdp.send('Profiler.enable');
  await cdp.send('Profiler.start');
  const { steps } = await session.call('explore', {
    seed: 1,
    durationMs: 330_000,
    isFirst: false,
    leavesDeadEnds: false,
  });
  const { profile } = await cdp.send('Profiler.stop');

  const nodes = new Map(profile.nodes.map((node) => [node.id, node]));
  const countUpdates = (id: number, isInGame: boolean): number => {
    const { callFrame, hitCount = 0, children = [] } = nodes.get(id)!;
    if (NOT_UPDATE.has(callFrame.functionName)) return 0;
    const inside = isInGame || INTO_GAME.has(callFrame.functionName);
    return children.reduce((sum, child) => sum + countUpdates(child, inside), inside ? hitCount : 0);
  };
  const share = countUpdates(profile.nodes[0]!.id, false) / profile.samples!.length;
  const { cssLayoutViewport } = await cdp.send('Page.getLayoutMetrics');
  return {
    buildMs,
    bootMs,
    updateRate: (share * (profile.endTime - profile.startTime)) / 1000 / stage.record.gameMs,
    steps: steps.map(({ step }) => step),
    viewport: { width: cssLayoutViewport.clientWidth, height: cssLayoutViewport.clientHeight },
  };
}

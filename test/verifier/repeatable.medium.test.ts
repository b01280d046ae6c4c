import { Harness } from '@ninegate/harness';
import { expect, onTestFinished, test } from 'vitest';
import { loadGame } from '../fixtures/play/games.js';
import { startRig } from '../support/stage-rig.js';

test('equal inputs give one trace and the same pictures, alone or competing for the processor', async () => {
  const harness = await Harness.start();
  onTestFinished(() => harness.close());
  const files = await loadGame('blaster');
  const verify = async (seed) => ({ ...(await harness.verify({ files, mode: 'full', seed })).verdict, timing: null });

  const alone = await verify(1);
  const [again, other] = await Promise.all([verify(1), verify(2)]);
  expect(again).toEqual(alone);
  expect(other.traceHash).not.toBe(alone.traceHash);
});

test('the fast path plays the same game as drawing every frame', async () => {
  const rig = await startRig();
  onTestFinished(() => rig.close());
  const files = await loadGame('layers');
  const play = async ({ stage }) => {
    const session = await stage.open({ label: 'proof', seed: 1 });
    const { steps } = await session.call('explore', {
      seed: 1,
      durationMs: 15_000,
      isFirst: true,
      leavesDeadEnds: false,
    });
    return { steps, picture: (await session.screenshot('end')).hash, trace: stage.record.traceHash };
  };

  const fast = await rig.withGame(files, play);
  expect(new Set(fast.steps.map(({ words }) => words)).size).toBeGreaterThan(10);
  expect(await rig.withGame(files, play, true)).toEqual(fast);
});

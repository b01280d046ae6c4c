import { now } from './clock.js';
import { lacksWebGl } from './contexts.js';
import { advance, advanceFrames, tap } from './driver.js';
import { currentGame, SCENE_STATUS, viewportNeeded } from './engine.js';
import { domControls } from './explorer/controls.js';
import { endPlay, report } from './journal.js';
import { settle } from './loading.js';
import { middleOf, visibleScenes } from './observe.js';
import type { Size } from './protocol.js';
import { sceneStarts } from './watch/scenes.js';

const GIVE_UP_MS = 30_000;
/** Some pages make their game only when a button is pressed. */
const TRY_BUTTONS_AFTER_MS = 3000;
const SETTLING_FRAMES = 30;

export type Boot = { kind: 'booted' } | { kind: 'failed' } | { kind: 'no-webgl' } | { kind: 'resize'; viewport: Size };

function isUp(): boolean {
  const statuses = visibleScenes().map(({ sys }) => sys.settings.status);
  return statuses.some((status) => status >= SCENE_STATUS.running) && !statuses.includes(SCENE_STATUS.loading);
}

function explainFailure(): void {
  const game = currentGame();
  if (!game) return report('no-game', 'The page never made a Phaser.Game.');
  const keys = Object.keys(game.scene.keys);
  const stuck = visibleScenes().map(({ sys }) => sys.settings.key);
  const detail = stuck.length
    ? `Scene "${stuck.join('", "')}" never finished loading.`
    : `Scenes in the game: ${keys.join(', ') || 'none'}. Begun: ${[...sceneStarts.keys()].join(', ') || 'none'}.`;
  report('no-scene', `No scene is running. ${detail}`);
}

export async function boot(): Promise<Boot> {
  await settle();
  let buttonsTried = 0;
  try {
    while (now() < GIVE_UP_MS) {
      if (lacksWebGl()) return { kind: 'no-webgl' };
      const viewport = viewportNeeded();
      if (viewport) return { kind: 'resize', viewport };
      if (isUp()) {
        await advanceFrames(SETTLING_FRAMES);
        if (isUp()) break;
      } else if (!currentGame() && now() > TRY_BUTTONS_AFTER_MS) {
        const buttons = domControls();
        const button = buttons[buttonsTried++ % buttons.length];
        if (button) await tap(middleOf(button.bounds), button.label);
        await advance(1000);
      } else {
        await advanceFrames(now() < 1000 ? 1 : 10);
      }
    }
  } finally {
    if (!isUp() && !viewportNeeded()) explainFailure();
  }

  const game = currentGame();
  if (game && isUp() && !game.renderer)
    report('no-renderer', 'The game runs with Phaser.HEADLESS, which draws nothing.');
  if (!game?.renderer || !isUp()) {
    endPlay('crashed');
    return { kind: 'failed' };
  }

  return { kind: game.device.features.webGL && !lacksWebGl() ? 'booted' : 'no-webgl' };
}

import { advance } from '../driver.js';
import { currentGame } from '../engine.js';
import { logInput } from '../journal.js';

const AWAY_MS = 200;

function showPage(isShown: boolean): void {
  Object.defineProperties(document, {
    hidden: { value: !isShown, configurable: true },
    visibilityState: { value: isShown ? 'visible' : 'hidden', configurable: true },
  });
  dispatchEvent(new FocusEvent(isShown ? 'focus' : 'blur'));
  document.dispatchEvent(new Event('visibilitychange', { bubbles: true }));
}

/** What a browser does to every game sooner or later: the player looks at another tab, and the window is resized. */
export async function interrupt(): Promise<void> {
  logInput('switch to another tab and back');
  showPage(false);
  await advance(AWAY_MS).finally(() => showPage(true));
  await advance(AWAY_MS);
  logInput('resize the window');
  dispatchEvent(new UIEvent('resize'));
  try {
    const game = currentGame();
    if (game?.isRunning && !game.pendingDestroy) game.scale.refresh();
  } catch (error) {
    reportError(error);
  }
  await advance(AWAY_MS);
}

import type { Json } from '@ninegate/contracts';
import { PORTRAIT } from '../page/protocol.js';
import type { DesignPlay } from './design-play.js';

const MAX_VISITS = 16;
const MAX_DEPTH = 2;
const MAX_DOOR_PICTURES = 5;
/** One new text is a toast, not a screen. */
const LEAST_NEW_FEATURES = 2;
const SAME_IN_EVERY_GAME = / (menu|pause|settings)$/;

/** Opens each dialog and tab, and inspects those that show something new. */
async function tourDoors(
  play: DesignPlay,
  first: { features: string[]; doors: string[] },
  suffix: string,
  maxPictures = 0,
): Promise<void> {
  const seen = new Set(first.features);
  const known = new Set(first.doors);
  const paths = first.doors.map((door) => [door]);
  let pictures = 0;
  for (let visits = 0; visits < MAX_VISITS; visits++) {
    const path = paths.shift();
    if (!path) return;
    const { view } = await play.call('visit', path);
    const unseen = new Set(view?.features.filter((feature) => !seen.has(feature)));
    if (!view || unseen.size < LEAST_NEW_FEATURES) continue;
    for (const feature of unseen) seen.add(feature);

    const label = `after ${path.at(-1)}`;
    await play.inspectLayout(label + suffix);
    if (!SAME_IN_EVERY_GAME.test(label) && pictures++ < maxPictures) await play.page.screenshot(label);
    const inner = view.doors.filter((door) => !known.has(door));
    for (const door of inner) known.add(door);
    if (path.length < MAX_DEPTH) paths.unshift(...inner.map((door) => path.concat(door)));
  }
}

/**
 * Looks at the game in a state that play reached, where numbers are long and lists are full.
 */
export async function tour(
  play: DesignPlay,
  state: Json,
  seed: number,
): Promise<{ cover?: string; mayFitPhone: boolean }> {
  let cover: string | undefined;
  let mayFitPhone = false;
  const lookAround = async () => {
    const view = await play.call('showState', state);
    mayFitPhone = view.fillsWindow && view.isLandscape;
    await play.inspectLayout('late in play');
    const takesPictures = !cover;
    cover ??= (await play.page.screenshot('late-play')).hash;
    await tourDoors(play, view, '', takesPictures ? MAX_DOOR_PICTURES : 0);
    return true;
  };
  if (!(await play.passesRewound({ seed }, lookAround))) {
    await play.findingsOf(() => play.newGame('a tour of a game saved late in play', { seed }).then(lookAround));
  }
  return { cover, mayFitPhone };
}

/** The same in a portrait window, for a game that follows its window. */
export async function tourPhone(play: DesignPlay, state: Json): Promise<void> {
  await play.findingsOf(async () => {
    await play.open('a tour of a game saved late in play, at phone size', { viewport: PORTRAIT });
    await play.enter();
    const view = await play.call('showState', state);
    if (!view.fillsWindow) return;
    await play.inspectLayout('late in play, on a phone');
    await play.page.screenshot('phone');
    await tourDoors(play, view, ', on a phone');
  });
}

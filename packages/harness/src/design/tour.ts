import type { Json } from '@ninegate/contracts';
import type { Features } from '../page/spec/tour.js';
import type { DesignPlay } from './design-play.js';

const MAX_VISITS = 16;
const MAX_DEPTH = 2;
const MAX_DOOR_PICTURES = 5;
/** One new text is a toast, not a screen. */
const LEAST_NEW_FEATURES = 2;
const SAME_IN_EVERY_GAME = / (menu|pause|settings)$/;

const namesOf = ({ words, controls }: Features) => [...words, ...controls];

/** Opens each dialog and tab, and inspects those that show something new. */
async function tourDoors(
  play: DesignPlay,
  first: { features: Features; doors: string[] },
  suffix: string,
  maxPictures = 0,
): Promise<void> {
  const seen = new Set(namesOf(first.features));
  const known = new Set(first.doors);
  const paths = first.doors.map((door) => [door]);
  let pictures = 0;
  for (let visits = 0; visits < MAX_VISITS; visits++) {
    const path = paths.shift();
    if (!path) return;
    const { view } = await play.call('visit', path);
    const unseen = new Set(view && namesOf(view.features).filter((feature) => !seen.has(feature)));
    if (!view || unseen.size < LEAST_NEW_FEATURES) continue;
    for (const feature of unseen) seen.add(feature);

    const label = `after ${path.at(-1)}`;
    await play.inspectLayout(label + suffix);
    if (!SAME_IN_EVERY_GAME.test(label) && pictures++ < maxPictures) await play.photograph(label);
    const inner = view.doors.filter((door) => !known.has(door));
    for (const door of inner) known.add(door);
    if (path.length < MAX_DEPTH) paths.unshift(...inner.map((door) => path.concat(door)));
  }
}

interface Toured {
  cover?: string;
  view?: { fillsWindow: boolean; isLandscape: boolean };
}

/** Looks at the game in a state that play reached, where numbers are long and lists are full. */
export async function tour(play: DesignPlay, state: Json, seed: number): Promise<Toured> {
  const toured: Toured = {};
  const lookAround = async () => {
    const view = (toured.view = await play.call('showState', state));
    await play.inspectLayout('late in play');
    const takesPictures = !toured.cover;
    toured.cover ??= await play.photograph('late-play');
    await tourDoors(play, view, '', takesPictures ? MAX_DOOR_PICTURES : 0);
    return true;
  };
  if (!(await play.passesRewound({ seed }, lookAround))) {
    await play.findingsOf(() => play.newGame('a tour of a game saved late in play', { seed }).then(lookAround));
  }
  return toured;
}

/** The same by touch in a portrait window. Dialogs are opened again only if the first tour had another shape. */
export async function tourPhone(play: DesignPlay, state: Json, opensDoors: boolean): Promise<void> {
  await play.findingsOf(async () => {
    await play.open('a tour of a game saved late in play, at phone size', { isPhone: true });
    await play.enter();
    const view = await play.call('showState', state);
    if (!view.fillsWindow) return;
    await play.inspectLayout('late in play, on a phone');
    if (opensDoors || play.album.lacks(await play.call('look'))) await play.page.screenshot('phone');
    if (opensDoors) await tourDoors(play, view, ', on a phone');
  });
}

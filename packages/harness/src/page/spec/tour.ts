import type { Json } from '@ninegate/contracts';
import { advance } from '../driver.js';
import { canvasRect, visibleTexts } from '../observe.js';
import { namedControls, probeControls } from './controls.js';
import { Player } from './player.js';
import { copy, findProbe } from './state.js';

/** Long enough for a dialog to come to rest and a counter to reach its value. */
const SETTLE_MS = 700;
const MAX_OPEN_DIALOGS = 3;
const NOT_A_DOOR = /\d|restart|reset|new.?game|again|retry|home|quit|exit|language|mute|music|close|resume|confirm/i;

const player = new Player(() => 0);

/** What tells one screen from another: its words and controls, whatever their numbers. */
export interface Features {
  words: string[];
  controls: string[];
}

const kindsOf = (names: string[]) => [...new Set(names.map((name) => name.replaceAll(/\d+/g, '')))];

export const features = (): Features => ({
  words: kindsOf(visibleTexts().flatMap(({ text }) => (/\p{L}/u.test(text) ? text : []))),
  controls: kindsOf(namedControls().map(({ name }) => name)),
});

export async function settleAndLook(): Promise<Features> {
  await advance(SETTLE_MS / 2);
  return features();
}

/** The controls that may open a dialog or a tab: those that finish no action. */
function doors(): string[] {
  const finishing = (findProbe()?.actions?.() ?? []).flatMap(({ via }) => Object.values(via?.at(-1) ?? {}));
  return probeControls().flatMap(({ name, enabled }) =>
    enabled && !NOT_A_DOOR.test(name) && !finishing.includes(name) ? name : [],
  );
}

function view() {
  const { width, height } = canvasRect();
  const fillsWindow = Math.abs(width - innerWidth) < 2 && Math.abs(height - innerHeight) < 2;
  return { features: features(), doors: doors(), fillsWindow, isLandscape: width > height };
}

export async function showState(state: Json) {
  findProbe()?.load(copy(state));
  await advance(SETTLE_MS);
  return view();
}

/** Goes from the play screen through these controls. Nothing, if one of them cannot be reached. */
export async function visit(path: string[]) {
  const isOnShow = (name: string | undefined) => probeControls().some((control) => control.name === name);
  for (let closed = 0; closed < MAX_OPEN_DIALOGS && !path.some(isOnShow); closed++) {
    if (await player.dismiss()) await advance(SETTLE_MS / 2);
  }
  const from = path.findLastIndex(isOnShow);
  for (const name of from < 0 ? [] : path.slice(from)) {
    if (!(await player.tap(name))) return {};
    await advance(SETTLE_MS / 2);
  }
  return from < 0 ? {} : { view: view() };
}

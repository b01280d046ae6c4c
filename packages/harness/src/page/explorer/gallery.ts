import { now } from '../clock.js';
import { report } from '../journal.js';
import { type AnyObject, boundsOf, canvasRect, childrenOf, intersection, visibleScenes } from '../observe.js';
import type { Picture } from '../picture.js';
import type { Size } from '../protocol.js';
import { domControls } from './controls.js';
import type { View } from './moves.js';
import type { Mood, Screen } from './screen.js';

/** Fades and slides are over by then. */
const SETTLED_MS = 900;
const RETRY_MS = 2000;
/** A screen may be dark for this long on its way to another. */
const TRANSITION_MS = 3000;
/** A screen is blank when this many pictures of it in a row are. */
const BLANK_PICTURES = 4;
const EMPTY_WAIT_MS = 5200;
const MAX_SCREENS = 8;
const MAX_KEPT_OF_A_SCREEN = 2;

const MOOD_NAMES: Partial<Record<Mood, string>> = { title: 'title', ended: 'ending', paused: 'paused' };

interface Sighting {
  blanks: number;
  lastMs: number;
  /** The last picture showed something, and whether `looksEmpty` held at the time. */
  seen?: { lookedEmpty: boolean };
  isReported?: boolean;
  kept?: number;
}

type Fillable = AnyObject & { fillAlpha?: number; isFilled?: boolean; commandBuffer?: number[] };

/** The engine's codes for these Graphics commands. */
const [FILL_RECT, FILL_STYLE] = [3, 7];

function endsWithCurtain(commands: number[], view: Size): boolean {
  const [style, , alpha, shape, , , width = 0, height = 0] = commands.slice(-8);
  return style === FILL_STYLE && alpha === 1 && shape === FILL_RECT && width >= view.width && height >= view.height;
}

/** A guess from the scene graph, at a thousandth of the cost of a picture, that one should be taken. */
function looksEmpty({ shown }: View): boolean {
  const canvas = canvasRect();
  const faded = new Set(
    visibleScenes().filter(({ sys }) => {
      const fade = sys.cameras.main?.fadeEffect;
      return fade?.isComplete && fade.direction;
    }),
  );
  const top = shown.findLast(({ object }) => {
    if (object.type === 'Zone' || childrenOf(object) || object.text === '') return false;
    const bounds = boundsOf(object, canvas);
    return !bounds || intersection(bounds, canvas);
  });
  if (!top || faded.has(top.scene)) return true;
  const { alpha, fillAlpha, isFilled, commandBuffer, type } = top.object as Fillable;
  if (alpha !== 1) return false;
  if (commandBuffer) return endsWithCurtain(commandBuffer, top.camera);
  const cover = (type === 'Image' || (isFilled && fillAlpha === 1)) && boundsOf(top.object, canvas);
  return !!cover && cover.width >= canvas.width - 1 && cover.height >= canvas.height - 1;
}

/** Decides when a picture is worth its cost, keeps one of each screen, and notices those that show nothing. */
export class Gallery {
  private readonly sightings = new Map<string, Sighting>();
  private readonly labels = new Map<string, number>();
  private emptySinceMs: number | undefined;
  private best: { hash: string; score: number } | undefined;

  constructor(private readonly keepsScreens: boolean) {}

  get cover(): string | undefined {
    return this.best?.hash;
  }

  wants(screen: Screen, view: View, onScreenMs: number, isRipe: boolean): boolean {
    this.emptySinceMs = looksEmpty(view) ? (this.emptySinceMs ?? now()) : undefined;
    const sighting = this.sightings.get(screen.id);
    if (onScreenMs < SETTLED_MS || sighting?.isReported || now() - (sighting?.lastMs ?? -Infinity) < RETRY_MS)
      return false;
    if (sighting && !sighting.seen) return true;
    if (now() - (this.emptySinceMs ?? now()) > RETRY_MS && !sighting?.seen?.lookedEmpty) return true;
    return !sighting && isRipe && this.hasRoomFor(screen);
  }

  /** A menu is soon left, so it is given the time to settle and be seen. */
  isWaitingFor(screen: Screen, { shown }: View, onScreenMs: number): boolean {
    // Some games open on an empty scene that waits for a click, to unlock their sound.
    if (shown.length === 0 && onScreenMs > EMPTY_WAIT_MS) return false;
    const sighting = this.sightings.get(screen.id);
    return sighting ? !sighting.seen && !sighting.isReported : onScreenMs <= SETTLED_MS && this.hasRoomFor(screen);
  }

  /** A pause only adds a notice to a screen that has been seen. */
  private hasRoomFor = ({ mood, isHalted }: Screen) =>
    this.keepsScreens && this.sightings.size < MAX_SCREENS && mood !== 'paused' && (!isHalted || mood === 'ended');

  async add(picture: Picture, screen: Screen, view: View, onScreenMs: number): Promise<void> {
    const sighting = this.sightings.get(screen.id) ?? { blanks: 0, lastMs: 0 };
    this.sightings.set(screen.id, sighting);
    sighting.lastMs = now();
    // A game may keep its whole interface in the page, beside a canvas that it has put nothing on.
    if (!picture.isBlank || (view.shown.length === 0 && domControls().length > 0)) {
      sighting.blanks = 0;
      sighting.seen = { lookedEmpty: looksEmpty(view) };
      sighting.kept = (sighting.kept ?? 0) + 1;
      if (sighting.kept > MAX_KEPT_OF_A_SCREEN) return;
      const hash = await picture.keep(this.labelFor(screen));
      const score = picture.richness + (screen.isMenu ? 0 : 100_000);
      if (score > (this.best?.score ?? -1)) this.best = { hash, score };
      return;
    }
    sighting.seen = undefined;
    if (++sighting.blanks < (onScreenMs > TRANSITION_MS ? BLANK_PICTURES : BLANK_PICTURES * 3)) return;
    sighting.isReported = true;
    report('blank-screen', `The screen "${screen.id}" is one flat colour. ${explainBlank(view)}`, {
      screenshot: await picture.keep(this.labelFor(screen, 'blank')),
      subject: screen.scenes[0],
    });
  }

  /** A name that a reader could guess: `title`, `play`, `ending`, or a menu's own scene, numbered if it repeats. */
  private labelFor(
    { mood, isMenu, scenes }: Screen,
    name = MOOD_NAMES[mood] ?? (isMenu ? scenes.at(-1) : 'play'),
  ): string {
    const base = name?.toLowerCase() ?? 'screen';
    const count = (this.labels.get(base) ?? 0) + 1;
    this.labels.set(base, count);
    return count === 1 ? base : `${base}-${count}`;
  }

  isBlank = (screen: Screen) => (this.sightings.get(screen.id)?.blanks ?? 0) > 0;
  hasReported = (screen: Screen) => !!this.sightings.get(screen.id)?.isReported;
}

function explainBlank({ shown }: View): string {
  const cameras = visibleScenes().flatMap(({ sys }) => sys.cameras.cameras);
  if (cameras.length === 0) return 'No scene is running.';
  if (cameras.some(({ fadeEffect }) => fadeEffect.isComplete && fadeEffect.direction)) {
    return 'A camera has faded out and never fades in.';
  }
  if (cameras.every(({ visible, alpha }) => !visible || alpha === 0)) return 'Its camera is hidden.';
  if (shown.length === 0) return 'The scene has no visible object.';
  return `Its ${shown.length} visible objects are off camera, covered, or the colour of the background.`;
}

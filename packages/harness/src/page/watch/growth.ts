import type Phaser from 'phaser';
import { now } from '../clock.js';
import { SCENE_STATUS } from '../engine.js';
import { endPlay, report } from '../journal.js';
import { type AnyObject, childrenOf, describeObject, runningScenes } from '../observe.js';
import { originOf, sceneStarts } from './scenes.js';
import { rise, risesSteadily, type Sample, spanMs } from './trend.js';

const SAMPLE_EVERY_MS = 1000;

/** How far a count must rise to be a fault: at once, within a round that ended by itself, and over a long wait. */
const RUNAWAY = 6000;
const WITHIN_ROUND = 500;
const OVER_LONG_WAIT = 120;
export const LONG_WAIT_MS = 180_000;
/** A rise that makes it worth waiting for longer. */
const SUSPICIOUS = 20;

/** Objects that are of no use to anyone need less proof. */
const ESCAPED = { count: 20, screens: 2, samples: 8 };
const UNSEEN_RISE = 200;

interface Series {
  what: string;
  /** Things that are smaller than an object count for less. */
  weight: number;
  /** Since the scene began, and since the last input. */
  all: Sample[];
  idle: Sample[];
  /** No player builds these, so input does not excuse their growth. */
  isWaste: boolean;
  example?: () => object | undefined;
}

interface Visit {
  start: number | undefined;
  series: Map<string, Series>;
}

const visits = new Map<Phaser.Scene, Visit>();
const flights = new WeakMap<object, { x: number; y: number; distance: number; samples: number }>();
let lastSampleMs = 0;

/** Whether it has been flying away for some seconds, far outside all that the camera can show. */
function hasEscaped(object: AnyObject, camera: Phaser.Cameras.Scene2D.Camera): boolean {
  const { x = 0, y = 0 } = object;
  const view = camera.useBounds ? camera.getBounds() : camera.worldView;
  const distance = Math.max(view.x - x, x - view.right, view.y - y, y - view.bottom);
  if (!(distance > 0) || object.parentContainer) return false;
  const last = flights.get(object);
  const isLeaving = last && distance > last.distance && (x !== last.x || y !== last.y);
  const samples = isLeaving ? last.samples + 1 : 0;
  flights.set(object, { x, y, distance, samples });
  return (
    samples >= ESCAPED.samples && distance > ESCAPED.screens * Math.min(camera.worldView.width, camera.worldView.height)
  );
}

function census(scene: Phaser.Scene) {
  const [objects, unseen, escaped]: [AnyObject[], AnyObject[], AnyObject[]] = [[], [], []];
  let [commands, particles] = [0, 0];
  let busiest: (AnyObject & { commandBuffer?: unknown[] }) | undefined;
  const visit = (list: (AnyObject & { commandBuffer?: unknown[]; alive?: unknown[] })[]) => {
    for (const object of list) {
      objects.push(object);
      if (object.visible === false || object.alpha === 0 || object.scaleX === 0) unseen.push(object);
      else if (hasEscaped(object, scene.sys.cameras.main)) escaped.push(object);
      commands += object.commandBuffer?.length ?? 0;
      particles += object.alive?.length ?? 0;
      if ((object.commandBuffer?.length ?? 0) > (busiest?.commandBuffer?.length ?? 0)) busiest = object;
      visit(childrenOf(object) ?? []);
    }
  };
  visit(scene.sys.displayList.list as AnyObject[]);
  return { objects, unseen, escaped, commands, particles, busiest };
}

/** The kind of object that there are most of, and one of them whose origin is known. */
function commonest(objects: AnyObject[]): AnyObject | undefined {
  const counts = new Map<string, number>();
  const kindOf = (object: AnyObject) =>
    object.text === undefined ? `${object.type} ${object.texture?.key}` : object.type;
  for (const object of objects) counts.set(kindOf(object), (counts.get(kindOf(object)) ?? 0) + 1);
  const [kind] = [...counts].reduce((best, entry) => (entry[1] > best[1] ? entry : best), ['', 0]);
  const same = objects.filter((object) => kindOf(object) === kind);
  return same.findLast(originOf) ?? same.at(-1);
}

/** A trail draws something new each frame. A Graphics that was not cleared draws the same thing again. */
function repeatsItself(commands: unknown[] = []): boolean {
  const tail = commands.slice(-24);
  for (let start = commands.length - 25; start >= Math.max(0, commands.length - 2000); start--) {
    if (tail.every((command, index) => command === commands[start + index])) return true;
  }
  return false;
}

const listenersOn = (emitter?: Phaser.Events.EventEmitter | null) =>
  emitter?.eventNames().reduce((sum, event) => sum + emitter.listenerCount(event), 0) ?? 0;

function sampleScene(scene: Phaser.Scene, { series }: Visit, isIdle: boolean): void {
  const { objects, unseen, escaped, commands, particles, busiest } = census(scene);
  const { sys, tweens, time, physics } = scene as Partial<Phaser.Scene> & Pick<Phaser.Scene, 'sys'>;
  const add = (what: string, count: number, options: Partial<Series> = {}) => {
    const entry = series.get(what) ?? { what, weight: 1, all: [], idle: [], isWaste: false };
    series.set(what, Object.assign(entry, options));
    entry.all.push({ atMs: now(), count });
    if (isIdle) entry.idle.push({ atMs: now(), count });
  };
  // What each object brings with it is not counted twice.
  const beyondObjects = (count: number) => Math.max(0, count - objects.length * 2);
  const listeners = [sys.events, sys.game.events, sys.input, sys.input?.keyboard, sys.game.registry.events];

  add('game objects', objects.length, { example: () => commonest(objects) });
  add('invisible game objects', unseen.length, { isWaste: true, example: () => commonest(unseen) });
  add('tweens', beyondObjects(tweens?.tweens?.length ?? 0), { isWaste: true });
  add('timers', beyondObjects((Reflect.get(time ?? {}, '_active') as unknown[] | undefined)?.length ?? 0), {
    isWaste: true,
  });
  add('colliders', beyondObjects(physics?.world?.colliders?.length ?? 0));
  add('event listeners', beyondObjects(listeners.reduce((sum, emitter) => sum + listenersOn(emitter), 0)), {
    isWaste: true,
  });
  add('Graphics drawing commands', commands, {
    weight: repeatsItself(busiest?.commandBuffer) ? 0.2 : 0.02,
    example: () => busiest,
  });
  add('live particles', particles, { weight: 0.2 });
  add('sounds', (Reflect.get(sys.game.sound ?? {}, 'sounds') as unknown[] | undefined)?.length ?? 0);
  add('textures', beyondObjects(Object.keys(sys.game.textures.list).length));
  add('DOM elements', document.getElementsByTagName('*').length);

  const total = series.get('game objects')?.all ?? [];
  if (escaped.length >= ESCAPED.count && rise(total) >= ESCAPED.count) {
    reportGrowth(
      scene,
      `${escaped.length} objects have flown far off screen and are never destroyed`,
      commonest(escaped),
    );
  }
}

const reported = new Set<string>();

function reportGrowth(scene: Phaser.Scene, what: string, example?: object): void {
  const { key } = scene.sys.settings;
  if (reported.has(key)) return;
  reported.add(key);
  const which = example ? ` Most are like the ${describeObject(example as AnyObject)}.` : '';
  report('unbounded-growth', `In scene "${key}", ${what}.${which}`, { stack: example && originOf(example) });
}

function judge(scene: Phaser.Scene, series: Series, samples: Sample[], least: number): boolean {
  if (rise(samples) * series.weight < least || !risesSteadily(samples)) return false;
  const [from, to] = [samples[0]?.count, samples.at(-1)?.count];
  const how = samples === series.idle ? ' with no input' : '';
  const what = `${series.what} grew from ${from} to ${to} in ${Math.round(spanMs(samples) / 1000)} s${how}, without levelling off`;
  reportGrowth(scene, what, series.example?.());
  return true;
}

function endIdle(scene: Phaser.Scene, { series }: Visit): void {
  for (const entry of series.values()) {
    judge(scene, entry, entry.idle, spanMs(entry.idle) >= LONG_WAIT_MS - 5000 ? OVER_LONG_WAIT : WITHIN_ROUND);
    entry.idle = [];
  }
}

function endVisit(scene: Phaser.Scene, visit: Visit): void {
  endIdle(scene, visit);
  for (const entry of visit.series.values()) if (entry.isWaste) judge(scene, entry, entry.all, UNSEEN_RISE);
  visits.delete(scene);
}

/** Takes a sample if one is due. `isIdle` says that there has been no input since the last. */
export function watchGrowth(isIdle: boolean): void {
  if (!isIdle) for (const [scene, visit] of visits) endIdle(scene, visit);
  if (now() - lastSampleMs < SAMPLE_EVERY_MS) return;
  lastSampleMs = now();
  const startOf = (scene: Phaser.Scene) => sceneStarts.get(scene.sys.settings.key);
  for (const [scene, visit] of visits)
    if (visit.start !== startOf(scene) || scene.sys.settings.status > SCENE_STATUS.sleeping) endVisit(scene, visit);
  for (const scene of runningScenes()) {
    const visit = visits.get(scene) ?? { start: startOf(scene), series: new Map() };
    visits.set(scene, visit);
    sampleScene(scene, visit, isIdle);
    // Playing on would only get slower.
    if ([...visit.series.values()].some((entry) => judge(scene, entry, entry.all, RUNAWAY))) endPlay('left');
  }
}

/** Whether something is rising by itself, so that a longer wait should tell a leak from a pool that is filling. */
export const isGrowing = () =>
  [...visits].some(
    ([scene, { series }]) =>
      scene.sys.settings.status === SCENE_STATUS.running &&
      !reported.has(scene.sys.settings.key) &&
      [...series.values()].some(({ idle, weight }) => rise(idle) * weight >= SUSPICIOUS && risesSteadily(idle)),
  );

export function finishGrowthWatch(): void {
  for (const [scene, visit] of visits) endVisit(scene, visit);
}

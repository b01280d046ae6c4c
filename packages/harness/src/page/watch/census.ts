import type Phaser from 'phaser';
import { type AnyObject, childrenOf } from '../observe.js';
import { originOf } from './scenes.js';

export interface Count {
  what: string;
  count: number;
  /** Things that are smaller than an object count for less. */
  weight?: number;
  /** No player builds these, so input does not excuse their growth. */
  isWaste?: boolean;
  /** Each object may bring a few of these, which are not a second kind of growth. */
  comesWithObjects?: boolean;
  example?: () => AnyObject | undefined;
}

export interface Census {
  objects: number;
  counts: Count[];
  /** Objects that have been flying away for some seconds, far outside all that the camera can show. */
  escaped: AnyObject[];
}

type Counted = AnyObject & { commandBuffer?: unknown[]; alive?: unknown[] };

const ESCAPE = { screens: 1, samples: 6 };
const flights = new WeakMap<object, { x: number; y: number; distance: number; samples: number }>();

function hasEscaped(object: AnyObject, camera: Phaser.Cameras.Scene2D.Camera): boolean {
  const { x = 0, y = 0 } = object;
  const view = camera.useBounds ? camera.getBounds() : camera.worldView;
  const distance = Math.max(view.x - x, x - view.right, view.y - y, y - view.bottom);
  if (!(distance > 0)) return false;
  const last = flights.get(object);
  const isLeaving = last && distance > last.distance && (x !== last.x || y !== last.y);
  const samples = isLeaving ? last.samples + 1 : 0;
  flights.set(object, { x, y, distance, samples });
  return samples >= ESCAPE.samples && distance > ESCAPE.screens * camera.worldView.width;
}

/** One of the kind of object that there are most of, if possible one whose origin is known. */
export function commonest(objects: AnyObject[]): AnyObject | undefined {
  const kinds = new Map<string, AnyObject[]>();
  for (const object of objects) {
    const kind = object.text === undefined ? `${object.type} ${object.texture?.key}` : object.type;
    if (!kinds.get(kind)?.push(object)) kinds.set(kind, [object]);
  }
  const [most = []] = [...kinds.values()].sort((a, b) => b.length - a.length);
  return most.findLast(originOf) ?? most.at(-1);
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

const lengthOf = (owner: object | null | undefined, list: string) =>
  (Reflect.get(owner ?? {}, list) as unknown[] | undefined)?.length ?? 0;

export function takeCensus(scene: Phaser.Scene): Census {
  const { sys, tweens, time, physics } = scene as Partial<Phaser.Scene> & Pick<Phaser.Scene, 'sys'>;
  const [objects, unseen, escaped, outside]: [Counted[], Counted[], Counted[], Counted[]] = [[], [], [], []];
  const camera = sys.cameras.main;
  // Where the camera moves, what is off screen is the rest of the world.
  const isFixed = camera?.scrollX === 0 && camera.scrollY === 0;
  let [commands, particles] = [0, 0];
  let busiest: Counted | undefined;
  const visit = (list: Counted[]) => {
    for (const object of list) {
      objects.push(object);
      if (object.visible === false || object.alpha === 0 || object.scaleX === 0) unseen.push(object);
      else if (camera && !object.parentContainer) {
        if (hasEscaped(object, camera)) escaped.push(object);
        if (isFixed && !camera.worldView.contains(object.x ?? 0, object.y ?? 0)) outside.push(object);
      }
      commands += object.commandBuffer?.length ?? 0;
      particles += object.alive?.length ?? 0;
      if ((object.commandBuffer?.length ?? 0) > (busiest?.commandBuffer?.length ?? 0)) busiest = object;
      const children = childrenOf(object);
      if (children) visit(children);
    }
  };
  visit(sys.displayList.list as Counted[]);

  const emitters = [sys.events, sys.game.events, sys.input, sys.input?.keyboard, sys.game.registry.events];
  const listeners = emitters.reduce((sum, emitter) => sum + listenersOn(emitter), 0);
  // The engine keeps a timer that the game has destroyed, which is not the game's fault.
  const timers = (Reflect.get(time ?? {}, '_active') ?? []) as { callback?: unknown }[];
  const baggage = { isWaste: true, comesWithObjects: true };
  const counts: Count[] = [
    { what: 'game objects', count: objects.length, example: () => commonest(objects) },
    { what: 'invisible game objects', count: unseen.length, isWaste: true, example: () => commonest(unseen) },
    { what: 'objects off screen', count: outside.length, isWaste: true, example: () => commonest(outside) },
    { what: 'tweens', count: lengthOf(tweens, 'tweens'), ...baggage },
    { what: 'timers', count: timers.filter(({ callback }) => callback).length, ...baggage },
    { what: 'event listeners', count: listeners, ...baggage },
    { what: 'colliders', count: physics?.world?.colliders?.length ?? 0, comesWithObjects: true },
    { what: 'textures', count: Object.keys(sys.game.textures.list).length, comesWithObjects: true },
    {
      what: 'Graphics drawing commands',
      count: commands,
      weight: repeatsItself(busiest?.commandBuffer) ? 0.2 : 0.02,
      example: () => busiest,
    },
    { what: 'live particles', count: particles, weight: 0.2 },
    { what: 'sounds', count: lengthOf(sys.game.sound, 'sounds') },
    { what: 'DOM elements', count: document.getElementsByTagName('*').length },
  ];
  return { objects: objects.length, counts, escaped };
}

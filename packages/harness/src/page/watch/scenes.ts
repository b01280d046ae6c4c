import type Phaser from 'phaser';
import { isOutside } from '../confine.js';
import { controlScene, noticeSelfPainting } from '../drawing.js';
import { onGame } from '../engine.js';
import { report, stackHere } from '../journal.js';
import type { AnyObject } from '../observe.js';
import { after, patchClassOf, wrap } from '../patch.js';
import { hold, whileStarting } from './leaks.js';

/** How many times each scene has begun. */
export const sceneStarts = new Map<string, number>();

/** Stacks cost more than most objects do, so past this many of a type in a round only some objects get one. */
const OBJECTS_WITH_ORIGINS = 40;
const origins = new WeakMap<object, Error>();
const objectsAdded = new Map<string, number>();

/** The stack at which an object was added to its scene. */
export const originOf = (object: object) => origins.get(object)?.stack;

function onObjectAdded(object: AnyObject): void {
  if (origins.has(object)) return;
  noticeSelfPainting(object);
  const added = (objectsAdded.get(object.type) ?? 0) + 1;
  objectsAdded.set(object.type, added);
  if (added <= OBJECTS_WITH_ORIGINS || added % 7 === 0) origins.set(object, new Error());
}

/** Where the latest timer or tween was made, once a scene has this many. */
const CROWD = 60;
export const crowdOrigins = new Map<'timers' | 'tweens', Error>();

function watchCrowds({ time, tweens }: Partial<Phaser.Scene>): void {
  if (time) {
    patchClassOf(time as Phaser.Time.Clock & { _active: unknown[] }, (prototype) =>
      after(prototype, 'addEvent', ({ _active }) => _active.length > CROWD && crowdOrigins.set('timers', new Error())),
    );
  }
  if (tweens) {
    patchClassOf(tweens, (prototype) =>
      after(prototype, 'add', (self) => self.tweens?.length > CROWD && crowdOrigins.set('tweens', new Error())),
    );
  }
}

const OPTIONAL_FILES = /^(script|css|font|rexWebFont|webfont)$/i;
const requestedAt = new WeakMap<object, Error>();

function watchLoader(loader: Phaser.Loader.LoaderPlugin): void {
  after(loader, 'addFile', (_self, [files]) => {
    for (const file of [files].flat()) requestedAt.set(file, new Error());
  });
  wrap(
    loader,
    'nextFile',
    (original) =>
      function (file, succeeded, ...rest) {
        if (!succeeded) reportFailure(file);
        return original.call(this, file, succeeded, ...rest);
      },
  );
}

function reportFailure(file: Phaser.Loader.File): void {
  const { type, key, src } = file;
  const details = { stack: requestedAt.get(file)?.stack, subject: src };
  if (!isOutside(src)) report('asset-failed', `The ${type} "${key}" could not be loaded from ${src}.`, details);
  else if (!OPTIONAL_FILES.test(type)) report('outside-asset', `The ${type} "${key}" comes from ${src}.`, details);
}

const watched = new WeakSet<Phaser.Scene>();

function watchScene(scene: Phaser.Scene): void {
  if (watched.has(scene)) return;
  watched.add(scene);
  const { events, load } = scene.sys;
  controlScene(scene);
  watchCrowds(scene);
  if (load) patchClassOf(load, watchLoader);
  events.on('addedtoscene', onObjectAdded);
}

/** The scene manager's own steps, which its public types leave out. */
interface SceneSteps {
  bootScene(scene: Phaser.Scene): void;
  create(scene: Phaser.Scene): void;
}

export function installSceneWatch(): void {
  onGame((game) => {
    const manager = game.scene as unknown as SceneSteps;
    wrap(manager, 'bootScene', (original) => (scene) => {
      const { key } = scene.sys.settings;
      watchScene(scene);
      objectsAdded.clear();
      sceneStarts.set(key, (sceneStarts.get(key) ?? 0) + 1);
      whileStarting(key, sceneStarts.get(key), () => original.call(manager, scene));
    });
    wrap(manager, 'create', (original) => (scene) => {
      const { key } = scene.sys.settings;
      whileStarting(key, sceneStarts.get(key), () => original.call(manager, scene));
    });
    after(game.scene, 'add', (_self, [key]) => hold(game.scene, 'added scenes', () => key in game.scene.keys));
    after(game.anims, 'create', (_self, [{ key, frames }], animation) => {
      if (animation && frames && animation.frames.length === 0) {
        report('empty-animation', `The animation "${key}" has no frames.`, { stack: stackHere() });
      }
    });
  });
}

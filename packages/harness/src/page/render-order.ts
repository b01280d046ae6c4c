import type Phaser from 'phaser';

type GameObject = Phaser.GameObjects.GameObject;

/** These join a camera's render list whenever they are visible. An empty text or a Graphics, for one, may not. */
const ALWAYS_LISTED = new Set(['Zone', 'Container', 'Image', 'Sprite', 'Rectangle', 'Arc']);

/** Its index at each level of the scene's tree. Nothing, if rendering might do more than walk that tree. */
function pathTo(object: GameObject, scene: Phaser.Scene): number[] | undefined {
  if (!ALWAYS_LISTED.has(object.type) || object.filterCamera) return undefined;
  const { parentContainer: parent } = object;
  const index = (parent ?? scene.sys.displayList).list.indexOf(object);
  const above = parent ? pathTo(parent, scene) : [];
  return above && index >= 0 ? [...above, index] : undefined;
}

function comparePaths(a: number[], b: number[]): number {
  const level = a.findIndex((index, at) => index !== b[at]);
  return level < 0 ? a.length - b.length : (a[level] ?? 0) - (b[level] ?? -1);
}

/** The order in which these would be rendered, where that can be told without rendering. */
export function inRenderOrder(objects: GameObject[], scene: Phaser.Scene): GameObject[] | undefined {
  const placed = objects.flatMap((object) => {
    const path = pathTo(object, scene);
    return path ? { object, path } : [];
  });
  if (placed.length < objects.length) return undefined;
  return placed.sort((a, b) => comparePaths(a.path, b.path)).map(({ object }) => object);
}

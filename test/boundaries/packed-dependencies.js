/** The console is bundled when it is built, so nothing that it depends on is needed at run time. */
const BUNDLED = ['apps/console'];

/**
 * npm does not install the dependencies of workspaces that arrive inside a tarball. So the root, which is what gets
 * packed, has to name them all, at their locked versions, with a link to each of our own packages.
 */
export function packedDependencies(manifests, { packages: locked }) {
  const roomOf = new Map([...manifests].map(([room, { name }]) => [name, room]));
  const wanted = new Map();
  const clashes = [];
  for (const [room, { dependencies = {} }] of manifests) {
    if (BUNDLED.includes(room)) continue;
    for (const [name, range] of Object.entries(dependencies)) {
      const installed = locked[`${room}/node_modules/${name}`] ?? locked[`node_modules/${name}`];
      const version = roomOf.has(name) ? `file:${roomOf.get(name)}` : (installed?.version ?? range);
      const earlier = wanted.get(name) ?? version;
      if (earlier === version) wanted.set(name, version);
      else clashes.push(`${room}/package.json wants ${name} ${version}, and another room wants ${earlier}`);
    }
  }
  return { dependencies: Object.fromEntries([...wanted].sort(([a], [b]) => a.localeCompare(b, 'en'))), clashes };
}

/** The console is bundled when it is built, so nothing that it depends on is needed at run time. */
const BUNDLED = ['apps/console'];

/**
 * npm does not install the dependencies of workspaces that arrive inside a tarball. So the root, which is what gets
 * packed, has to name them all, at their locked versions, with a link to each of our own packages.
 */
export function packedDependencies(manifests, { packages: locked }) {
  const roomOf = new Map([...manifests].map(([room, { name }]) => [name, room]));
  const wanted = new Map();
  const faults = [];
  for (const [room, { dependencies = {}, devDependencies }] of manifests) {
    if (BUNDLED.includes(room)) continue;
    // npm would want those of a linked package in the lock file of whoever installs the tarball.
    if (devDependencies && room.startsWith('packages/')) faults.push(`${room}'s devDependencies belong in the root`);
    for (const [name, range] of Object.entries(dependencies)) {
      const installed = locked[`${room}/node_modules/${name}`] ?? locked[`node_modules/${name}`];
      const version = roomOf.has(name) ? `file:${roomOf.get(name)}` : (installed?.version ?? range);
      const earlier = wanted.get(name) ?? version;
      if (earlier === version) wanted.set(name, version);
      else faults.push(`${room}/package.json wants ${name} ${version}, and another room wants ${earlier}`);
    }
  }
  return { dependencies: Object.fromEntries([...wanted].sort(([a], [b]) => a.localeCompare(b, 'en'))), faults };
}

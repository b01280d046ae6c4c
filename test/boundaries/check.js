// Usage: node test/boundaries/check.js [--fix] [ROOT]
import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { isDeepStrictEqual, parseArgs } from 'node:util';
import { parseSync, Visitor } from 'oxc-parser';
import { packedDependencies } from './packed-dependencies.js';
import { ROOMS } from './rooms.js';

const SCOPE = '@ninegate/';
const { values: options, positionals } = parseArgs({ options: { fix: { type: 'boolean' } }, allowPositionals: true });
const root = path.resolve(positionals[0] ?? fileURLToPath(new URL('../..', import.meta.url)));
const read = (file) => readFileSync(path.join(root, file), 'utf8');
const entriesOf = (folder) => readdirSync(path.join(root, folder), { withFileTypes: true });

function* sourceFiles(folder) {
  for (const entry of entriesOf(folder)) {
    const file = `${folder}/${entry.name}`;
    if (!entry.isDirectory()) {
      if (/\.[cm]?[jt]sx?$/.test(file)) yield file;
    } else if (!['node_modules', 'dist'].includes(entry.name)) yield* sourceFiles(file);
  }
}

/** Type-only imports count: a room that needs another's types is tied to it all the same. */
function importsOf(file) {
  const text = read(file);
  const found = [];
  const add = (literal) => {
    const specifier = literal?.value ?? literal?.quasis?.[0].value.cooked;
    if (typeof specifier === 'string') found.push({ specifier, line: text.slice(0, literal.start).split('\n').length });
  };
  const addSource = (node) => add(node.source);
  new Visitor({
    ImportDeclaration: addSource,
    ExportAllDeclaration: addSource,
    ExportNamedDeclaration: addSource,
    ImportExpression: addSource,
    TSImportType: addSource,
    TSExternalModuleReference: (node) => add(node.expression),
    CallExpression: (node) => node.callee.name === 'require' && add(node.arguments[0]),
  }).visit(parseSync(file, text).program);
  return found;
}

/** The room that a specifier leads to, or undefined for a third party's package. */
function targetOf(file, specifier) {
  if (specifier.startsWith('.')) return path.posix.join(file, '..', specifier).split('/').slice(0, 2).join('/');
  if (!specifier.startsWith(SCOPE)) return undefined;
  const name = specifier.split('/')[1];
  return `apps/${name}` in ROOMS ? `apps/${name}` : `packages/${name}`;
}

const mayImport = (room, target) => ROOMS[room].some((name) => target === `packages/${name}`);

function* importFaults(room, dependencies) {
  for (const file of sourceFiles(room)) {
    // A test may draw on any package and on test/, since nothing of it ships.
    const isTest = /\.test\.tsx?$|\/(test|testing)\//.test(file);
    for (const { specifier, line } of importsOf(file)) {
      const target = targetOf(file, specifier);
      if (target === undefined || target === room) continue;
      const where = `${file}:${line}`;
      if (target.startsWith('apps/')) yield `${where} imports ${target}, and nothing may import an app`;
      else if (isTest) continue;
      else if (!mayImport(room, target)) yield `${where} imports ${target}, which ${room} may not`;
      else if (specifier.startsWith('.')) yield `${where} reaches into ${target} by a path; import it by name`;
      else if (!dependencies.includes(SCOPE + path.basename(target))) {
        yield `${where} imports ${target}, which ${room}/package.json does not list`;
      }
    }
  }
}

function* roomFaults(room, { dependencies = {}, devDependencies = {} }) {
  if (!(room in ROOMS)) return yield `${room} is not in test/boundaries/rooms.js`;
  for (const name of Object.keys(dependencies)) {
    const target = targetOf(room, name);
    if (target && !mayImport(room, target)) yield `${room}/package.json depends on ${target}, which ${room} may not`;
  }
  yield* importFaults(room, Object.keys({ ...dependencies, ...devDependencies }));
}

function* packingFaults(manifests) {
  const { dependencies, faults } = packedDependencies(manifests, JSON.parse(read('package-lock.json')));
  yield* faults;
  const manifest = JSON.parse(read('package.json'));
  if (isDeepStrictEqual(manifest.dependencies, dependencies)) return;
  if (!options.fix)
    return yield "package.json does not list the rooms' dependencies. Run: npm run boundaries -- --fix && npm install";
  writeFileSync(path.join(root, 'package.json'), `${JSON.stringify({ ...manifest, dependencies }, null, 2)}\n`);
}

const rooms = ['apps', 'packages']
  .flatMap((folder) => entriesOf(folder).map((entry) => `${folder}/${entry.name}`))
  .filter((room) => existsSync(path.join(root, room, 'package.json')));
const manifests = new Map(rooms.map((room) => [room, JSON.parse(read(`${room}/package.json`))]));
const faults = [...rooms.flatMap((room) => [...roomFaults(room, manifests.get(room))]), ...packingFaults(manifests)];

console.log(faults.length > 0 ? faults.join('\n') : `${rooms.length} rooms keep to the import table.`);
process.exitCode = faults.length > 0 ? 1 : 0;

// Behind `npm start` and `npm test`. It runs before any dependency exists, so it imports from Node alone.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';

const root = fileURLToPath(new URL('../../..', import.meta.url));
const inRoot = (/** @type {string} */ file) => path.join(root, file);
const readJson = (/** @type {string} */ file) => JSON.parse(readFileSync(inRoot(file), 'utf8'));

/** @returns {never} */
function giveUp(/** @type {string} */ message) {
  console.error(message);
  process.exit(2);
}

function checkPlatform() {
  const wanted = readJson('package.json').engines.node.replace('>=', '');
  if (process.versions.node.localeCompare(wanted, 'en', { numeric: true }) < 0) {
    giveUp(`Ninegate needs Node ${wanted} or later, and this is ${process.versions.node}.`);
  }
  if (process.platform === 'win32') giveUp('On Windows, run Ninegate inside WSL.');
}

/** npm records what it installed in a lock file of its own, inside node_modules. */
function isInstalled() {
  if (!existsSync(inRoot('node_modules/.package-lock.json'))) return false;
  const installed = readJson('node_modules/.package-lock.json').packages;
  /** @type {Record<string, {version?: string, optional?: boolean}>} */
  const locked = readJson('package-lock.json').packages;
  return Object.entries(locked).every(([place, { version, optional }]) =>
    place in installed ? installed[place].version === version : place === '' || optional,
  );
}

/** Shows the step's output only if it fails. */
async function step(/** @type {string} */ title, /** @type {string} */ file, /** @type {string[]} */ args) {
  const began = Date.now();
  process.stderr.write(`${title} `);
  const dots = setInterval(() => process.stderr.write('.'), 2000);
  const env = { ...process.env, TURBO_TELEMETRY_DISABLED: '1' };
  const child = spawn(file, args, { cwd: root, env, stdio: ['ignore', 'pipe', 'pipe'] });
  /** @type {Buffer[]} */
  const output = [];
  for (const stream of [child.stdout, child.stderr]) stream.on('data', (chunk) => output.push(chunk));
  const [code] = await once(child, 'close');
  clearInterval(dots);
  if (code !== 0) giveUp(`failed:\n${Buffer.concat(output).toString()}`);
  console.error(`(${((Date.now() - began) / 1000).toFixed(1)} s)`);
}

/** Keeps two commands from installing into one node_modules at once. A dead holder's lock is taken over. */
async function lockCheckout() {
  const lock = inRoot('.turbo/set-up.pid');
  mkdirSync(path.dirname(lock), { recursive: true });
  if (existsSync(lock)) console.error(`Waiting for the set-up that holds ${lock}`);
  while (existsSync(lock)) {
    try {
      process.kill(Number(readFileSync(lock, 'utf8')), 0);
      await delay(200);
    } catch {
      rmSync(lock, { force: true });
    }
  }
  try {
    writeFileSync(lock, String(process.pid), { flag: 'wx' });
  } catch (error) {
    if (/** @type {NodeJS.ErrnoException} */ (error).code !== 'EEXIST') throw error;
    return lockCheckout();
  }
  const unlock = () => {
    process.off('exit', unlock);
    rmSync(lock, { force: true });
  };
  process.on('exit', unlock);
  return unlock;
}

/** npm runs `prepare` after every install too, but only a tarball, or a git URL's clone, has to be built then. */
function isBeingPacked() {
  const { npm_command: command = '', INIT_CWD: calledFrom = root } = process.env;
  return ['pack', 'publish'].includes(command) || path.relative(root, calledFrom).startsWith('..');
}

const [task, ...args] = process.argv.slice(2);
if (task === 'prepare' && !isBeingPacked()) process.exit(0);

checkPlatform();
const unlock = await lockCheckout();
if (!isInstalled()) {
  const command = existsSync(inRoot('node_modules')) ? ['install', '--no-save'] : ['ci'];
  await step('Installing the dependencies', 'npm', [...command, '--include=dev', '--global=false', `--prefix=${root}`]);
}
// turbo compiles only the workspaces whose sources changed.
await step('Building', inRoot('node_modules/.bin/turbo'), ['run', 'build']);
unlock();

if (task === 'start') {
  await import(new URL('ninegate.js', import.meta.url).href);
} else if (task === 'test') {
  const vitest = spawn(inRoot('node_modules/.bin/vitest'), ['run', ...args], { cwd: root, stdio: 'inherit' });
  for (const signal of /** @type {const} */ (['SIGINT', 'SIGTERM'])) process.on(signal, () => vitest.kill(signal));
  const [code] = await once(vitest, 'exit');
  process.exitCode = code ?? 1;
}

import { now } from './clock.js';
import { currentGame } from './engine.js';
import { endPlay, report, stackHere } from './journal.js';
import { wrap } from './patch.js';

/** Engine warnings that mean part of the game is missing or ignored. The rest are advice. */
const FAULT_WARNINGS = new RegExp(
  [
    '^Scene (key )?not found',
    '^Missing animation',
    '^Texture .* (not found|has no frame)',
    '^Texture.frame missing',
    '^No texture found',
    '^Invalid (BitmapText key|Tilemap Layer ID|Tileset|Texture Atlas|Plugin|Scene Plugin)',
    '^Tilemap has no tileset',
    '^No (map data|data|object layer|Aseprite data) found',
    '^External tilesets unsupported',
    '^createFromObjects: Invalid',
    '^Container.setInteractive must specify',
    '^SpriteSheet frame dimensions will result in zero frames',
    '^(Audio )?Marker: .* missing in Sound',
    '^ParticleEmitterManager was removed',
    '^Phaser.* is not supported in WebGL',
  ].join('|'),
);

/** A picture that has no frames is drawn whole, as was meant, when something that names no frame stands in that place. */
const isIgnoredFrame = ([warning, key, frame]: unknown[]) =>
  String(warning).includes('has no frame') &&
  frame instanceof Object &&
  currentGame()?.textures.get(String(key)).frameTotal === 1;

const FLOOD = { messages: 20_000, characters: 20_000_000, withinMs: 10_000 };
let burst = { sinceMs: 0, messages: 0, characters: 0 };

function countLog(args: unknown[]): void {
  if (now() - burst.sinceMs > FLOOD.withinMs) burst = { sinceMs: now(), messages: 0, characters: 0 };
  for (const arg of args) if (typeof arg === 'string') burst.characters += arg.length;
  if (++burst.messages <= FLOOD.messages && burst.characters <= FLOOD.characters) return;
  report('log-flood', `The game wrote more to the console in ${FLOOD.withinMs / 1000} s than a browser can show.`, {
    stack: stackHere(),
  });
  endPlay('crashed');
  // The only way out of a loop that does nothing but log.
  throw flooded;
}

const flooded = new Error('log flood');

/** Failures that come of the verifier's own confinement, which a player would never see. */
const excused = new WeakSet<object>([flooded]);
let excusedAtMs = -Infinity;

export function excuse(error: object): void {
  excused.add(error);
  excusedAtMs = now();
}

const isExcused = (value: unknown) =>
  value instanceof Object &&
  (excused.has(value) || (value instanceof DOMException && /pointer lock|fullscreen|play\(\)/i.test(value.message)));

function describe(value: unknown): string {
  if (value instanceof Error) return `${value.name}: ${value.message}`;
  try {
    return typeof value === 'string' ? value : (JSON.stringify(value) ?? 'undefined');
  } catch {
    return '(an object)';
  }
}

function format([first, ...rest]: unknown[]): string {
  const head = describe(first).replaceAll(/%[sdoOc]/g, () => describe(rest.shift()));
  return [head, ...rest.map(describe)].join(' ');
}

const stackOf = (value: unknown) => (value instanceof Error ? value.stack : undefined);

export function installErrors(): void {
  // Nested views put many frames of a kit between a fault and the game's own line.
  Error.stackTraceLimit = 32;
  addEventListener('error', (event) => {
    event.preventDefault();
    if (isExcused(event.error) || event.message.startsWith('ResizeObserver loop')) return;
    report('exception', event.error ? describe(event.error) : event.message, {
      stack: `${stackOf(event.error) ?? ''}\n    at ${event.filename}:${event.lineno}:${event.colno}`,
    });
  });
  addEventListener('unhandledrejection', (event) => {
    event.preventDefault();
    if (!isExcused(event.reason))
      report('unhandled-rejection', describe(event.reason), { stack: stackOf(event.reason) });
  });

  // Nothing is passed on to the browser's console: its messages cost more than a frame does.
  for (const method of Object.keys(console) as (keyof Console)[]) {
    wrap(
      console,
      method,
      () =>
        (...args: unknown[]) =>
          countLog(args),
    );
  }
  console.warn = (...args: unknown[]) => {
    countLog(args);
    const message = typeof args[0] === 'string' ? format(args) : '';
    if (FAULT_WARNINGS.test(message) && !isIgnoredFrame(args))
      report('engine-warning', message, { stack: stackHere(), subject: /: (.+)$/.exec(message)?.[1] });
  };
  console.error = (...args: unknown[]) => {
    countLog(args);
    // Logged in the same instant as a blocked request failed, it is about that request.
    if (args.some(isExcused) || now() === excusedAtMs) return;
    report('console-error', format(args), { stack: args.map(stackOf).find(Boolean) ?? stackHere() });
  };
}

import type { GateId } from '@ninegate/contracts';
import type { Incident, IncidentCode } from '../page/protocol.js';

type FaultCode = Exclude<IncidentCode, 'note'>;

/** The gate that each kind of incident fails, and its usual fix. */
export const RULES: Record<FaultCode, { gate: GateId; hint: string }> = {
  'no-game': {
    gate: 'boot',
    hint: 'The entry script must call new Phaser.Game(config).',
  },
  'no-scene': {
    gate: 'boot',
    hint: 'List every scene in the config, and start each by the key that it passes to super().',
  },
  'no-renderer': { gate: 'boot', hint: 'Use type: Phaser.AUTO.' },
  'asset-failed': {
    gate: 'boot',
    hint: 'Check the spelling and case of the path. Files under public/ are loaded without the "public/" prefix.',
  },
  'outside-asset': { gate: 'boot', hint: 'A game has no network. Put the file in the project, or draw it in code.' },
  exception: { gate: 'errors', hint: 'An exception inside a frame ends the game loop, so the game freezes here.' },
  'unhandled-rejection': {
    gate: 'errors',
    hint: 'An async function threw and nothing caught it, so the rest of it never ran.',
  },
  'console-error': { gate: 'errors', hint: 'Fix what the message reports. Do not just remove the call.' },
  'engine-warning': {
    gate: 'errors',
    hint: 'Phaser ignored this call. Keys are case-sensitive, and must be loaded or created before use.',
  },
  'empty-animation': {
    gate: 'errors',
    hint: 'Check the texture key, and that the prefix, zeroPad and range match the names of its frames.',
  },
  'log-flood': { gate: 'errors', hint: 'Remove the logging from the loop.' },
  'blank-screen': {
    gate: 'render',
    hint: 'After fadeOut(), call fadeIn() or start another scene. Check depth, alpha and the camera position.',
  },
  'missing-texture': { gate: 'render', hint: 'Load or generate the texture before this line, or correct the key.' },
  'unrendered-texture': { gate: 'render', hint: 'In Phaser 4, call render() on it after drawing.' },
  'nan-position': {
    gate: 'render',
    hint: 'Its position or velocity is computed from an undefined value, or from 0 / 0.',
  },
  'broken-text': {
    gate: 'render',
    hint: 'A value in this text is undefined, not a number or not filled in. Initialise it, and check the spelling of the field.',
  },
  hang: {
    gate: 'loop',
    hint: 'A loop at or around this line does not end. Bound it, and handle the case where nothing is found.',
  },
  'slow-frames': { gate: 'loop', hint: 'Move work out of update(): do it once, or when something changes.' },
  'out-of-memory': {
    gate: 'loop',
    hint: 'Something allocates without end. Bound the loop, and drop what is no longer needed.',
  },
  'blocking-dialog': { gate: 'loop', hint: 'Show the message or the question inside the game.' },
  'loop-stopped': {
    gate: 'loop',
    hint: 'Pause a scene instead of the game or its loop, and resume it from a scene that still runs.',
  },
  'dead-key-event': { gate: 'input', hint: 'Key events are a hyphen and the upper-case key name: "keydown-SPACE".' },
  'permanent-pause': {
    gate: 'input',
    hint: 'A paused scene gets no input and runs no timers. Put the resume control in a separate scene that is running.',
  },
  'cannot-go-on': {
    gate: 'input',
    hint: 'Give the control a listener in a scene that is running. Reset flags, counters and keys in create(): a restart does not run the constructor again.',
  },
  'restart-leak': {
    gate: 'endurance',
    hint: "Undo it when the scene ends: this.events.once('shutdown', () => ...), with off(), clearInterval(), stop() or remove().",
  },
  'unbounded-growth': {
    gate: 'endurance',
    hint: 'Destroy each one when it leaves the screen or its effect ends, or reuse a pool. Call clear() before redrawing a Graphics.',
  },
};

/** Messages whose cause is better known than their kind's. */
const KNOWN_CAUSES: [RegExp, string][] = [
  [/Phaser is not defined/, "Add import Phaser from 'phaser' to this file. A module gets no global Phaser."],
  [/Scene (key )?not found/, "Use the key that the scene passes to super(), and list the scene in the game's config."],
  [/Audio key .* (not found|missing)/, 'Load the sound in preload() under this exact key.'],
  [
    /(iterate|each) is not a function|children\.entries/,
    "In Phaser 4 a group's children is a Set. Use group.getChildren().forEach(...).",
  ],
  [
    /reading '(drawImage|glTexture|sys|cut|setSize|sourceSize)'/,
    'The object has been destroyed, often by a scene restart. Remove its listeners and timers on shutdown, and reset fields in create().',
  ],
  [/reading 'duration'/, 'The animation has no frames. Check its texture key and frame names.'],
  [/on 'Response'/, 'A fetch gave no JSON. Check its address, and response.ok before reading it.'],
  [/JSON/, 'Stored data can be missing or old. Parse it inside try/catch, and fall back to a new game.'],
  [/Texture key already in use/, 'Textures outlive a scene. Check this.textures.exists(key) first.'],
  [/Maximum call stack/, 'A function calls itself without end, perhaps through an event that it emits.'],
  [
    /Cannot (read|set) properties of (undefined|null)/,
    'The value before the dot is not set at this moment. Set it in create(), or check for it first.',
  ],
];

export function hintFor({ code, message }: Incident): string | undefined {
  if (code === 'note') return undefined;
  const known = RULES[code].gate === 'errors' && KNOWN_CAUSES.find(([pattern]) => pattern.test(message));
  return known ? known[1] : RULES[code].hint;
}

/** What the page runtime and its Node side say to each other. Nothing here touches the DOM. */

export const RUNTIME_GLOBAL = '__ninegateRuntime';
export const HOST_BINDING = '__ninegateHost';

export interface Point {
  x: number;
  y: number;
}

export interface Size {
  width: number;
  height: number;
}

export type Rect = Point & Size;

export const LANDSCAPE: Size = { width: 1280, height: 720 };
export const PORTRAIT: Size = { width: 720, height: 1280 };

export interface PageSettings {
  seed: number;
  /** Game time that passed in earlier loads of this play, so that the date never runs backwards. */
  elapsedMs: number;
  /** Replaces local storage. A reload leaves it out. */
  storage?: Record<string, string>;
  /** The window is only a first guess, and the game may ask for another. */
  mayResize: boolean;
  /** The player has a finger, and no mouse. */
  isTouch: boolean;
  /** The slow reference that the fast path is tested against. */
  drawEveryFrame: boolean;
}

/** Something that happened in play and is worth a finding or a note. */
export interface Incident {
  code: IncidentCode;
  message: string;
  stack?: string;
  atMs: number;
  replay: string[];
  screenshot?: string;
  /** The visible text or the address that it is about. */
  subject?: string;
}

export const INCIDENT_CODES = [
  'no-game',
  'no-scene',
  'no-renderer',
  'asset-failed',
  'outside-asset',
  'exception',
  'unhandled-rejection',
  'console-error',
  'engine-warning',
  'empty-animation',
  'log-flood',
  'blank-screen',
  'missing-texture',
  'unrendered-texture',
  'nan-position',
  'broken-text',
  'hang',
  'slow-frames',
  'out-of-memory',
  'blocking-dialog',
  'loop-stopped',
  'dead-key-event',
  'permanent-pause',
  'cannot-go-on',
  'restart-leak',
  'unbounded-growth',
  'note',
] as const;
export type IncidentCode = (typeof INCIDENT_CODES)[number];

/** What only the browser's owner can do for the page. */
export type HostRequest =
  | { kind: 'mouse'; type: 'mousePressed' | 'mouseReleased'; at: Point }
  | { kind: 'capture' }
  | { kind: 'scopes' }
  | { kind: 'keep'; label: string; atMs: number; jpegBase64: string };

export type HostMessage = { kind: 'alive' } | (HostRequest & { id: number });

/** Why a page can be played no further. */
export type Ending = 'stalled' | 'crashed' | 'reloaded' | 'left';

export interface CallResult {
  value?: unknown;
  ending?: Ending;
  incidents: Incident[];
  nowMs: number;
  trace: number;
}

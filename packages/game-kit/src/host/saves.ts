import type { Game } from '../core/game.js';
import { tellHost } from './bridge.js';
import { storage } from './storage.js';

const SHORTEST_ABSENCE_MS = 5000;

function today(): number {
  const now = new Date();
  return Date.UTC(now.getFullYear(), now.getMonth(), now.getDate()) / 86_400_000;
}

/** Keeps one game's save, in the browser and with the host page. */
export class Saves {
  /** When the state was last in play: the start of the time away. Unset until there is something to continue. */
  private playedAtMs: number | undefined;
  private readonly key: string;

  constructor(
    private readonly game: Game,
    id: string,
  ) {
    this.key = `ninegate:${id}:save`;
    const stored = storage.read(this.key);
    if (stored) this.adopt(stored);
  }

  get exists(): boolean {
    return this.playedAtMs !== undefined;
  }

  /** Takes a save, unless the one in hand is newer. One that cannot be read is set aside, never overwritten. */
  adopt(text: string): void {
    try {
      const { playedAtMs, state } = JSON.parse(text);
      if (!Number.isFinite(playedAtMs)) throw new Error('The save has no time.');
      if (playedAtMs <= (this.playedAtMs ?? -Infinity)) return;
      this.game.load(state);
      this.playedAtMs = playedAtMs;
    } catch (error) {
      storage.write(`${this.key}:unreadable`, text);
      console.info('The save could not be read, and was set aside.', error);
    }
  }

  /** Called throughout play. A long gap since the last call, in this visit or another, was time away. */
  notePlay(): void {
    const awayMs = Date.now() - (this.playedAtMs ?? Date.now());
    this.playedAtMs = Date.now();
    if (awayMs > SHORTEST_ABSENCE_MS) this.game.returnAfter(awayMs);
    this.game.reachDay(today());
  }

  /** A new game owes nothing for the time since the last one. */
  restartClock(): void {
    this.playedAtMs = Date.now();
  }

  write(): void {
    if (!this.exists) return;
    const save = JSON.stringify({ playedAtMs: this.playedAtMs, state: this.game.state });
    storage.write(this.key, save);
    tellHost({ type: 'save', save });
  }
}

import type { Outcome } from '../core/rules.js';

export type GameMessage =
  | { type: 'ready' }
  | { type: 'save'; save: string }
  | { type: 'score'; score: number }
  | { type: 'ended'; outcome: Outcome; score?: number };

export type HostMessage = { type: 'pause' } | { type: 'resume' } | { type: 'load'; save: string };

/** Marks the bridge's messages, in both directions, among whatever else the pages send. */
const CHANNEL = 'ninegate';

export function tellHost(message: GameMessage): void {
  if (window.parent !== window) window.parent.postMessage({ channel: CHANNEL, ...message }, '*');
}

export function hearHost(listener: (message: HostMessage) => void): void {
  window.addEventListener('message', ({ source, data }) => {
    if (source !== window.parent || data?.channel !== CHANNEL) return;
    if (data.type === 'pause' || data.type === 'resume') listener({ type: data.type });
    if (data.type === 'load' && typeof data.save === 'string') listener({ type: 'load', save: data.save });
  });
}

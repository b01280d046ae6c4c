import { createHash } from 'node:crypto';
import type { Screenshot } from '@ninegate/contracts';
import type { Incident } from '../page/protocol.js';

const MAX_SCREENSHOTS = 40;

export interface RecordedIncident extends Incident {
  /** The play that it happened in. */
  play: string;
}

export const sha256 = (bytes: Uint8Array) => createHash('sha256').update(bytes).digest('hex');

/** All that one job's plays have shown. */
export class PlayRecord {
  readonly incidents: RecordedIncident[] = [];
  readonly screenshots: Screenshot[] = [];
  readonly artifacts = new Map<string, Uint8Array>();
  gameMs = 0;
  private readonly trace = createHash('sha256');

  observe(fact: unknown): void {
    this.trace.update(JSON.stringify(fact));
  }

  get traceHash(): string {
    return this.trace.copy().digest('hex');
  }

  keep(label: string, atMs: number, jpeg: Uint8Array): Screenshot {
    const screenshot: Screenshot = {
      label: label.slice(0, 120),
      atMs: Math.round(atMs),
      hash: sha256(jpeg),
      mediaType: 'image/jpeg',
    };
    if (this.screenshots.length >= MAX_SCREENSHOTS) return this.screenshots.at(-1) ?? screenshot;
    this.screenshots.push(screenshot);
    this.artifacts.set(screenshot.hash, jpeg);
    return screenshot;
  }
}

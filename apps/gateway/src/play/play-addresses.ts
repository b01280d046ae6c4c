import { createHmac, hkdfSync, timingSafeEqual } from 'node:crypto';
import { Injectable } from '@nestjs/common';
import type { RunResult, Verdict, VerdictView } from '@ninegate/contracts';
import { GAME_LABEL, GatewaySettings } from '../settings.js';

/** `play` names a bundle's manifest, and `media` one picture or attachment. */
export type AddressKind = 'play' | 'media';

export interface Addressed {
  gameId: string;
  hash: string;
}

const ID_BYTES = 16;
const NAMED_BYTES = ID_BYTES + 32;
const MAC_BYTES = 16;

/** An address names its content and is signed: it never changes, cannot be guessed, and needs no table. */
@Injectable()
export class PlayAddresses {
  private readonly key: Buffer;
  private origin: string;

  constructor({ values }: GatewaySettings) {
    this.key = Buffer.from(hkdfSync('sha256', values.NINEGATE_SECRET, 'ninegate', 'play addresses', 32));
    this.origin = values.NINEGATE_PLAY_URL ?? '';
  }

  listeningAt(origin: string): void {
    this.origin ||= origin;
  }

  get originPerGame(): boolean {
    return this.origin.includes(GAME_LABEL);
  }

  originOf(gameId: string): string {
    return this.origin.replace(GAME_LABEL, gameId);
  }

  playUrl(gameId: string, bundleHash: string): string {
    return `${this.urlOf('play', { gameId, hash: bundleHash })}/`;
  }

  mediaUrl(gameId: string, hash: string): string {
    return this.urlOf('media', { gameId, hash });
  }

  verdictView(gameId: string, verdict: Verdict): VerdictView {
    const hashes = [
      verdict.cover,
      ...verdict.screenshots.map(({ hash }) => hash),
      ...verdict.gates.flatMap(({ findings }) => findings.map(({ screenshot }) => screenshot)),
    ].filter((hash) => hash !== undefined);
    return { verdict, pictures: Object.fromEntries(hashes.map((hash) => [hash, this.mediaUrl(gameId, hash)])) };
  }

  withPlayUrl(result: RunResult, bundleHash: string | undefined): RunResult {
    return { ...result, playUrl: bundleHash && this.playUrl(result.gameId, bundleHash) };
  }

  read(kind: AddressKind, token: string): Addressed | undefined {
    const bytes = Buffer.from(token, 'base64url');
    if (bytes.length !== NAMED_BYTES + MAC_BYTES || bytes.toString('base64url') !== token) return undefined;
    const named = bytes.subarray(0, NAMED_BYTES);
    if (!timingSafeEqual(bytes.subarray(NAMED_BYTES), this.macOf(kind, named))) return undefined;
    return { gameId: named.toString('hex', 0, ID_BYTES), hash: named.toString('hex', ID_BYTES) };
  }

  private urlOf(kind: AddressKind, { gameId, hash }: Addressed): string {
    const named = Buffer.from(gameId + hash, 'hex');
    return `${this.originOf(gameId)}/${kind}/${Buffer.concat([named, this.macOf(kind, named)]).toString('base64url')}`;
  }

  private macOf(kind: AddressKind, named: Buffer): Buffer {
    return createHmac('sha256', this.key).update(kind).update(named).digest().subarray(0, MAC_BYTES);
  }
}

import type { Probe } from '@ninegate/contracts';
import type { createProbe } from '../../../packages/game-kit/src/host/probe.js';

/** Compiles only while the kit, which may import no contract, keeps to this one. */
export const asContract = (probe: ReturnType<typeof createProbe>): Probe => probe;

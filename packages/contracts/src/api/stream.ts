import { z } from 'zod';
import { LiveDelta, RunEvent } from '../events.js';

/**
 * Text as the model writes it. It has no SSE id and is no part of any message, because the attempt may yet fail; the
 * finished block follows as stored events.
 */
export const DeltaEvent = z.object({
  type: z.literal('CUSTOM'),
  name: z.literal('delta'),
  value: LiveDelta,
  id: z.string(),
  created_at: z.string(),
  metadata: z.object({}),
});
export type DeltaEvent = z.infer<typeof DeltaEvent>;

export const StreamEvent = z.union([DeltaEvent, RunEvent]);
export type StreamEvent = DeltaEvent | RunEvent;

export const STREAM_HEARTBEAT_MS = 15_000;

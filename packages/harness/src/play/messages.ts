import { z } from 'zod';
import { type CallResult, type HostMessage, INCIDENT_CODES } from '../page/protocol.js';

/** The runtime shares its page with the game, so what it sends is parsed like any other input. */

const Point = z.object({ x: z.number(), y: z.number() });
const MAX_JPEG_CHARACTERS = 16 * 2 ** 20;

export const HostMessageSchema: z.ZodType<HostMessage> = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('alive') }),
  z.object({ kind: z.literal('mouse'), id: z.int(), type: z.enum(['mousePressed', 'mouseReleased']), at: Point }),
  z.object({ kind: z.literal('capture'), id: z.int() }),
  z.object({ kind: z.literal('scopes'), id: z.int() }),
  z.object({
    kind: z.literal('keep'),
    id: z.int(),
    label: z.string(),
    atMs: z.number(),
    jpegBase64: z.string().max(MAX_JPEG_CHARACTERS),
  }),
]);

export const CallResultSchema: z.ZodType<CallResult> = z.object({
  value: z.unknown().optional(),
  ending: z.enum(['stalled', 'crashed', 'reloaded', 'left']).optional(),
  incidents: z.array(
    z.object({
      code: z.enum(INCIDENT_CODES),
      message: z.string(),
      stack: z.string().optional(),
      atMs: z.number(),
      replay: z.array(z.string()),
      screenshot: z.string().optional(),
      subject: z.string().optional(),
    }),
  ),
  nowMs: z.number(),
  trace: z.number(),
});

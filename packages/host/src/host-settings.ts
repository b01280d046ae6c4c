import { McpServer } from '@ninegate/agent';
import { ModelSettings, TraceSettings } from '@ninegate/platform';
import { z } from 'zod';

const positive = z.coerce.number().positive();

const jsonText = z.string().transform((text, context): unknown => {
  try {
    return JSON.parse(text);
  } catch {
    context.addIssue('expected JSON');
    return z.NEVER;
  }
});

export const HostSettings = z.object({
  ...ModelSettings.shape,
  ...TraceSettings.shape,
  NINEGATE_STEP_TIMEOUT_S: positive.max(86_400).default(900),
  NINEGATE_RUN_TIMEOUT_S: positive.default(3600),
  /** Requests a minute to each model, shared by all replicas. */
  NINEGATE_MODEL_RPM: positive.int().default(200),
  /** Runs that one replica holds at once. */
  NINEGATE_CONCURRENT_RUNS: positive.int().default(64),
  /** A setting rather than policy, because an entry can name a program to run. */
  NINEGATE_MCP_SERVERS: jsonText.pipe(z.array(McpServer)).default([]),
});
export type HostSettings = z.output<typeof HostSettings>;

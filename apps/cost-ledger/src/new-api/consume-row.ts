import { z } from 'zod';
import type { TokenCounts } from '../books/call.js';
import { derivedId } from '../database/sql.js';

/** One charge in new-api's log. */
export interface ConsumeRow extends TokenCounts {
  requestId: string;
  createdMs: number;
  tokenName: string;
  model: string;
  quota: number;
}

const Count = z.int().catch(0);

/** These only describe a charge, so a row is never turned away for them. */
const Details = z
  .string()
  .transform((text) => {
    try {
      return JSON.parse(text) as unknown;
    } catch {
      return undefined;
    }
  })
  .pipe(z.object({ cache_tokens: Count, cache_creation_tokens: Count, claude: z.boolean().catch(false) }))
  .catch({ cache_tokens: 0, cache_creation_tokens: 0, claude: false });

export const ConsumeRow = z
  .object({
    request_id: z.string().max(128).optional(),
    created_at: z.int(),
    token_name: z.string(),
    model_name: z.string(),
    quota: z.int(),
    prompt_tokens: Count,
    completion_tokens: Count,
    other: Details,
  })
  .transform((row): ConsumeRow => {
    const { cache_tokens, cache_creation_tokens, claude } = row.other;
    return {
      // A row's `id` is only its place on the page, so one with no request id is known by its content.
      requestId: row.request_id || `unnamed-${derivedId(row)}`,
      createdMs: row.created_at * 1000,
      tokenName: row.token_name.slice(0, 255),
      model: row.model_name.slice(0, 100),
      quota: row.quota,
      // An OpenAI-format upstream counts cached tokens within the prompt.
      inputTokens: Math.max(0, row.prompt_tokens - (claude ? 0 : cache_tokens + cache_creation_tokens)),
      outputTokens: row.completion_tokens,
      cacheReadTokens: cache_tokens,
      cacheWriteTokens: cache_creation_tokens,
    };
  });

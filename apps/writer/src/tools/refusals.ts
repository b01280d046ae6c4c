import { type Middleware, toolError } from '@ninegate/agent';
import { AuthoringError } from '@ninegate/authoring';
import { RefusedWriteError } from '@ninegate/workspace';

/** The two errors that are about what the model asked for. Any other is ours, and it never sees it. */
export const isRefusal = (error: unknown): error is Error =>
  error instanceof RefusedWriteError || error instanceof AuthoringError;

export const refusalsAsResults: Middleware = {
  toolCall: (_context, _call, next) =>
    next().catch((error: unknown) => {
      if (isRefusal(error)) return toolError(error.message);
      throw error;
    }),
};

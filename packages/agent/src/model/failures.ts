import { sliceText } from '../context/size.js';
import { ModelError } from './model.js';

const MAX_MESSAGE_CHARS = 500;
const TOO_LONG = /context[ _](window|length)|prompt is too long|maximum context|request_too_large/i;
/** MiniMax puts its own code in the message, in brackets, whatever the status. */
const MINIMAX_TRANSIENT = /\((1000|1001|1002)\)/;
const NEVER_WORKS = /\(2013\)|model_not_found|invalid_request_error/;

/** `status` is absent for an error that arrived inside a stream. */
export function classifyFailure(message: string, status?: number, retryAfter?: string | null): ModelError {
  const retryAfterMs = Number(retryAfter) > 0 ? Number(retryAfter) * 1000 : undefined;
  return new ModelError(kindOf(message, status), sliceText(message, 0, MAX_MESSAGE_CHARS), { status, retryAfterMs });
}

function kindOf(message: string, status = 500): ModelError['kind'] {
  if (status === 429 || MINIMAX_TRANSIENT.test(message)) return 'transient';
  if (status === 413 || TOO_LONG.test(message)) return 'overflow';
  if (message.includes('token quota is not enough')) return 'quota';
  if (NEVER_WORKS.test(message)) return 'refused';
  return status >= 500 || status === 408 || status === 409 ? 'transient' : 'refused';
}

import { wrap } from '../patch.js';

/**
 * When the browser itself rejects, the error belongs to no script, so the page is never told that nothing caught it.
 * The same error with its caller's stack is reported, and at the game's own line.
 */
function blameCaller<T>(original: (this: T, ...args: never[]) => Promise<unknown>) {
  return function called(this: T, ...args: unknown[]) {
    const result = original.apply(this, args as never[]);
    // A caller that passes callbacks has no use for the promise.
    if (args.length > 1) return result;
    const error = new Error();
    Error.captureStackTrace(error, called);
    return result.catch((cause: unknown) => {
      if (!(cause instanceof Error) || !/^(Syntax|Encoding)Error$/.test(cause.name)) throw cause;
      Object.setPrototypeOf(error, cause instanceof SyntaxError ? SyntaxError.prototype : Error.prototype);
      throw Object.assign(error, { name: cause.name, message: cause.message });
    });
  };
}

/** It must wrap these last, so that the caller is the game and not another wrapper. */
export function installRejectionWatch(): void {
  wrap(Response.prototype, 'json', blameCaller);
  wrap(BaseAudioContext.prototype, 'decodeAudioData', blameCaller);
}

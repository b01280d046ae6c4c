import { AsyncLocalStorage } from 'node:async_hooks';
import type { LoggerService } from '@nestjs/common';
import { trace } from '@opentelemetry/api';
import { type LogFn, pino } from 'pino';
import { ServiceSettings, type Settings } from '../settings/settings.js';
import { secretHider } from './secrets.js';

const currentRun = new AsyncLocalStorage<string>();

/** Every line logged within `work` carries the run's id. */
export const inRun = <Result>(runId: string, work: () => Result): Result => currentRun.run(runId, work);

/** Libraries hang requests, queries and their parameters on errors, so only the text of one is logged. */
function describeError(error: unknown): unknown {
  if (!(error instanceof Error)) return error;
  return { type: error.name, message: error.message, stack: error.stack, cause: describeError(error.cause) };
}

/** JSON lines on standard output. */
export class Log {
  readonly debug: LogFn;
  readonly info: LogFn;
  readonly warn: LogFn;
  readonly error: LogFn;

  constructor(service: string, settings: Settings) {
    const logger = pino({
      level: settings.read(ServiceSettings).NINEGATE_LOG_LEVEL,
      base: { service, pid: process.pid },
      serializers: { err: describeError },
      hooks: { streamWrite: secretHider(settings) },
      mixin: () => ({ runId: currentRun.getStore(), traceId: trace.getActiveSpan()?.spanContext().traceId }),
    });
    this.debug = logger.debug.bind(logger);
    this.info = logger.info.bind(logger);
    this.warn = logger.warn.bind(logger);
    this.error = logger.error.bind(logger);
  }

  forNest(): LoggerService {
    return {
      log: (message: unknown) => this.debug(String(message)),
      warn: (message: unknown) => this.warn(String(message)),
      error: (error: unknown) => this.error({ err: error }, String(error)),
    };
  }
}

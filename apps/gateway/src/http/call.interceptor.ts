import { Injectable, type CallHandler, type ExecutionContext, type NestInterceptor } from '@nestjs/common';
import { context, propagation, SpanKind, trace } from '@opentelemetry/api';
import type { FastifyReply } from 'fastify';
import { from, lastValueFrom, type Observable } from 'rxjs';
import { Idempotency } from './idempotency.js';
import { parseInput } from './parse-input.js';

/** Turns a request into the `Call` that its handler takes. */
@Injectable()
export class CallInterceptor implements NestInterceptor {
  constructor(private readonly idempotency: Idempotency) {}

  intercept(execution: ExecutionContext, next: CallHandler): Observable<unknown> {
    const reply = execution.switchToHttp().getResponse<FastifyReply>();
    const { request } = reply;
    const { route } = request.routeOptions.config;
    if (!route) return next.handle();

    const handle = () =>
      this.idempotency.once(reply, (commit) => {
        request.call = { ...parseInput(route, request), caller: request.caller, commit, reply };
        return lastValueFrom(next.handle());
      });
    if (route.method === 'GET') return from(handle());

    // A run that begins in this call joins its span, and through it the caller's own trace.
    const parent = propagation.extract(context.active(), request.headers);
    return from(
      trace
        .getTracer('ninegate')
        .startActiveSpan(`${route.method} ${route.path}`, { kind: SpanKind.SERVER }, parent, (span) =>
          handle().finally(() => span.end()),
        ),
    );
  }
}

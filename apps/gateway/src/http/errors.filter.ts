import { Catch, HttpException, type ArgumentsHost, type ExceptionFilter } from '@nestjs/common';
import type { ApiError } from '@ninegate/contracts';
import { LedgerDeniedError, LedgerUnavailableError, Log } from '@ninegate/platform';
import type { FastifyReply, FastifyRequest } from 'fastify';
import { InvalidFields, mebibytes, TooManyRequests } from './refusals.js';

const codeOf = (error: unknown) => (error as { code?: string } | undefined)?.code;

@Catch()
export class ErrorsFilter implements ExceptionFilter {
  constructor(private readonly log: Log) {}

  catch(error: unknown, host: ArgumentsHost): void {
    const reply = host.switchToHttp().getResponse<FastifyReply>();
    const [status, detail] = this.explain(error, reply.request);
    if (status === 401) reply.header('www-authenticate', 'Bearer');
    if (error instanceof TooManyRequests) reply.header('retry-after', error.retryAfterS);
    const code = error instanceof HttpException ? error.errorCode : undefined;
    void reply.status(status).type('application/json').send({ detail, code });
  }

  private explain(error: unknown, request: FastifyRequest): [status: number, detail: ApiError['detail']] {
    if (error instanceof InvalidFields) return [422, error.fields];
    if (error instanceof HttpException) {
      const tooLarge = codeOf(error.cause) === 'FST_ERR_CTP_BODY_TOO_LARGE';
      if (tooLarge) return [413, `The body is larger than ${mebibytes(request.routeOptions.bodyLimit)}.`];
      return [error.getStatus(), error.message];
    }
    if (error instanceof LedgerDeniedError) return [422, error.message];
    this.log.error({ err: error, method: request.method, route: request.routeOptions.url }, 'A request failed');
    if (error instanceof LedgerUnavailableError) return [503, 'The cost-ledger is not answering. Try again shortly.'];
    return [500, 'The gateway failed, and its log has the cause. Repeating the call with its idempotency key is safe.'];
  }
}

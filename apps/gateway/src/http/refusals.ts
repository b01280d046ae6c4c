import {
  ConflictException,
  HttpException,
  NotFoundException,
  ServiceUnavailableException,
  UnprocessableEntityException,
} from '@nestjs/common';
import type { FieldError, RefusalCode } from '@ninegate/contracts';

/** A 422 whose `detail` is a list, as the Agent Service gives for validation. */
export class InvalidFields extends HttpException {
  constructor(readonly fields: FieldError[]) {
    super('Invalid input', 422);
  }
}

export class TooManyRequests extends HttpException {
  constructor(
    message: string,
    readonly retryAfterS: number,
    errorCode?: RefusalCode,
  ) {
    super(message, 429, { errorCode });
  }
}

export const unusable = (message: string, errorCode?: RefusalCode) =>
  new UnprocessableEntityException(message, { errorCode });

export const conflict = (message: string, errorCode: RefusalCode) => new ConflictException(message, { errorCode });

export const unavailable = (message: string, errorCode: RefusalCode) =>
  new ServiceUnavailableException(message, { errorCode });

/** The same words whether it is absent or somebody else's. */
export const notFound = (kind: string) => new NotFoundException(`No such ${kind}.`);

export const mebibytes = (bytes: number) => `${bytes / 2 ** 20} MiB`;

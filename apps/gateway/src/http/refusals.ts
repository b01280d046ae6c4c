import { HttpException, NotFoundException, UnprocessableEntityException } from '@nestjs/common';
import type { FieldError } from '@ninegate/contracts';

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
  ) {
    super(message, 429);
  }
}

export const unusable = (message: string) => new UnprocessableEntityException(message);

/** The same words whether it is absent or somebody else's. */
export const notFound = (kind: string) => new NotFoundException(`No such ${kind}.`);

export const mebibytes = (bytes: number) => `${bytes / 2 ** 20} MiB`;

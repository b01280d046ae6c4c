import { createHash, timingSafeEqual } from 'node:crypto';
import { type CanActivate, type ExecutionContext, Inject, Injectable, UnauthorizedException } from '@nestjs/common';
import { Ledger } from '../ledger.js';

const digest = (key: string) => createHash('sha256').update(key).digest();

@Injectable()
export class FinanceKeyGuard implements CanActivate {
  readonly #digests: Buffer[];

  constructor(@Inject(Ledger) ledger: Ledger) {
    this.#digests = ledger.settings.NINEGATE_FINANCE_KEY.map(digest);
  }

  canActivate(context: ExecutionContext): boolean {
    const { headers } = context.switchToHttp().getRequest<{ headers: { authorization?: string } }>();
    const given = digest(/^Bearer +(.+)$/i.exec(headers.authorization ?? '')?.[1] ?? '');
    if (this.#digests.some((known) => timingSafeEqual(known, given))) return true;
    throw new UnauthorizedException('Send a finance key as "Authorization: Bearer KEY"');
  }
}

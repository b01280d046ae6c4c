import { Injectable } from '@nestjs/common';
import { Queues } from '@ninegate/platform';
import { TooManyRequests } from '../http/refusals.js';
import { within } from '../within.js';
import type { Caller } from './caller.js';

const WINDOW_S = 60;
const REDIS_PATIENCE_MS = 500;

/** Counts calls in Redis, so replicas share a limit. While Redis is away nobody is refused. */
@Injectable()
export class RateLimiter {
  constructor(private readonly queues: Queues) {}

  async admit({ tenantId, userId, limits }: Caller): Promise<void> {
    // The user first: calls that are refused must not use up what the tenant's other users share.
    await this.count(`${tenantId}:${userId}`, limits.userRequestsPerMinute, 'user');
    await this.count(tenantId, limits.requestsPerMinute, 'tenant');
  }

  private async count(name: string, limit: number, whose: string): Promise<void> {
    const { redis, prefix } = this.queues;
    if (redis.status !== 'ready') return;
    const key = `${prefix}:rate:${name}`;
    const counting = redis.multi().set(key, 0, 'EX', WINDOW_S, 'NX').incr(key).ttl(key).exec();
    const replies = await within(REDIS_PATIENCE_MS, counting).catch(() => undefined);
    const [, calls = 0, secondsLeft = 0] = replies?.map(([, value]) => Number(value)) ?? [];
    if (calls > limit) throw new TooManyRequests(`This ${whose} may make ${limit} calls a minute.`, secondsLeft + 1);
  }
}

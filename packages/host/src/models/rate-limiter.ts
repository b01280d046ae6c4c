import { setTimeout as sleep } from 'node:timers/promises';
import type { RateLimiter } from '@ninegate/agent';
import type { Queues } from '@ninegate/platform';
import { RateLimiterRedis, RateLimiterRes } from 'rate-limiter-flexible';

/** Short windows, so that the burst where two meet is a small part of a minute's allowance. */
const WINDOWS_PER_MINUTE = 10;

/** One limit on each model's request rate, counted in Redis for all replicas. */
export function sharedRateLimiter(queues: Queues, perMinute: number): RateLimiter {
  const points = Math.max(1, Math.floor(perMinute / WINDOWS_PER_MINUTE));
  const limiter = new RateLimiterRedis({
    storeClient: queues.redis,
    keyPrefix: `${queues.prefix}:model-rate`,
    points,
    duration: Math.ceil((60 * points) / perMinute),
  });
  return {
    async acquire(model, signal) {
      for (;;) {
        try {
          await limiter.consume(model);
          return;
        } catch (refusal) {
          if (!(refusal instanceof RateLimiterRes)) throw refusal;
          await sleep(refusal.msBeforeNext + Math.random() * 250, undefined, { signal });
        }
      }
    },
  };
}

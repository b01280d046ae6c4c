import { expect, it, onTestFinished } from 'vitest';
import { openPlatform } from '../../../../test/support/platform.js';
import { sharedRateLimiter } from './rate-limiter.js';

it("shares each model's request rate between replicas", async () => {
  const platform = await openPlatform({});
  onTestFinished(() => platform.close());
  const [one, other] = [1, 2].map(() => sharedRateLimiter(platform.queues, 1));
  // A call that would have to wait gives up at once.
  const impatient = AbortSignal.abort();

  await one.acquire('first', impatient);
  await other.acquire('second', impatient);
  await expect(other.acquire('first', impatient)).rejects.toThrow('aborted');
});

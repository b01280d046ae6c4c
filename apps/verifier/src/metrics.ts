import type { ResultNote, VerifyMode } from '@ninegate/contracts';
import type { Queue } from 'bullmq';
import { Counter, Gauge, Histogram, type Registry } from 'prom-client';

const buckets = [0.05, 0.1, 0.25, 0.5, 1, 2.5, 5, 10, 20, 40, 80, 160, 320];

export class VerifierMetrics {
  readonly #wait: Histogram;
  readonly #verdicts: Histogram;
  readonly #gates: Counter;

  constructor(registry: Registry, queue: Queue) {
    const metric = (name: string, help: string, ...labelNames: string[]) => ({
      name: `ninegate_${name}`,
      help,
      labelNames,
      registers: [registry],
    });
    this.#wait = new Histogram({ ...metric('verify_wait_seconds', 'Time in the verify queue', 'mode'), buckets });
    this.#verdicts = new Histogram({ ...metric('verdict_seconds', 'Time to a verdict', 'mode', 'ending'), buckets });
    this.#gates = new Counter(metric('gate_results_total', 'Results by gate', 'gate', 'status'));
    registry.registerMetric(
      new Gauge({
        ...metric('verify_jobs', 'Jobs in the verify queue, the same from every replica', 'state'),
        registers: [],
        async collect() {
          const { active = 0, ...queued } = await queue.getJobCounts('active', 'waiting', 'prioritized', 'delayed');
          this.set({ state: 'active' }, active);
          this.set(
            { state: 'waiting' },
            Object.values(queued).reduce((sum, count) => sum + count, 0),
          );
        },
      }),
    );
  }

  /** Returns how it ended, in a word. */
  observe(mode: VerifyMode, waitedMs: number, { outcome, busyMs }: ResultNote): string {
    const verdict = outcome.kind === 'judged' ? outcome.verdict : undefined;
    const ending = verdict ? (verdict.passed ? 'passed' : 'failed') : outcome.kind;
    this.#wait.observe({ mode }, waitedMs / 1000);
    this.#verdicts.observe({ mode, ending }, busyMs / 1000);
    for (const { id, status } of verdict?.gates ?? []) this.#gates.inc({ gate: id, status });
    return ending;
  }
}

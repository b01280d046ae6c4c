import type { ResultNote, VerifyMode } from '@ninegate/contracts';
import { Counter, Histogram, type Registry } from 'prom-client';

const buckets = [0.05, 0.1, 0.25, 0.5, 1, 2.5, 5, 10, 20, 40, 80, 160, 320];

export class VerifierMetrics {
  readonly #wait: Histogram;
  readonly #verdicts: Histogram;
  readonly #gates: Counter;

  constructor(registry: Registry) {
    const metric = (name: string, help: string, ...labelNames: string[]) => ({
      name: `ninegate_${name}`,
      help,
      labelNames,
      registers: [registry],
    });
    this.#wait = new Histogram({ ...metric('verify_wait_seconds', 'Time in the verify queue', 'mode'), buckets });
    this.#verdicts = new Histogram({ ...metric('verdict_seconds', 'Time to a verdict', 'mode', 'ending'), buckets });
    this.#gates = new Counter(metric('gate_results_total', 'Results by gate', 'gate', 'status'));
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

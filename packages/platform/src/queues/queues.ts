import { type Job, Queue, Worker, type WorkerOptions } from 'bullmq';
import { BullMQOtel } from 'bullmq-otel';
import { Redis } from 'ioredis';
import type { z } from 'zod';
import { ServiceSettings, type Settings } from '../settings/settings.js';
import type { Log } from '../telemetry/log.js';

/** This process's way into Redis: connections, queues and workers, all under one prefix and closed together. */
export class Queues {
  readonly prefix: string;
  readonly leaseMs: number;
  /** For ordinary commands. Subscribers and blocking reads take their own from `connect`. */
  readonly redis: Redis;
  private readonly url: string;
  private readonly connections: Redis[] = [];
  private readonly queues = new Map<string, Queue>();
  private readonly workers: Worker[] = [];
  private readonly telemetry = new BullMQOtel({ tracerName: 'ninegate' });

  constructor(
    settings: Settings,
    private readonly log: Log,
  ) {
    const service = settings.read(ServiceSettings);
    this.url = service.NINEGATE_REDIS_URL;
    this.prefix = service.NINEGATE_REDIS_PREFIX;
    this.leaseMs = service.NINEGATE_LEASE_S * 1000;
    this.redis = this.connect();
  }

  /** Commands wait through an outage rather than fail, as BullMQ's workers require. */
  connect(): Redis {
    const redis = new Redis(this.url, { maxRetriesPerRequest: null });
    redis.on('error', this.report('redis'));
    this.connections.push(redis);
    return redis;
  }

  queue(name: string): Queue {
    let queue = this.queues.get(name);
    if (!queue) {
      queue = new Queue(name, this.options()).on('error', this.report(name));
      this.queues.set(name, queue);
    }
    return queue;
  }

  work<Schema extends z.ZodType, Result>(
    name: string,
    schema: Schema,
    handle: (data: z.output<Schema>, job: Job, signal?: AbortSignal) => Promise<Result>,
    options: Partial<WorkerOptions> = {},
  ): Worker {
    const worker = new Worker(name, (job, _token, signal) => handle(schema.parse(job.data), job, signal), {
      ...this.options(),
      lockDuration: this.leaseMs,
      stalledInterval: this.leaseMs / 2,
      ...options,
    });
    worker.on('error', this.report(name));
    worker.on('failed', (job, err) => this.log.warn({ queue: name, jobId: job?.id, err }, 'A job failed'));
    this.workers.push(worker);
    return worker;
  }

  /** Takes no more jobs, and waits for those in hand. */
  async drain(): Promise<void> {
    const unreachable = this.redis.status !== 'ready';
    await Promise.all(this.workers.map((worker) => worker.close(unreachable)));
  }

  async close(): Promise<void> {
    await Promise.all([...this.queues.values()].map((queue) => queue.close()));
    for (const connection of this.connections) connection.disconnect();
  }

  private options() {
    return { connection: this.redis, prefix: this.prefix, telemetry: this.telemetry };
  }

  private report(source: string) {
    return (error: Error) => this.log.warn({ source, error: error.message }, 'Redis reported an error');
  }
}

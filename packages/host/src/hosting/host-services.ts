import { connectMcp, type RateLimiter, type Tool } from '@ninegate/agent';
import { type Health, LedgerClient, type Log, type Queues, type Settings } from '@ninegate/platform';
import { RunStore } from '@ninegate/runs';
import { BlobStore, openObjectStore } from '@ninegate/workspace';
import type { DataSource } from 'typeorm';
import { HostSettings } from '../host-settings.js';
import { sharedRateLimiter } from '../models/rate-limiter.js';
import { HostMetrics } from './host-metrics.js';

/** What all the runs of one process share. */
export class HostServices {
  /** Set on SIGTERM: each run is then given back before its next model call. */
  draining = false;

  private constructor(
    readonly settings: HostSettings,
    readonly store: RunStore,
    readonly blobs: BlobStore,
    readonly ledger: LedgerClient,
    readonly limiter: RateLimiter,
    readonly metrics: HostMetrics,
    private readonly mcp: { tools: Tool[]; close(): Promise<void> },
    readonly log: Log,
  ) {}

  static async open(all: Settings, database: DataSource, queues: Queues, health: Health, log: Log) {
    const settings = all.read(HostSettings);
    const mcp = await connectMcp(settings.NINEGATE_MCP_SERVERS);
    for (const { server, error } of mcp.failures)
      log.warn({ server, err: error }, 'An MCP server could not be reached');
    return new HostServices(
      settings,
      new RunStore(database, queues),
      new BlobStore(await openObjectStore(all)),
      new LedgerClient(all, queues),
      sharedRateLimiter(queues, settings.NINEGATE_MODEL_RPM),
      new HostMetrics(health.metrics),
      mcp,
      log,
    );
  }

  get mcpTools(): readonly Tool[] {
    return this.mcp.tools;
  }

  async onApplicationShutdown(): Promise<void> {
    this.ledger.onApplicationShutdown();
    await this.mcp.close();
  }
}

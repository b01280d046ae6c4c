import type { BeforeApplicationShutdown, DynamicModule, OnApplicationShutdown, Provider } from '@nestjs/common';
import type { DataSource } from 'typeorm';
import { openDatabase, type Schema } from './database/open-database.js';
import { Health } from './health/health.js';
import { Queues } from './queues/queues.js';
import { Settings } from './settings/settings.js';
import type { ServiceContext } from './service.js';
import { Log } from './telemetry/log.js';

/** Workers drain before any server closes, and connections close last. */
class Connections implements BeforeApplicationShutdown, OnApplicationShutdown {
  constructor(
    private readonly queues: Queues,
    private readonly database?: DataSource,
  ) {}

  beforeApplicationShutdown(): Promise<void> {
    return this.queues.drain();
  }

  async onApplicationShutdown(): Promise<void> {
    await this.queues.close();
    await this.database?.destroy();
  }
}

class PlatformModule {}

/** The global module of every service: `Settings`, `Log`, `Health`, `Queues` and, given a schema, `DataSource`. */
export async function platformModule(
  { settings, log, health }: ServiceContext,
  schema?: Schema,
): Promise<DynamicModule> {
  const database = schema && (await openDatabase(settings, schema));
  const queues = new Queues(settings, log);
  health.watch('redis', () => queues.redis.ping());
  if (database) health.watch('database', () => database.query('SELECT 1'));

  const providers: Provider[] = [
    { provide: Settings, useValue: settings },
    { provide: Log, useValue: log },
    { provide: Health, useValue: health },
    { provide: Queues, useValue: queues },
    ...(database ? [{ provide: database.constructor, useValue: database }] : []),
    { provide: Connections, useValue: new Connections(queues, database) },
  ];
  return { module: PlatformModule, global: true, providers, exports: providers };
}

import type { DynamicModule } from '@nestjs/common';
import { APP_FILTER, APP_INTERCEPTOR } from '@nestjs/core';
import { LedgerClient, platformModule, Queues, Settings, type ServiceContext } from '@ninegate/platform';
import { RUN_MIGRATIONS, RunStore } from '@ninegate/runs';
import { VerifyClient } from '@ninegate/verification';
import { BlobStore, openObjectStore } from '@ninegate/workspace';
import { DataSource } from 'typeorm';
import { Attachments } from './attachments/attachments.js';
import { CostsController } from './costs/costs.controller.js';
import { CreateGateway1798848000100 } from './database/create-gateway.js';
import { Upkeep } from './database/upkeep.js';
import { GameViews } from './games/game-views.js';
import { GamesController } from './games/games.controller.js';
import { Judge } from './games/judge.js';
import { Submissions } from './games/submissions.js';
import { VersionFiles } from './games/version-files.js';
import { VersionsController } from './games/versions.controller.js';
import { CallInterceptor } from './http/call.interceptor.js';
import { ErrorsFilter } from './http/errors.filter.js';
import { Idempotency } from './http/idempotency.js';
import { ServiceController } from './http/service.controller.js';
import { OperatorController } from './operator/operator.controller.js';
import { QueueWatch } from './operator/queue-watch.js';
import { PlayAddresses } from './play/play-addresses.js';
import { PlayServer } from './play/play-server.js';
import { Retention } from './retention/retention.js';
import { Models } from './runs/models.js';
import { RunStarter } from './runs/run-starter.js';
import { RunViews } from './runs/run-views.js';
import { RunsController } from './runs/runs.controller.js';
import { AgentsController } from './sessions/agents.controller.js';
import { SessionViews } from './sessions/session-views.js';
import { SessionsController } from './sessions/sessions.controller.js';
import { Sessions } from './sessions/sessions.js';
import { GatewaySettings } from './settings.js';
import { EventPages } from './streams/event-pages.js';
import { SessionFeeds } from './streams/session-feeds.js';
import { StreamsController } from './streams/streams.controller.js';
import { Streams } from './streams/streams.js';
import { Doorkeeper } from './tenants/doorkeeper.js';
import { RateLimiter } from './tenants/rate-limiter.js';
import { TenantsController } from './tenants/tenants.controller.js';
import { Courier } from './webhooks/courier.js';
import { RunEndedProcessor } from './webhooks/run-ended.processor.js';
import { RunReports } from './webhooks/run-reports.js';
import { WebhooksController } from './webhooks/webhooks.controller.js';
import { WebhookRepository } from './webhooks/webhooks.repository.js';

class GatewayModule {}

export async function gatewayModule(context: ServiceContext): Promise<DynamicModule> {
  const settings = new GatewaySettings(context.settings);
  const blobs = new BlobStore(await openObjectStore(context.settings));
  return {
    module: GatewayModule,
    imports: [await platformModule(context, { migrations: [...RUN_MIGRATIONS, CreateGateway1798848000100] })],
    controllers: [
      AgentsController,
      CostsController,
      GamesController,
      OperatorController,
      RunsController,
      ServiceController,
      SessionsController,
      StreamsController,
      TenantsController,
      VersionsController,
      WebhooksController,
    ],
    providers: [
      { provide: APP_FILTER, useClass: ErrorsFilter },
      { provide: APP_INTERCEPTOR, useClass: CallInterceptor },
      { provide: GatewaySettings, useValue: settings },
      { provide: BlobStore, useValue: blobs },
      {
        provide: RunStore,
        inject: [DataSource, Queues],
        useFactory: (database: DataSource, queues: Queues) => new RunStore(database, queues),
      },
      {
        provide: LedgerClient,
        inject: [Settings, Queues],
        useFactory: (all: Settings, queues: Queues) => new LedgerClient(all, queues),
      },
      {
        provide: VerifyClient,
        inject: [Queues, LedgerClient],
        useFactory: (queues: Queues, ledger: LedgerClient) => new VerifyClient(queues, blobs, ledger),
      },
      Attachments,
      Courier,
      Doorkeeper,
      EventPages,
      GameViews,
      Idempotency,
      Judge,
      Models,
      PlayAddresses,
      PlayServer,
      QueueWatch,
      RateLimiter,
      Retention,
      RunEndedProcessor,
      RunReports,
      RunStarter,
      RunViews,
      SessionFeeds,
      SessionViews,
      Sessions,
      Streams,
      Submissions,
      Upkeep,
      VersionFiles,
      WebhookRepository,
    ],
  };
}

import { StandardSchemaValidationPipe } from '@nestjs/common';
import { NestFactory } from '@nestjs/core';
import { type TcpOptions, Transport } from '@nestjs/microservices';
import { FastifyAdapter, type NestFastifyApplication } from '@nestjs/platform-fastify';
import { DocumentBuilder, SwaggerModule } from '@nestjs/swagger';
import { Log, nestOptions, platformModule, Queues, type ServiceContext } from '@ninegate/platform';
import { DataSource } from 'typeorm';
import { ledgerSchema } from './database/schema.js';
import { FinanceController } from './finance/finance.controller.js';
import { CallsController } from './intake/calls.controller.js';
import { Ledger } from './ledger.js';
import { registerMetrics } from './metrics.js';
import { readSettings } from './settings.js';
import { Upkeep } from './upkeep.js';

class LedgerModule {}

function serveOpenApi(app: NestFastifyApplication): void {
  const about = new DocumentBuilder().setTitle('Ninegate finance API').setVersion('1').addBearerAuth().build();
  SwaggerModule.setup('openapi', app, () => SwaggerModule.createDocument(app, about), {
    ui: false,
    raw: ['json'],
    jsonDocumentUrl: 'openapi.json',
  });
}

export async function startLedger(context: ServiceContext): Promise<NestFastifyApplication> {
  const settings = readSettings(context.settings);
  const stopping = new AbortController();
  const module = {
    module: LedgerModule,
    imports: [await platformModule(context, ledgerSchema)],
    controllers: [CallsController, FinanceController],
    providers: [
      {
        provide: Ledger,
        inject: [DataSource],
        useFactory: (database: DataSource) => Ledger.open(database, settings, stopping.signal),
      },
      {
        provide: Upkeep,
        inject: [Ledger, Queues, Log],
        useFactory: (ledger: Ledger, queues: Queues, log: Log) => new Upkeep(ledger, queues, log, stopping),
      },
    ],
  };
  const app = await NestFactory.create<NestFastifyApplication>(module, new FastifyAdapter(), nestOptions(context));
  app.useGlobalPipes(new StandardSchemaValidationPipe());
  serveOpenApi(app);
  registerMetrics(app.get(Ledger), context.health.metrics);

  const host = settings.NINEGATE_HOST;
  const port = Number(new URL(settings.NINEGATE_LEDGER_URL).port);
  app.connectMicroservice<TcpOptions>({ transport: Transport.TCP, options: { host, port } });
  await app.startAllMicroservices();
  await app.listen(settings.NINEGATE_FINANCE_PORT, host);
  return app;
}

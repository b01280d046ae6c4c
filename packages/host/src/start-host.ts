import type { Provider, Type } from '@nestjs/common';
import { NestFactory } from '@nestjs/core';
import { Health, Log, nestOptions, platformModule, Queues, type ServiceContext, Settings } from '@ninegate/platform';
import { RUN_MIGRATIONS } from '@ninegate/runs';
import { DataSource } from 'typeorm';
import { HostServices } from './hosting/host-services.js';
import { PhaseWork, RunProcessor } from './hosting/run.processor.js';

class HostModule {}

const hostServices: Provider = {
  provide: HostServices,
  inject: [Settings, DataSource, Queues, Health, Log],
  useFactory: (...parts: Parameters<typeof HostServices.open>) => HostServices.open(...parts),
};

/** Starts the Nest application that works one phase of every run. */
export async function startHost(context: ServiceContext, work: Type<PhaseWork>, providers: Provider[] = []) {
  return NestFactory.createApplicationContext(
    {
      module: HostModule,
      imports: [await platformModule(context, { migrations: RUN_MIGRATIONS })],
      providers: [hostServices, RunProcessor, { provide: PhaseWork, useClass: work }, ...providers],
    },
    nestOptions(context),
  );
}

import type { INestApplicationContext } from '@nestjs/common';
import { NestFactory } from '@nestjs/core';
import { Harness } from '@ninegate/harness';
import { nestOptions, platformModule, Queues, type ServiceContext } from '@ninegate/platform';
import { Browsers, type Player } from './browsers.js';
import { VerifyWorker } from './verify-worker.js';

class VerifierModule {}

export async function startVerifier(
  context: ServiceContext,
  startPlayer: () => Promise<Player> = () => Harness.start({ chromium: context.settings.env.NINEGATE_CHROMIUM }),
): Promise<INestApplicationContext> {
  const module = {
    module: VerifierModule,
    imports: [await platformModule(context)],
    providers: [
      { provide: Browsers, useValue: new Browsers(startPlayer) },
      {
        provide: VerifyWorker,
        inject: [Queues, Browsers],
        useFactory: (queues: Queues, browsers: Browsers) => new VerifyWorker(context, queues, browsers),
      },
    ],
  };
  return NestFactory.createApplicationContext(module, nestOptions(context));
}

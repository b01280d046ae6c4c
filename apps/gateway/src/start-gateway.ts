import { NestFactory } from '@nestjs/core';
import { FastifyAdapter, type NestFastifyApplication } from '@nestjs/platform-fastify';
import { nestOptions, type ServiceContext } from '@ninegate/platform';
import { gatewayModule } from './gateway.module.js';
import { prepareApiServer, SERVER_OPTIONS } from './http/api-server.js';
import { serveConsole } from './http/console-files.js';
import { PlayAddresses } from './play/play-addresses.js';
import { PlayServer } from './play/play-server.js';
import { GatewaySettings } from './settings.js';
import { Doorkeeper } from './tenants/doorkeeper.js';

export async function startGateway(context: ServiceContext): Promise<NestFastifyApplication> {
  const adapter = new FastifyAdapter({ ...SERVER_OPTIONS, skipMiddie: true });
  const options = { ...nestOptions(context), bodyParser: false };
  const app = await NestFactory.create<NestFastifyApplication>(await gatewayModule(context), adapter, options);
  const settings = app.get(GatewaySettings);
  const server = adapter.getInstance();

  // First, since every address that the API gives out names its port.
  await app.get(PlayServer).listen();
  await prepareApiServer(server, app.get(Doorkeeper), settings, context.health);
  await serveConsole(server, app.get(PlayAddresses).originOf('*'));
  await app.listen(settings.values.NINEGATE_GATEWAY_PORT, settings.values.NINEGATE_HOST);
  return app;
}

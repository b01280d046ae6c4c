import { createRequire } from 'node:module';
import { Controller } from '@nestjs/common';
import { Health } from '@ninegate/platform';
import { openApiDocument } from './openapi.js';
import { Serves, type Call } from './serves.js';

const { version } = createRequire(import.meta.url)('../../package.json') as { version: string };

@Controller()
export class ServiceController {
  private document?: Record<string, unknown>;

  constructor(private readonly health: Health) {}

  @Serves('health')
  async readiness({ reply }: Call<'health'>) {
    const { ready, components } = await this.health.readiness();
    if (!ready) reply.status(503);
    return { status: ready ? 'ok' : 'unready', version, components };
  }

  @Serves('openApi')
  openApi() {
    return (this.document ??= openApiDocument(version));
  }
}

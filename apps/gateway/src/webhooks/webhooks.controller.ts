import { Controller } from '@nestjs/common';
import { RunStore } from '@ninegate/runs';
import { unusable } from '../http/refusals.js';
import { Serves, type Call } from '../http/serves.js';
import { addressesOf, newWebhookSecret } from './post-webhook.js';
import { WebhookRepository } from './webhooks.repository.js';

@Controller()
export class WebhooksController {
  constructor(
    private readonly store: RunStore,
    private readonly webhooks: WebhookRepository,
  ) {}

  @Serves('setWebhook')
  async set({ caller, body: { url }, commit }: Call<'setWebhook'>) {
    const webhook = { url, secret: newWebhookSecret(), mayBePrivate: caller.scopes.includes('operator') };
    await addressesOf(webhook).catch((error: Error) => {
      throw unusable(`This address cannot be used: ${error.message}.`);
    });
    return commit(async ({ tx }) => {
      await this.webhooks.set(tx, caller.tenantId, webhook);
      return { url, secret: webhook.secret };
    });
  }

  @Serves('getWebhook')
  async get({ caller: { tenantId }, limit }: Call<'getWebhook'>) {
    const { sql } = this.store;
    const url = (await this.webhooks.find(sql, tenantId))?.url ?? null;
    return { url, deliveries: await this.webhooks.deliveriesOf(sql, tenantId, limit) };
  }

  @Serves('deleteWebhook')
  remove({ caller, commit }: Call<'deleteWebhook'>) {
    return commit(({ tx }) => this.webhooks.remove(tx, caller.tenantId));
  }
}

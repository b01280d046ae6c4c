import { HttpException, Injectable } from '@nestjs/common';
import { Seal } from '@ninegate/platform';
import { isSqlError, RunStore, selectOne, type UnitOfWork } from '@ninegate/runs';
import { hashOf } from '@ninegate/workspace';
import type { FastifyReply } from 'fastify';
import { z } from 'zod';
import { GatewaySettings } from '../settings.js';
import { bodyOf, parsePart } from './parse-input.js';
import { unusable } from './refusals.js';
import type { Commit } from './serves.js';

const Key = z.string().min(1).max(255).optional();
const Row = z.object({ fingerprint: z.string(), sealedResponse: z.string() });
const Sealed = z.object({ response: z.unknown().optional() });

const MOST_DEADLOCKS = 3;

/**
 * A call's key and response are stored in the transaction that makes its change. So a crash leaves both or neither,
 * and a repeat that races the first waits on the key's row and then finds the response.
 */
@Injectable()
export class Idempotency {
  private readonly seal: Seal;

  constructor(
    private readonly store: RunStore,
    { values }: GatewaySettings,
  ) {
    // A response may hold a new key or a webhook's secret.
    this.seal = new Seal(values.NINEGATE_SECRET, 'idempotent responses');
  }

  async once(reply: FastifyReply, handle: (commit: Commit) => Promise<unknown>): Promise<unknown> {
    const { method, url, headers, caller } = reply.request;
    const key = method === 'GET' ? undefined : parsePart(Key, headers['idempotency-key'], 'header', 'Idempotency-Key');
    if (key === undefined) return handle((change) => this.transact(change));

    const id = hashOf(JSON.stringify([caller.tenantId, caller.userId, key]));
    const fingerprint = hashOf(JSON.stringify([method, url, caller.scopes, hashOf(bodyOf(reply.request))]));
    const recall = async () => {
      const row = await selectOne(this.store.sql, Row, 'SELECT * FROM idempotent_calls WHERE id = ?', [id]);
      if (!row) return undefined;
      if (row.fingerprint !== fingerprint) throw unusable('This idempotency key was used for a different call.');
      reply.header('idempotent-replayed', 'true');
      return Sealed.parse(this.seal.open(row.sealedResponse, id));
    };
    const commit: Commit = (change) =>
      this.transact(async (work) => {
        await work.tx.query('INSERT INTO idempotent_calls (id, fingerprint, sealedResponse, createdAt) VALUES (?)', [
          [id, fingerprint, '', Date.now()],
        ]);
        const response = await change(work);
        const sealed = this.seal.close({ response }, id);
        await work.tx.query('UPDATE idempotent_calls SET sealedResponse = ? WHERE id = ?', [sealed, id]);
        return response;
      });

    const known = await recall();
    if (known) return known.response;
    try {
      return await handle(commit);
    } catch (error) {
      // A twin that won the race may be the very reason for the refusal.
      const twin = (error instanceof HttpException || isSqlError(error, 'ER_DUP_ENTRY')) && (await recall());
      if (twin) return twin.response;
      throw error;
    }
  }

  private async transact<Result>(change: (work: UnitOfWork) => Promise<Result>): Promise<Result> {
    for (let deadlocks = 0; ; deadlocks++) {
      try {
        return await this.store.transaction(change);
      } catch (error) {
        if (!isSqlError(error, 'ER_LOCK_DEADLOCK') || deadlocks === MOST_DEADLOCKS) throw error;
      }
    }
  }
}

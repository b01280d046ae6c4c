import { fork } from 'node:child_process';
import { once } from 'node:events';
import http, { type IncomingMessage } from 'node:http';
import { buffer } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { createGatewayClient } from '@ninegate/client';
import { RUN_MIGRATIONS, RunStore } from '@ninegate/runs';
import { BlobStore, openObjectStore } from '@ninegate/workspace';
import { createParser } from 'eventsource-parser';
import { freePort } from '../support/free-port.js';
import { openPlatform } from '../support/platform.js';
import { round, workerOver } from '../support/worker-stand-in.js';

const KEY = 'the-operator-key-of-the-benchmark';
const HEADERS = { authorization: `Bearer ${KEY}`, 'x-user-id': 'local' };
const MAIN = new URL('../../apps/gateway/dist/main.js', import.meta.url);
const [RUNS, READERS_PER_RUN, ROUNDS] = [100, 10, 20];
const SEED_GAMES = 50;

const median = (values: number[]) => values.toSorted((a, b) => a - b)[values.length >> 1]!;
const times = <Value>(count: number, make: (index: number) => Value) =>
  Array.from({ length: count }, (_, n) => make(n));

function seededRandom(seed: number) {
  return () => (seed = (seed * 48_271) % 2_147_483_647) / 2_147_483_647;
}

/** Built gateways as real processes, over a database of their own. The benchmark does the workers' part. */
async function openSite(replicas: number) {
  const platform = await openPlatform({ migrations: RUN_MIGRATIONS });
  const store = new RunStore(platform.database, platform.queues);
  const worker = workerOver(store, new BlobStore(await openObjectStore(platform.settings)));
  const env = {
    ...platform.settings.env,
    NINEGATE_PLAY_PORT: '0',
    NINEGATE_BOOTSTRAP_KEY: KEY,
    NINEGATE_LEDGER_URL: `tcp://127.0.0.1:${await freePort()}`,
    NINEGATE_MODEL_BASE_URL: 'http://model.invalid',
    NINEGATE_MODEL_API_KEY: 'unused',
  };
  async function start(port: number) {
    const child = fork(MAIN, {
      env: { ...env, NINEGATE_GATEWAY_PORT: `${port}` },
      execArgv: [],
      stdio: ['ignore', 2, 2, 'ipc'],
    });
    const gone = once(child, 'exit');
    await Promise.race([
      once(child, 'message'),
      gone.then(() => Promise.reject(new Error('The gateway did not start'))),
    ]);
    return { port, url: `http://127.0.0.1:${port}`, kill: () => (child.kill('SIGKILL'), gone) };
  }
  const gateways = await Promise.all(times(replicas, async () => start(await freePort())));
  const api = createGatewayClient({ baseUrl: gateways[0]!.url, apiKey: KEY });
  const limits = { userActiveRuns: 1000, userRequestsPerMinute: 1_000_000, requestsPerMinute: 1_000_000 };
  await api.putTenant({ tenantId: 'local', body: { name: 'local', limits } });
  return {
    sql: store.sql,
    gateways,
    async newRun() {
      const { runId } = await api.startRun({ body: { text: 'A goose gym' } });
      return { runId, ...(await worker.claim(runId)) };
    },
    async crash(index: number) {
      await gateways[index]!.kill();
      gateways[index] = await start(gateways[index]!.port);
    },
    async close() {
      await Promise.all(gateways.map(({ kill }) => kill()));
      await platform.close();
    },
  };
}
type Site = Awaited<ReturnType<typeof openSite>>;

async function get(url: string, headers = {}): Promise<IncomingMessage> {
  const [response] = await once(
    http.get(url, { headers: { ...HEADERS, ...headers } }).on('error', () => {}),
    'response',
  );
  if (response.statusCode !== 200) throw new RangeError(`${url} answered ${response.statusCode}`);
  return response;
}

/** Drops its connection after a random number of events, and comes back to any replica. */
async function fickleReader(site: Site, runId: string, random: () => number, onOpen: () => void) {
  const seen: string[] = [];
  let [cursor, ended, connections] = ['', false, 0];
  while (!ended) {
    let left = 1 + Math.floor(random() * 150);
    const parser = createParser({
      onEvent({ id, data }) {
        if (left <= 0 || !id) return;
        left -= 1;
        cursor = id;
        const event = JSON.parse(data);
        seen.push(event.id);
        ended = event.type === 'REPLY_END';
      },
    });
    try {
      const { url } = site.gateways[Math.floor(random() * site.gateways.length)]!;
      const response = await get(`${url}/runs/${runId}/stream`, cursor ? { 'last-event-id': cursor } : {});
      if (connections++ === 0) onOpen();
      for await (const chunk of response.setEncoding('utf8')) {
        parser.feed(chunk);
        if (left <= 0) break;
      }
    } catch (error) {
      if (error instanceof RangeError) throw error;
      await sleep(50);
    }
  }
  return { runId, seen, connections };
}

async function measureStreams() {
  const site = await openSite(2);
  try {
    const runs = await Promise.all(times(RUNS, () => site.newRun()));
    const opened: Promise<void>[] = [];
    const reading = Promise.all(
      times(RUNS * READERS_PER_RUN, (index) => {
        let onOpen = () => {};
        opened.push(new Promise((resolve) => (onOpen = resolve)));
        return fickleReader(site, runs[index % RUNS]!.runId, seededRandom(7919 * (index + 1)), onOpen);
      }),
    );
    await Promise.race([Promise.all(opened), reading]);

    let crashed: Promise<void> | undefined;
    for (let step = 0; step < ROUNDS; step++) {
      if (step === ROUNDS / 2) crashed = site.crash(1);
      await Promise.all(runs.map((one) => one.emit(round(`第 ${step} 轮`))));
    }
    await crashed;
    await Promise.all(runs.map((one) => one.end()));
    const readers = await reading;

    const logs = new Map<string, string[]>(runs.map(({ runId }) => [runId, []]));
    for (const { runId, body } of await site.sql.query('SELECT * FROM events ORDER BY runId, seq')) {
      logs.get(runId)!.push(JSON.parse(body).id);
    }
    const total = (count: (reader: (typeof readers)[number], log: string[]) => number) =>
      readers.reduce((sum, reader) => sum + count(reader, logs.get(reader.runId)!), 0);
    const faults = {
      lost: total(({ seen }, log) => log.filter((id) => !seen.includes(id)).length),
      repeated: total(({ seen }) => seen.length - new Set(seen).size),
      'out of order': total(({ seen }, log) => seen.filter((id, index) => id !== log[index]).length),
    };
    const reconnects = total(({ connections }) => connections - 1);
    const load = `${readers.length} streams over ${RUNS} runs, ${total(({ seen }) => seen.length)} events, a replica killed`;
    return [
      ...Object.entries(faults).map(([fault, value]) => ({
        name: `Events ${fault} (${load})`,
        value,
        target: '0',
        met: value === 0,
      })),
      {
        name: 'Reconnections meanwhile',
        value: reconnects,
        target: 'at least 1 a stream',
        met: reconnects >= readers.length,
      },
    ];
  } finally {
    await site.close();
  }
}

/** Real games, then copies of them under other ids, all of one user. */
async function fill(site: Site, games: number) {
  await Promise.all(
    times(SEED_GAMES, async () => {
      const one = await site.newRun();
      await one.emit(times(6, (step) => round(`Round ${step} `.repeat(20))).flat());
      await one.end();
    }),
  );
  for (const table of ['games', 'versions', 'runs', 'run_requests', 'events']) {
    const described: { Field: string }[] = await site.sql.query(`SHOW COLUMNS FROM ${table}`);
    const columns = described.map(({ Field }) => Field).filter((column) => column !== 'ordinal');
    await site.sql.query(`CREATE TABLE seed AS SELECT * FROM ${table}`);
    for (let copy = 1; copy < games / SEED_GAMES; copy++) {
      const values = columns.map((column) =>
        /^(id|(game|run|session|thread)Id)$/.test(column) ? `LEFT(SHA2(CONCAT(${copy}, ${column}), 256), 32)` : column,
      );
      await site.sql.query(`INSERT INTO ${table} (${columns.join()}) SELECT ${values.join()} FROM seed`);
    }
    await site.sql.query('DROP TABLE seed');
    await site.sql.query(`ANALYZE TABLE ${table}`);
  }
  const runs: { id: string }[] = await site.sql.query('SELECT id FROM runs ORDER BY REVERSE(id), id');
  const [middle] = await site.sql.query('SELECT * FROM games ORDER BY createdAt, id LIMIT 1 OFFSET ?', [games / 2]);
  return { site, runs, middle };
}

async function measureGrowth() {
  const sites = await Promise.all([openSite(1), openSite(1)]);
  try {
    const stores = [await fill(sites[0], 500), await fill(sites[1], 5000)];
    type Store = (typeof stores)[number];
    // Each replay is of another run, so that none is served from the gateway's memory.
    const paths = {
      'Listing 50 games': () => '/games',
      'Listing 50 games from the middle': ({ middle }: Store) => `/games?after=${middle.createdAt}-${middle.id}`,
      'Listing 50 runs': () => '/runs',
      'Replaying a run': ({ runs }: Store, sample: number) => `/runs/${runs[(sample * runs.length) / 100]!.id}/stream`,
    };
    const measures = [];
    for (const [name, pathOf] of Object.entries(paths)) {
      const samples: number[][] = [[], []];
      for (let sample = 0; sample < 100; sample++) {
        for (const [index, store] of stores.entries()) {
          const startedMs = performance.now();
          const body = await buffer(await get(store.site.gateways[0]!.url + pathOf(store, sample)));
          samples[index]!.push(performance.now() - startedMs);
          if (body.length < 10_000) throw new Error(`${name} gave only ${body.length} bytes`);
        }
      }
      const [small, large] = samples.map(median) as [number, number];
      measures.push({
        name: `${name}, with 5,000 games and their events stored against 500 (${large.toFixed(1)} ms, ${small.toFixed(1)} ms)`,
        value: large / small,
        target: 'at most 2×',
        met: large <= 2 * small,
      });
    }
    return measures;
  } finally {
    await Promise.all(sites.map((site) => site.close()));
  }
}

export async function run() {
  return [...(await measureStreams()), ...(await measureGrowth())];
}

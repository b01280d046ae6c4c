import 'reflect-metadata';
import { collectDefaultMetrics } from 'prom-client';
import { Health } from './health/health.js';
import { ServiceSettings, Settings, SettingsError } from './settings/settings.js';
import { Log } from './telemetry/log.js';
import { secretHider } from './telemetry/secrets.js';
import { startTracing } from './telemetry/tracing.js';

export interface ServiceContext {
  settings: Settings;
  log: Log;
  health: Health;
}

export function serviceContext(name: string, env: NodeJS.ProcessEnv): ServiceContext {
  const settings = new Settings(env);
  return { settings, log: new Log(name, settings), health: new Health() };
}

/** Options for `NestFactory`: a failed start is thrown to `runService`, which reports it. */
export const nestOptions = ({ log }: ServiceContext) => ({ logger: log.forNest(), abortOnError: false });

/** `sysexits.h`'s code for a bad configuration. A supervisor gains nothing by restarting after it. */
const BAD_SETTINGS_EXIT_CODE = 78;

const DRAIN_LIMIT_MS = 60_000;

type Start = (context: ServiceContext) => Promise<{ close(): Promise<void> }>;

/** A service's whole `main`. A parent that forked it hears `ready`, and its death ends the service too. */
export async function runService(name: string, start: Start): Promise<void> {
  try {
    const context = serviceContext(name, process.env);
    const { settings, log, health } = context;
    const stopRequested = new Promise((resolve) => {
      for (const event of ['SIGTERM', 'SIGINT', 'disconnect']) process.on(event, resolve);
    });
    const stopTracing = await startTracing(name, settings);
    const app = await start(context);
    const { NINEGATE_HEALTH_PORT, NINEGATE_HOST } = settings.read(ServiceSettings);
    if (NINEGATE_HEALTH_PORT !== undefined) {
      collectDefaultMetrics({ register: health.metrics, eventLoopMonitoringPrecision: 100 });
      await health.listen(NINEGATE_HEALTH_PORT, NINEGATE_HOST);
    }
    log.info('Ready');
    if (process.connected) process.send?.('ready');

    await stopRequested;
    setTimeout(() => process.exit(1), DRAIN_LIMIT_MS);
    health.watch('draining', () => Promise.reject(new Error('The service is stopping')));
    await app.close();
    await stopTracing().catch((err: unknown) => log.warn({ err }, 'The last spans could not be sent'));
    process.exit(0);
  } catch (error) {
    const badSettings = error instanceof SettingsError;
    const cause = badSettings ? error.message : error instanceof Error ? error.stack : String(error);
    console.error(secretHider(new Settings(process.env))(`${name}: ${cause}`));
    process.exit(badSettings ? BAD_SETTINGS_EXIT_CODE : 1);
  }
}

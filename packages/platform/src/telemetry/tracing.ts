import { z } from 'zod';
import type { Settings } from '../settings/settings.js';

export const TraceSettings = z.object({
  /** Where OTLP protobuf traces are posted, such as `http://collector:4318/v1/traces`. */
  NINEGATE_OTLP_TRACES_URL: z.url({ protocol: /^https?$/ }).optional(),
  NINEGATE_TRACE_PROMPTS: z.stringbool().default(false),
});

/** Returns the function that flushes and stops it. Nothing is loaded unless there is somewhere to send spans. */
export async function startTracing(serviceName: string, settings: Settings): Promise<() => Promise<void>> {
  const url = settings.read(TraceSettings).NINEGATE_OTLP_TRACES_URL;
  if (!url) return async () => {};
  const [{ NodeSDK }, { OTLPTraceExporter }] = await Promise.all([
    import('@opentelemetry/sdk-node'),
    import('@opentelemetry/exporter-trace-otlp-proto'),
  ]);
  const sdk = new NodeSDK({
    serviceName,
    traceExporter: new OTLPTraceExporter({ url }),
    autoDetectResources: false,
    metricReaders: [],
    logRecordProcessors: [],
  });
  sdk.start();
  return () => sdk.shutdown();
}

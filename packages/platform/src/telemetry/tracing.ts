import { SpanKind } from '@opentelemetry/api';
import type { tracing } from '@opentelemetry/sdk-node';
import { z } from 'zod';
import type { Settings } from '../settings/settings.js';

export const TraceSettings = z.object({
  /** Where OTLP protobuf traces are posted, such as `http://collector:4318/v1/traces`. */
  NINEGATE_OTLP_TRACES_URL: z.url({ protocol: /^https?$/ }).optional(),
  NINEGATE_TRACE_PROMPTS: z.stringbool().default(false),
});

/** A trace begins with a call to the API. BullMQ would also begin one for each look at a queue. */
function samplerOf({ ParentBasedSampler, SamplingDecision }: typeof tracing): tracing.Sampler {
  return new ParentBasedSampler({
    root: {
      shouldSample: (_context, _traceId, _name, kind) => ({
        decision: kind === SpanKind.SERVER ? SamplingDecision.RECORD_AND_SAMPLED : SamplingDecision.NOT_RECORD,
      }),
    },
  });
}

/** Returns the function that flushes and stops it. Nothing is loaded unless there is somewhere to send spans. */
export async function startTracing(serviceName: string, settings: Settings): Promise<() => Promise<void>> {
  const url = settings.read(TraceSettings).NINEGATE_OTLP_TRACES_URL;
  if (!url) return async () => {};
  const [{ NodeSDK, tracing }, { OTLPTraceExporter }] = await Promise.all([
    import('@opentelemetry/sdk-node'),
    import('@opentelemetry/exporter-trace-otlp-proto'),
  ]);
  const sdk = new NodeSDK({
    serviceName,
    traceExporter: new OTLPTraceExporter({ url }),
    sampler: samplerOf(tracing),
    autoDetectResources: false,
    metricReaders: [],
    logRecordProcessors: [],
  });
  sdk.start();
  return () => sdk.shutdown();
}

import { z } from 'zod';

export class SettingsError extends Error {}

/** The `NINEGATE_*` variables of one process. Each feature reads its own with a schema. */
export class Settings {
  readonly env: Readonly<Record<string, string>>;

  constructor(env: NodeJS.ProcessEnv) {
    // An empty value, as a `.env` template or a compose file leaves it, means unset.
    this.env = Object.fromEntries(
      Object.entries(env).filter((pair): pair is [string, string] => pair[0].startsWith('NINEGATE_') && !!pair[1]),
    );
  }

  /** Throws with the name of each bad setting, and never its value. */
  read<Schema extends z.ZodType>(schema: Schema): z.output<Schema> {
    const parsed = schema.safeParse(this.env);
    if (parsed.success) return parsed.data;
    const lines = parsed.error.issues.map(({ path, message }) => {
      const name = String(path[0]);
      return name in this.env ? `${name}: ${message}` : `${name} is not set`;
    });
    throw new SettingsError(lines.join('\n'));
  }
}

export const Port = z.coerce.number().int().min(0).max(65_535);

/** How long a silent worker keeps its job before another takes it. */
export const LeaseSettings = z.object({ NINEGATE_LEASE_S: z.coerce.number().positive().max(86_400).default(20) });

export const ServiceSettings = z.object({
  NINEGATE_HOST: z.string().default('127.0.0.1'),
  /** Liveness, readiness and metrics. Not served when unset. */
  NINEGATE_HEALTH_PORT: Port.optional(),
  NINEGATE_LOG_LEVEL: z.enum(['debug', 'info', 'warn', 'error', 'silent']).default('info'),
  NINEGATE_REDIS_URL: z.url({ protocol: /^rediss?$/ }),
  NINEGATE_REDIS_PREFIX: z
    .string()
    .regex(/^[\w-]+$/)
    .default('ninegate'),
  ...LeaseSettings.shape,
});

export const DatabaseSettings = z.object({ NINEGATE_DATABASE_URL: z.url({ protocol: /^(mysql|mariadb)$/ }) });

/** Shared by every service but the verifier. Keys for signing and encrypting are derived from it. */
export const SecretSettings = z.object({ NINEGATE_SECRET: z.string().min(32) });

export const ModelSettings = z.object({
  NINEGATE_MODEL_BASE_URL: z.url({ protocol: /^https?$/ }).optional(),
  NINEGATE_MODEL_API_KEY: z.string().optional(),
  NINEGATE_MODEL: z.string().default('MiniMax-M3'),
});

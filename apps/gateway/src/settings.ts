import { ModelSettings, Port, SecretSettings, ServiceSettings, type Settings } from '@ninegate/platform';
import { z } from 'zod';

/** In `NINEGATE_PLAY_URL`, it stands for the game's id, which gives each game an origin of its own. */
export const GAME_LABEL = '{game}';

const CommaList = z.string().transform((list) => list.split(',').map((item) => item.trim()));

const Schema = z.object({
  ...ModelSettings.shape,
  ...SecretSettings.shape,
  NINEGATE_HOST: ServiceSettings.shape.NINEGATE_HOST,
  NINEGATE_GATEWAY_PORT: Port.default(8900),
  NINEGATE_PLAY_PORT: Port.default(8901),
  NINEGATE_PLAY_URL: z
    .string()
    .regex(
      /^https?:\/\/(\{game\}\.)?[\w.-]+(:\d+)?\/?$/,
      'expected an origin, such as https://play.example.com or https://{game}.play.example.com',
    )
    .transform((url) => url.replace(/\/$/, ''))
    .optional(),
  NINEGATE_BOOTSTRAP_KEY: z
    .string()
    .regex(/^[!-~]{24,200}$/, 'expected 24 to 200 visible characters')
    .optional(),
  NINEGATE_TRUST_USER_HEADER: z.stringbool().default(false),
  NINEGATE_CORS_ORIGINS: CommaList.optional(),
  /** Models that a caller may choose, besides those that policy names. */
  NINEGATE_OTHER_MODELS: CommaList.optional(),
  /** At least two, so that no open step can have written a blob that long ago. */
  NINEGATE_RETENTION_DAYS: z.coerce.number().min(2).default(30),
  NINEGATE_WEBHOOK_RETRY_S: z.coerce.number().positive().default(5),
});

export class GatewaySettings {
  readonly values: z.output<typeof Schema>;

  constructor(settings: Settings) {
    this.values = settings.read(Schema);
  }
}

import path from 'node:path';
import { z } from 'zod';
import { FolderStore } from './folder-store.js';
import type { ObjectStore } from './object-store.js';

const S3Settings = z.object({
  NINEGATE_S3_ENDPOINT: z.url({ protocol: /^https?$/ }),
  NINEGATE_S3_BUCKET: z.string(),
  NINEGATE_S3_ACCESS_KEY_ID: z.string(),
  NINEGATE_S3_SECRET_ACCESS_KEY: z.string(),
  NINEGATE_S3_REGION: z.string().default('us-east-1'),
  NINEGATE_S3_PATH_STYLE: z.stringbool().default(true),
});

interface SettingsReader {
  readonly env: Readonly<Record<string, string>>;
  read<Schema extends z.ZodType>(schema: Schema): z.output<Schema>;
}

/** Any one S3 setting chooses S3, so that a half-configured replica fails rather than fill a local folder. */
export async function openObjectStore(settings: SettingsReader): Promise<ObjectStore> {
  if (!Object.keys(settings.env).some((name) => name.startsWith('NINEGATE_S3_'))) {
    return new FolderStore(path.resolve(settings.read(z.object({ NINEGATE_HOME: z.string() })).NINEGATE_HOME, 'store'));
  }
  const s3 = settings.read(S3Settings);
  // Loaded on demand: the AWS client is slow to import, and a local stack never needs it.
  const { S3Store } = await import('./s3-store.js');
  return new S3Store({
    endpoint: s3.NINEGATE_S3_ENDPOINT,
    bucket: s3.NINEGATE_S3_BUCKET,
    region: s3.NINEGATE_S3_REGION,
    accessKeyId: s3.NINEGATE_S3_ACCESS_KEY_ID,
    secretAccessKey: s3.NINEGATE_S3_SECRET_ACCESS_KEY,
    forcePathStyle: s3.NINEGATE_S3_PATH_STYLE,
  });
}

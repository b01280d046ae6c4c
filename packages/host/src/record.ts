import { writeFile } from 'node:fs/promises';
import { Id, RunOptions } from '@ninegate/contracts';
import { openDatabase, Settings } from '@ninegate/platform';
import { z } from 'zod';
import { recordingFile, recordRun } from './models/recordings.js';

const usage = z.tuple([Id, RunOptions.shape.recording.unwrap()]).safeParse(process.argv.slice(2));
if (!usage.success) {
  console.error('Usage: npm run record -- RUN_ID goose-gym');
  process.exit(2);
}
const [runId, name] = usage.data;
const database = await openDatabase(new Settings(process.env), {});
const recording = await recordRun(database, runId).finally(() => database.destroy());
await writeFile(recordingFile(name), `${JSON.stringify(recording, null, 1)}\n`);

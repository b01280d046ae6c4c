// Preloaded into the writer, so that its default backoff sits out minutes in no time. The log has each wait.
import { syncBuiltinESMExports } from 'node:module';
import timers from 'node:timers/promises';

const LONGEST_REAL_MS = 2000;

if (process.argv[1]?.endsWith('writer/dist/main.js')) {
  const { setTimeout: sleep } = timers;
  timers.setTimeout = (ms = 0, ...rest) => {
    if (ms <= LONGEST_REAL_MS) return sleep(ms, ...rest);
    console.log(`Skipped a wait of ${Math.floor(ms)} ms`);
    return sleep(0, ...rest);
  };
  syncBuiltinESMExports();
}

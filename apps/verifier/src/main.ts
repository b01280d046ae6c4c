import { runService } from '@ninegate/platform';
import { startVerifier } from './start-verifier.js';

await runService('verifier', startVerifier);

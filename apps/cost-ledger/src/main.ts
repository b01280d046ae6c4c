import { runService } from '@ninegate/platform';
import { startLedger } from './start-ledger.js';

await runService('cost-ledger', startLedger);

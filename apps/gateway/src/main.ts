import { runService } from '@ninegate/platform';
import { startGateway } from './start-gateway.js';

await runService('gateway', startGateway);

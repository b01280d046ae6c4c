import { startHost } from '@ninegate/host';
import { runService } from '@ninegate/platform';
import { StudioWork } from './leader/studio.work.js';

await runService('studio-team', (context) => startHost(context, StudioWork));

import { HostServices, startHost } from '@ninegate/host';
import { Queues, runService } from '@ninegate/platform';
import { VerifyClient } from '@ninegate/verification';
import { WriterWork } from './writer/writer.work.js';

const verifyClient = {
  provide: VerifyClient,
  inject: [Queues, HostServices],
  useFactory: (queues: Queues, { blobs, ledger }: HostServices) => new VerifyClient(queues, blobs, ledger),
};

await runService('writer', (context) => startHost(context, WriterWork, [verifyClient]));

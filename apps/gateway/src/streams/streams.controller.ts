import { Controller } from '@nestjs/common';
import { lastRunOf, RunStore } from '@ninegate/runs';
import { Serves, type Call } from '../http/serves.js';
import { visibleRun } from '../runs/run-views.js';
import { visibleSession } from '../sessions/sessions.repository.js';
import { Streams } from './streams.js';

@Controller()
export class StreamsController {
  constructor(
    private readonly store: RunStore,
    private readonly streams: Streams,
  ) {}

  @Serves('streamSession')
  async session(call: Call<'streamSession'>) {
    const recheck = () => visibleSession(this.store.sql, call);
    const { id: sessionId } = await recheck();
    const run = await lastRunOf(this.store.sql, 'sessionId', sessionId);
    await this.streams.serve(call.reply, { sessionId, run, oneRun: false, after: call.after, recheck });
  }

  @Serves('streamRun')
  async run({ caller, runId, after, reply }: Call<'streamRun'>) {
    const recheck = () => visibleRun(this.store.sql, caller, runId);
    const run = await recheck();
    await this.streams.serve(reply, { sessionId: run.sessionId, run, oneRun: true, after, recheck });
  }
}

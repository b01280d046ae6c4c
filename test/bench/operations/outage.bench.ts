import { httpError, startScriptedModel, toReply } from '../../support/scripted-model.js';
import { modelSettings, plainGame } from '../../support/scripted-runs.js';
import { startStack } from '../../support/stack.js';
import { atMost, noted } from './figures.js';

const OUTAGE_MS = 180_000;

/** In real time and with every setting at its default, the provider answers the writer with 429 and 529 alone. */
export async function run() {
  const script = plainGame();
  let firstAskedMs: number | undefined;
  let refusals = 0;
  const model = await startScriptedModel({
    ...script,
    writer() {
      const isOver = Date.now() - (firstAskedMs ??= Date.now()) > OUTAGE_MS;
      return isOver ? toReply(script.writer[0]!) : httpError(refusals++ % 2 ? 529 : 429);
    },
  });
  const stack = await startStack({ env: { ...modelSettings(model), NINEGATE_MODEL_RPM: '' } });
  try {
    const { runId } = await stack.client.startRun({ body: { text: 'A patient hen' } });
    const { status } = await stack.client.followRun(runId);
    return [
      atMost('Runs not delivered after three minutes of 429 and 529', Number(status !== 'delivered'), 0),
      noted('Calls refused in those minutes', refusals),
    ];
  } finally {
    await Promise.all([stack.stop(), model.close()]);
  }
}

import { Harness, type Judgement, type VerifyRequest } from '@ninegate/harness';
import { Failure, messageOf } from './failure.js';
import { oneLine } from './output/text.js';

/** Playwright's message is mostly the command line, among which the browser's own complaints are marked. */
function explainLaunch(error: unknown): never {
  if (!(error instanceof Error && error.cause)) throw error;
  const complaints = new Set(
    messageOf(error.cause)
      .match(/(?<=\[err\] ).*/g)
      ?.map(oneLine),
  );
  throw new Failure([error.message, ...complaints].slice(0, 5).join('\n'), { cause: error });
}

/** One verdict, in a browser of its own. */
export async function judge(chromium: string, request: VerifyRequest, signal?: AbortSignal): Promise<Judgement> {
  const harness = await Harness.start({ chromium }).catch(explainLaunch);
  try {
    return await harness.verify(request, signal);
  } finally {
    await harness.close();
  }
}

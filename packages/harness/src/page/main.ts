import { installAudio } from './audio.js';
import { installClock, now } from './clock.js';
import { installConfinement, removePeerConnections } from './confine.js';
import { installContexts } from './contexts.js';
import { installDomEvents } from './dom-events.js';
import { installDrawing } from './drawing.js';
import { PlayOver } from './driver.js';
import { installEngineTrap } from './engine.js';
import { installErrors } from './errors.js';
import { answer } from './host.js';
import { endPlay, playEnding, replay, report, takeIncidents, trace } from './journal.js';
import { installLoading, nextTask } from './loading.js';
import { type CallResult, RUNTIME_GLOBAL } from './protocol.js';
import { installRandom } from './random.js';
import { settings } from './settings.js';
import { type Tasks, tasks } from './tasks.js';
import { installPaintCount } from './watch/digest.js';
import { installInspection } from './watch/inspect.js';
import { installLeakWatch } from './watch/leaks.js';
import { installRejectionWatch } from './watch/rejections.js';
import { installSceneWatch } from './watch/scenes.js';

const { stringify } = JSON;

/** A game that needs more than this much processor time for each second of play is a slide show. */
const SLOWEST_PLAYABLE = 4;
let taskBeganMs = 0;

function overtime(cpuSeconds: number): void {
  if (playEnding()) return;
  const playedSeconds = Math.round((now() - taskBeganMs) / 1000);
  const message = `${playedSeconds} s of play took ${cpuSeconds} s of processor time, without drawing, so play was cut short.`;
  report(cpuSeconds > playedSeconds * SLOWEST_PLAYABLE ? 'slow-frames' : 'note', message);
  endPlay('left');
}

async function call(name: keyof Tasks, argument: never): Promise<string> {
  taskBeganMs = now();
  let value: unknown;
  try {
    value = await tasks[name](argument);
  } catch (error) {
    if (!(error instanceof PlayOver) && !playEnding()) throw error;
  }
  // A rejection is only announced in a later task.
  await nextTask();
  return progress(value);
}

/** Called through the debugger, in a page that hangs. Its value is the replay. */
const interrupted = () => progress(replay());

function progress(value: unknown): string {
  const result: CallResult = {
    value,
    ending: playEnding(),
    incidents: takeIncidents(),
    nowMs: now(),
    trace: trace.value,
  };
  return stringify(result);
}

removePeerConnections();
if (window === top && location.protocol === 'http:') {
  if (settings.storage) {
    localStorage.clear();
    sessionStorage.clear();
    for (const [key, value] of Object.entries(settings.storage)) localStorage.setItem(key, value);
  }
  installRandom(settings.seed);
  installClock();
  installErrors();
  installLoading();
  installConfinement();
  installAudio();
  installDomEvents();
  installEngineTrap();
  installContexts();
  installDrawing();
  installSceneWatch();
  installLeakWatch();
  installInspection();
  installPaintCount();
  installRejectionWatch();
  Object.defineProperty(globalThis, RUNTIME_GLOBAL, { value: Object.freeze({ call, answer, interrupted, overtime }) });
}

import type { Json, PlayerSave, PlaySpec } from '@ninegate/contracts';
import { differences, equal, list, show, valueAt } from '../page/spec/state.js';
import { type DesignPlay, Failure } from './design-play.js';
import type { GateOutcome } from './results.js';

/** Games save on a timer, so a loss is only believed after the longer pause. */
const PAUSES_MS = [1000, 61_000];
const ASKS_FOR_SAVES =
  /\bsave[ds]?\b.*\b(progress|game|automatic|reload)|\b(progress|game)\b.*\bsaved\b|auto-?sav|persist|存档|保存/i;

const isUnder = (path: string, declared: string) =>
  declared.split('.').every((key, index) => key === '*' || key === path.split('.')[index]);

/** Without a list in the spec, a game with an economy must keep its declared numbers; a flag or a name may be passing. */
function mustSurvive(spec: PlaySpec, path: string, value: Json | undefined): boolean {
  if (spec.saved) return spec.saved.some((declared) => isUnder(path, declared));
  const isProgress = typeof value === 'number' || path.includes('.');
  return !!spec.economy && isProgress && Object.keys(spec.state).some((declared) => isUnder(path, declared));
}

const describeLosses = (paths: string[], before: Json, after: Json) =>
  list(
    paths.map((path) => `${path} was ${show(valueAt(before, path))} and is ${show(valueAt(after, path))}`),
    5,
  );

/** Plays, pauses and reloads. Gives what play had changed, and what of that the reload lost. */
async function playAndReload(play: DesignPlay, pauseMs: number) {
  await play.open('the save check');
  const { state: start } = await play.enter();
  await play.call('makeProgress', play.bots);
  await play.inspectLayout('after some play');
  const before = await play.call('rest', { ms: pauseMs, bots: play.bots });
  const save: PlayerSave = { storage: await play.page.storage(), state: before.state };
  await play.page.reload();
  const { state: after } = await play.enter();

  const changed = differences(start, before.state);
  const lost = changed.filter((path) => {
    const [first, then, now] = [start, before.state, after].map((state) => valueAt(state, path));
    if (!before.drifting.some((drifting) => isUnder(path, drifting) || isUnder(drifting, path)))
      return !equal(then, now);
    // A balance that grows by itself has been lost if it is back where a new game has it.
    return (
      !!play.spec.saved &&
      typeof now === 'number' &&
      typeof first === 'number' &&
      typeof then === 'number' &&
      then > first &&
      now - first < (then - first) / 10 &&
      equal(now, first)
    );
  });
  return { save, start, changed, lost, after, ended: before.ended };
}

async function loadOldSave(play: DesignPlay, old: PlayerSave, fresh: Json): Promise<void> {
  const fail = (message: string, hint: string) =>
    new Failure({ code: 'old-save', message: `With a save from the previous version, ${message}`, hint });
  const migrate =
    'Keep the storage key, and migrate the old state: carry renamed or reshaped values over, and give new ones a default.';
  await play.open('a save from the previous version', { storage: old.storage });
  const { state: loaded } = await play.enter();

  const progress = differences(fresh, old.state).filter(
    (path) =>
      valueAt(old.state, path) !== undefined &&
      valueAt(fresh, path) !== undefined &&
      mustSurvive(play.spec, path, valueAt(old.state, path)),
  );
  const { drifting } = await play.call('rest', { ms: 500, bots: play.bots });
  const steady = progress.filter((path) => !drifting.includes(path));
  const reset = steady.filter((path) => equal(valueAt(loaded, path), valueAt(fresh, path)));
  if (reset.length > 0) throw fail(`progress is lost: ${describeLosses(reset, old.state, loaded)}.`, migrate);

  const [missing] = (
    await play.call(
      'survey',
      Object.keys(play.spec.state).filter((path) => valueAt(fresh, path) !== undefined),
    )
  ).missing;
  if (missing) throw fail(missing.message.replace('The', 'the'), migrate);
  await play.call('makeProgress', play.bots);
  const { broken } = await play.call('rest', { ms: 500, bots: play.bots });
  if (broken) throw fail(`${broken} after a little play.`, migrate);
}

export async function judgeSave(
  play: DesignPlay,
  previous: PlayerSave | undefined,
): Promise<GateOutcome & { save?: PlayerSave }> {
  const { spec } = play;
  const outcome: { skipped?: string; save?: PlayerSave } = {};
  let fresh: Json | undefined;

  const findings = await play.findingsOf(async () => {
    const isAsked = !!spec.saved?.length || spec.requirements.some(({ text }) => ASKS_FOR_SAVES.test(text));
    for (const pauseMs of PAUSES_MS) {
      const { save, start, changed, lost, after, ended } = await playAndReload(play, pauseMs);
      const keepsSave = Object.keys(save.storage).length > 0;
      const missed = lost.filter((path) => mustSurvive(spec, path, valueAt(save.state, path)));
      const isLastTry = pauseMs === PAUSES_MS.at(-1);
      fresh = start;
      if (keepsSave && !ended) outcome.save = save;

      if (!keepsSave && !isAsked) outcome.skipped = 'The game stores nothing, and its design does not ask it to.';
      else if (ended) outcome.skipped = 'The game ended before there was progress to reload.';
      else if (missed.length > 0 || !keepsSave) {
        if (!isLastTry) continue;
        const loss = keepsSave ? describeLosses(missed, save.state, after) : 'the game had stored nothing';
        const hint = 'Save the whole state after each action, and load it when the game starts.';
        throw new Failure({ code: 'progress-lost', message: `After some play and a reload, ${loss}.`, hint });
      } else if (changed.length === lost.length)
        outcome.skipped = 'A little play changed nothing that the design says must be saved.';
      return;
    }
  }, 'After a reload');

  if (previous && fresh !== undefined && Object.keys(previous.storage).length > 0) {
    const start = fresh;
    const old = await play.findingsOf(() => loadOldSave(play, previous, start), 'An old save');
    const prefix = 'With a save from the previous version';
    findings.push(
      ...old.map((each) => ({
        ...each,
        code: 'old-save',
        message: each.code === 'old-save' ? each.message : `${prefix}: ${each.message}`,
      })),
    );
  }
  return { ...outcome, findings };
}

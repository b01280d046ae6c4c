import type { Finding, Json, PlayerSave, PlaySpec } from '@ninegate/contracts';
import { differences, equal, isHolder, list, show, valueAt } from '../page/spec/state.js';
import { type DesignPlay, Failure } from './design-play.js';
import type { GateOutcome } from './results.js';

/** Games save on a timer, so a loss is only believed after the longer pause. */
const PAUSES_MS = [1000, 61_000];
const ASKS_FOR_SAVES =
  /\bsave[ds]?\b.*\b(progress|game|automatic|reload)|\b(progress|game)\b.*\bsaved\b|auto-?sav|persist|存档|保存/i;

/** Later than any save that this gate makes, so that the date does not run backwards. */
const NEXT_VISIT_MS = 30_000;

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

const drifts = (path: string, drifting: string[]) =>
  drifting.some((each) => isUnder(path, each) || isUnder(each, path));

/** Plays the game that has just begun, pauses and reloads. Gives what play had changed, and what of that was lost. */
async function playAndReload(play: DesignPlay, start: Json, pauseMs: number) {
  await play.call('makeProgress', play.bots);
  await play.inspectLayout('after some play');
  const { state: before, drifting, ended } = await play.call('rest', { ms: pauseMs, bots: play.bots });
  const storage = await play.page.storage();
  await play.page.reload();
  const { state: after } = await play.enter({ isReturning: true });

  const changed = differences(start, before);
  const lost = changed.filter((path) => {
    const [first, then, now] = [start, before, after].map((state) => valueAt(state, path));
    if (typeof first !== 'number' || typeof then !== 'number' || typeof now !== 'number') {
      return !equal(then, now) && !drifts(path, drifting);
    }
    // Time away may add to a number. One that moves by itself is only known to be lost when the spec names it.
    if (drifts(path, drifting)) return !!play.spec.saved?.includes(path) && then > first && equal(now, first);
    return Math.abs(now - first) < Math.abs(then - first) && !equal(then, now);
  });
  return { storage, before, after, changed, lost, ended };
}

/** `start` is the state of the open page, which has just come into play. */
export async function judgeSave(play: DesignPlay, start: Json): Promise<GateOutcome & { save?: PlayerSave }> {
  const { spec, seed } = play;
  const outcome: { skipped?: string; save?: PlayerSave } = {};
  const isAsked = !!spec.saved?.length || spec.requirements.some(({ text }) => ASKS_FOR_SAVES.test(text));

  const findings = await play.findingsOf(async () => {
    for (const [index, pauseMs] of PAUSES_MS.entries()) {
      if (index > 0) await play.newGame('the save check', { seed });
      const { storage, before, after, changed, lost, ended } = await playAndReload(play, start, pauseMs);
      const keepsSave = Object.keys(storage).length > 0;
      const missed = lost.filter((path) => mustSurvive(spec, path, valueAt(before, path)));
      if (keepsSave && !ended) outcome.save = { storage, state: after };

      if (!keepsSave && !isAsked) outcome.skipped = 'The game stores nothing, and its design does not ask it to.';
      else if (ended) outcome.skipped = 'The game ended before there was progress to reload.';
      else if (missed.length > 0 || !keepsSave) {
        if (index < PAUSES_MS.length - 1) continue;
        const loss = keepsSave ? describeLosses(missed, before, after) : 'the game had stored nothing';
        const hint = 'Save the whole state after each action, and load it when the game starts.';
        throw new Failure({ code: 'progress-lost', message: `After some play and a reload, ${loss}.`, hint });
      } else if (changed.length === lost.length) {
        outcome.skipped = 'A little play changed nothing that the design says must be saved.';
      }
      return;
    }
  }, 'after a reload');
  return { ...outcome, findings };
}

/** Opens the game as a player of its previous version would. `fresh` is a new game's state, `code` all its source. */
export async function judgeOldSave(play: DesignPlay, old: PlayerSave, fresh: Json, code: string): Promise<Finding[]> {
  const hint =
    'Keep the storage key, and migrate the old state: carry renamed or reshaped values over, and give new ones a default.';
  const fail = (message: string) => new Failure({ code: 'old-save', message });

  const findings = await play.findingsOf(async () => {
    await play.open('a save from the previous version', { storage: old.storage, laterMs: NEXT_VISIT_MS });
    const { state: loaded } = await play.enter({ isReturning: true });
    const drift = await play.page.call('driftOf', old.state);

    const reset = differences(fresh, old.state).filter((path) => {
      const [first, then] = [valueAt(fresh, path), valueAt(old.state, path)];
      const isProgress = first !== undefined && then !== undefined && mustSurvive(play.spec, path, then);
      return isProgress && equal(valueAt(loaded, path), first) && !drifts(path, drift.fault ? [] : drift.drifting);
    });
    if (reset.length > 0) throw fail(`Progress is lost: ${describeLosses(reset, old.state, loaded)}.`);

    const keysOf = (state: Json) => Object.keys(isHolder(state) ? state : {});
    const added = keysOf(fresh).filter(
      (key) => !keysOf(old.state).includes(key) && equal(valueAt(loaded, key), valueAt(fresh, key)),
    );
    const dropped = keysOf(old.state).filter(
      (key) => valueAt(old.state, key) && !new RegExp(`\\b${key.replaceAll(/\W/g, '.')}\\b`).test(code),
    );
    if (added.length > 0 && dropped.length > 0) {
      throw fail(`No code reads its ${list(dropped)} any more, while ${list(added)} begins as in a new game.`);
    }

    const declared = Object.keys(play.spec.state).filter((path) => valueAt(fresh, path) !== undefined);
    const [missing] = (await play.call('survey', declared)).missing;
    if (missing) throw fail(missing.message);
    await play.call('makeProgress', play.bots);
    const { broken } = await play.call('rest', { ms: 500, bots: play.bots });
    if (broken) throw fail(`${broken} after a little play.`);
  }, 'old save');
  return findings.map((each) => ({
    ...each,
    code: 'old-save',
    message: `With a save from the previous version: ${each.message}`,
    hint,
  }));
}

/** A write can be cut short. The game may start afresh and may complain, but a player must get in. */
export async function judgeDamagedSave(play: DesignPlay, { storage }: PlayerSave, seed: number): Promise<Finding[]> {
  const documents = Object.entries(storage).filter(([, text]) => /^[[{]/.test(text));
  if (documents.length === 0) return [];
  const damaged = Object.fromEntries(documents.map(([key, text]) => [key, text.slice(0, text.length / 2)]));
  let hasEntered = false;
  await play.passes(async () => {
    await play.open('a damaged save', { seed, storage: { ...storage, ...damaged } });
    await play.enter({ isReturning: true });
    play.adoptPage();
    return (hasEntered = true);
  });
  if (hasEntered) return [];
  const message = `With the stored ${list(Object.keys(damaged))} cut short, the game cannot be started again.`;
  return [
    { code: 'damaged-save', message, hint: 'Parse what is stored inside try, and begin a new game if that fails.' },
  ];
}

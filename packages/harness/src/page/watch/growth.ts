import type Phaser from 'phaser';
import { now } from '../clock.js';
import { SCENE_STATUS } from '../engine.js';
import { endPlay, report } from '../journal.js';
import { type AnyObject, describeObject, runningScenes } from '../observe.js';
import { type Census, commonest, type Count, takeCensus } from './census.js';
import { crowdOrigins, originOf, sceneStarts } from './scenes.js';
import { rise, risesAtEveryStep, risesSteadily, type Sample, spanMs } from './trend.js';

const SAMPLE_EVERY_MS = 1000;

/** How far a count must rise to be a fault. The less a rise is excused by input or by time, the less is needed. */
const RISE = {
  runaway: 6000,
  withinRound: 500,
  waste: 200,
  overLongWait: 120,
  beyondAnyPool: 1000,
  worthWaiting: 20,
  overRounds: 4,
};
const LONG_WAIT_MS = 180_000;
/** For what is on show, as a garden that fills with weeds may take this long to reach its limit. */
const LONGEST_WAIT_MS = 420_000;
/** Debris from a few crates is not a leak; a stream of shots is. */
const ESCAPED = { count: 10, streak: 5, occasions: 12 };
const LEAKING_ROUNDS = 5;

interface Series {
  latest: Count;
  /** Since the scene began, since the last input, and as each round began. */
  all: Sample[];
  idle: Sample[];
  rounds: Sample[];
}

interface Visit {
  key: string;
  start: number | undefined;
  series: Map<string, Series>;
  firstObjects?: number;
  escapes: { objects: AnyObject[]; streak: number; occasions: number };
}

const visits = new Map<Phaser.Scene, Visit>();
const reported = new Set<string>();
/** Counts that have been seen to rise at every sample with no input, in some round. */
const selfRising = new Set<string>();
const excused = new Set<string>();
/** Reports that wait for the end of play, when all the evidence is in. */
const suspicions = new Map<string, () => unknown>();
let lastSampleMs = 0;

function reportGrowth(key: string, what: string, example?: AnyObject): void {
  if (reported.has(key)) return;
  reported.add(key);
  const which = example ? ` Most are like the ${describeObject(example)}.` : '';
  report('unbounded-growth', `In scene "${key}", ${what}.${which}`, {
    stack: example ? originOf(example) : [...crowdOrigins].find(([kind]) => what.startsWith(kind))?.[1].stack,
    subject: key,
  });
}

const hasRisen = ({ latest }: Series, samples: Sample[], least: number) =>
  rise(samples) * (latest.weight ?? 1) >= least && risesSteadily(samples);

function describeRise({ latest, idle }: Series, samples: Sample[]): [string, AnyObject | undefined] {
  const span = `in ${Math.round(spanMs(samples) / 1000)} s${samples === idle ? ' with no input' : ''}`;
  return [`${latest.what} grew by ${rise(samples)} ${span}, without levelling off`, latest.example?.()];
}

function judge({ key }: Visit, series: Series, samples: Sample[], least: number): boolean {
  const isFault = hasRisen(series, samples, least);
  if (isFault) reportGrowth(key, ...describeRise(series, samples));
  return isFault;
}

function watchEscapes(visit: Visit, { escaped, objects }: Census): void {
  const { escapes, key } = visit;
  const topic = `${key} escapes`;
  const still = new Set(escaped);
  const kept = escapes.objects.filter((object) => still.has(object)).length;
  // Some gone and some left is a game that clears them up, only later than most.
  if (kept > 0 && kept < escapes.objects.length) excused.add(topic);
  const hasMore = escaped.length > escapes.objects.length;
  escapes.streak = hasMore ? escapes.streak + 1 : 0;
  escapes.occasions += Number(hasMore);
  escapes.objects = escaped;

  const added = objects - (visit.firstObjects ??= objects);
  const isStream =
    escapes.streak >= ESCAPED.streak || escapes.occasions >= ESCAPED.occasions || escaped.length >= RISE.waste;
  if (!isStream || Math.min(escaped.length, added) < ESCAPED.count) return;
  const example = commonest(escaped);
  const what = `${escaped.length} objects flew far off screen in one round and were never destroyed`;
  suspicions.set(topic, () => excused.has(topic) || reportGrowth(key, what, example));
}

function sample(scene: Phaser.Scene, visit: Visit, isIdle: boolean): void {
  const census = takeCensus(scene);
  watchEscapes(visit, census);
  for (const latest of census.counts) {
    const series = visit.series.get(latest.what) ?? { latest, all: [], idle: [], rounds: [] };
    visit.series.set(latest.what, Object.assign(series, { latest }));
    const count = latest.comesWithObjects ? Math.max(0, latest.count - census.objects * 2) : latest.count;
    series.all.push({ atMs: now(), count });
    if (isIdle) series.idle.push({ atMs: now(), count });
    // Playing on would only get slower.
    if (judge(visit, series, series.all, RISE.runaway)) endPlay('left');
  }
}

function endIdle(visit: Visit): void {
  for (const [what, series] of visit.series) {
    const { idle } = series;
    if (idle.length === 0) continue;
    judge(visit, series, idle, spanMs(idle) >= LONG_WAIT_MS - 5000 ? RISE.overLongWait : RISE.withinRound);
    if (idle.length >= 3 && risesAtEveryStep(idle)) selfRising.add(`${visit.key} ${what}`);
    series.idle = [];
  }
}

function endVisit(scene: Phaser.Scene, visit: Visit): void {
  endIdle(visit);
  for (const [what, series] of visit.series) {
    if (series.latest.isWaste) judge(visit, series, series.all, RISE.waste);
    else if (hasRisen(series, series.all, RISE.withinRound) && risesAtEveryStep(series.all)) {
      const details = describeRise(series, series.all);
      // Steep growth during input is the player's, unless the same count also rises without it.
      const topic = `${visit.key} ${what}`;
      suspicions.set(topic, () => selfRising.has(topic) && reportGrowth(visit.key, ...details));
    }
  }
  visits.delete(scene);
}

const startOf = ({ sys }: Phaser.Scene) => sceneStarts.get(sys.settings.key);
const hasEnded = (scene: Phaser.Scene, { start }: Visit) =>
  start !== startOf(scene) || scene.sys.settings.status > SCENE_STATUS.sleeping;

/** Takes a sample if one is due. `isIdle` says that there has been no input since the last. */
export function watchGrowth(isIdle: boolean): void {
  if (!isIdle) visits.forEach(endIdle);
  if (now() - lastSampleMs < SAMPLE_EVERY_MS) return;
  lastSampleMs = now();
  for (const [scene, visit] of visits) if (hasEnded(scene, visit)) endVisit(scene, visit);
  for (const scene of runningScenes()) {
    const { key } = scene.sys.settings;
    const visit = visits.get(scene) ?? {
      key,
      start: startOf(scene),
      series: new Map(),
      escapes: { objects: [], streak: 0, occasions: 0 },
    };
    visits.set(scene, visit);
    sample(scene, visit, isIdle);
  }
}

/** For games that begin again without restarting their scene, and so must clear up for themselves. */
export function noteNewRound(): void {
  for (const [scene, visit] of visits) {
    if (hasEnded(scene, visit)) continue;
    for (const { what, count, example } of takeCensus(scene).counts) {
      const rounds = visit.series.get(what)?.rounds ?? [];
      rounds.push({ atMs: now(), count });
      // A level that is larger than the last adds a little; a round that is not cleared adds much of itself.
      const least =
        what === 'game objects' ? Math.max(RISE.worthWaiting, (rounds[0]?.count ?? 0) * 2) : RISE.overRounds;
      const isSuspect = /^game objects|timers|listeners/.test(what) && rounds.length >= LEAKING_ROUNDS;
      if (isSuspect && risesAtEveryStep(rounds) && rise(rounds) >= least) {
        reportGrowth(
          visit.key,
          `${what} pile up from round to round: ${rounds.map((each) => each.count).join(', ')}`,
          example?.(),
        );
      }
    }
  }
}

const mayYetFill = (series: Series) =>
  series.latest.what === 'game objects' &&
  hasRisen(series, series.idle, RISE.overLongWait) &&
  rise(series.idle) < RISE.beyondAnyPool;

/** Whether something is rising by itself, so that a longer wait should tell a leak from a pool that is filling. */
export const isWorthWaiting = (waitedMs: number) =>
  [...visits].some(
    ([scene, { key, series }]) =>
      scene.sys.settings.status === SCENE_STATUS.running &&
      !reported.has(key) &&
      [...series.values()].some((each) =>
        waitedMs < LONG_WAIT_MS
          ? hasRisen(each, each.idle, RISE.worthWaiting)
          : waitedMs < LONGEST_WAIT_MS && mayYetFill(each),
      ),
  );

export function finishGrowthWatch(): void {
  for (const [scene, visit] of visits) endVisit(scene, visit);
  for (const settle of suspicions.values()) settle();
}

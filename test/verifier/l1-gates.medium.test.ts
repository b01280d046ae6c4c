import { templateFiles } from '@ninegate/authoring';
import { Harness } from '@ninegate/harness';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { l1Gates, playL1 } from '../../packages/harness/src/gates/l1.js';
import { PLAY_MS } from '../../packages/harness/src/gates/play-through.js';
import { FAULTS } from '../fixtures/play/faults.js';
import { GAMES, loadGame, UNUSUAL_GAMES } from '../fixtures/play/games.js';
import { type Rig, startRig } from '../support/stage-rig.js';

let harness: Harness, rig: Rig;
beforeAll(async () => void ([harness, rig] = await Promise.all([Harness.start(), startRig()])));
afterAll(() => Promise.all([harness.close(), rig.close()]));

const l1 = (verdict) => verdict.gates.filter(({ layer }) => layer === 'L1');

/** The same gates after a fifth of the play, which asks more of them and costs less. */
const judgeBriefly = (files) =>
  rig.withGame(files, async ({ stage, source }) => ({
    gates: l1Gates(stage, await playL1(stage, 'full', 1, source, PLAY_MS / 5), 'full', source),
  }));

/** What is unusual in these is how they take input or show it, which time does not add to. */
const BRIEF_GAMES = ['pads', 'scout', 'slider', 'torch'];

describe('healthy games', () => {
  test.for([...GAMES, ...UNUSUAL_GAMES].filter((name) => !BRIEF_GAMES.includes(name)))(
    '%s passes every L1 gate over five minutes of play',
    async (name) => {
      const { verdict, artifacts } = await harness.verify({ files: await loadGame(name), mode: 'full', seed: 1 });
      expect(l1(verdict).filter(({ status }) => status !== 'passed')).toEqual([]);
      expect(verdict.timing.gameMs).toBeGreaterThan(300_000);
      expect(verdict.screenshots.map(({ hash }) => hash)).toContain(verdict.cover);
      expect(Buffer.from(artifacts.get(verdict.cover!)!).toString('hex', 0, 2)).toBe('ffd8');
    },
  );

  test.for(BRIEF_GAMES)('%s is seen to answer input', async (name) => {
    const { gates } = await judgeBriefly(await loadGame(name));
    expect(gates.filter(({ status }) => status !== 'passed')).toEqual([]);
  });
});

describe('broken games', () => {
  const plays = new Map();
  async function play(game, faults) {
    const files = await loadGame(
      game,
      faults.flatMap(({ edits }) => edits),
    );
    // Only a whole verdict plays a lost page again, to find its line.
    const needsAll = faults.some(({ isSlow, gate }) => isSlow || gate === 'loop');
    if (!needsAll) return { files, verdict: await judgeBriefly(files) };
    const { verdict } = await harness.verify({ files, mode: 'full', seed: 1 });
    expect(verdict.passed).toBe(false);
    return { files, verdict };
  }

  test.for(FAULTS)('$name fails $gate', async ({ name, batch = name, game, gate, code, at }) => {
    if (!plays.has(batch))
      plays.set(
        batch,
        play(
          game,
          FAULTS.filter((fault) => (fault.batch ?? fault.name) === batch),
        ),
      );
    const { files, verdict } = await plays.get(batch);
    const judged = verdict.gates.find(({ id }) => id === gate);
    const findings = judged.findings.filter((finding) => finding.code === code);
    const lines = findings.map(({ file, line }) => String(files.get(file)).split('\n')[line - 1] ?? '');

    expect(judged.status).toBe('failed');
    expect(lines).toContainEqual(expect.stringContaining(at ?? ''));
    expect(findings[0].hint).toBeTruthy();
  });
});

test('a finding gives the inputs that led to it, and what the fault cut short is skipped, not passed', async () => {
  const files = await loadGame('blaster', [['src/play.js', 'this.lives = 3;', 'this.lives = this.rules.lives;']]);
  const { verdict } = await harness.verify({ files, mode: 'full', seed: 1 });
  const gates = Object.fromEntries(verdict.gates.map((gate) => [gate.id, gate]));
  expect(gates.errors.findings).toMatchObject([
    { file: 'src/play.js', replay: [expect.stringContaining('tap Text "Start"')] },
  ]);
  expect(gates.loop.status).toBe('failed');
  expect(gates.endurance).toMatchObject({ status: 'skipped', reason: expect.any(String) });
});

describe('a fault that shows inside the kit', () => {
  async function check(file, from, to) {
    const files = new Map(await templateFiles('management', { language: 'en' }));
    files.set(file, Buffer.from(String(Buffer.from(files.get(file))).replace(from, to)));
    const { verdict } = await harness.verify({ files, mode: 'quick', seed: 1 });
    const lineOf = ({ file, line }) => String(Buffer.from(files.get(file) ?? '')).split('\n')[line - 1];
    return verdict.gates.flatMap(({ findings }) => findings.map((finding) => [finding.code, lineOf(finding)]));
  }

  test("is the only finding, at the game's line that names the missing art", async () => {
    expect(await check('src/main.ts', "art: ['hero'", "art: ['heron'")).toEqual([
      ['exception', expect.stringContaining('heron')],
    ]);
  });

  test("is at the game's line that words the broken text", async () => {
    expect(await check('src/main.ts', /tagline: .*/, 'tagline: `Open ${[][0]} days`,')).toContainEqual([
      'broken-text',
      expect.stringContaining('tagline'),
    ]);
  });
});

test('a quick check sees a blank first screen and does not play', async () => {
  const blank = await loadGame('blaster', [
    ['src/menus.js', 'centred(this, 160', 'this.cameras.main.fadeOut(1);\ncentred(this, 160'],
  ]);
  const [healthy, broken] = await Promise.all(
    [await loadGame('blaster'), blank].map((files) => harness.verify({ files, mode: 'quick', seed: 1 })),
  );
  expect(healthy.verdict).toMatchObject({ passed: true, screenshots: [{ label: 'title' }] });
  expect(healthy.verdict.timing.gameMs).toBeLessThan(2000);
  expect(l1(broken.verdict).find(({ id }) => id === 'render').findings[0].code).toBe('blank-screen');
});

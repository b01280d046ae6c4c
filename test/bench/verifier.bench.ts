import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import { projectFromFolder, templateFiles } from '@ninegate/authoring';
import type { ProjectFiles, VerifyMode } from '@ninegate/contracts';
import { Harness } from '@ninegate/harness';
import { playL1 } from '../../packages/harness/src/gates/l1.js';
import { GAMES, loadGame } from '../fixtures/play/games.js';
import { type Rig, startRig } from '../support/stage-rig.js';
import { coldCheckMs, launch, pageClockRate } from './verifier/baselines.js';
import { measureFloor } from './verifier/floor.js';

const RICH_GAME = fileURLToPath(new URL('../fixtures/games/moonlit-apothecary', import.meta.url));
const KIT_TEMPLATES = ['merge', 'action'];

const atLeast = (name: string, value: number, least: number) => ({
  name,
  value,
  target: `at least ${least}×`,
  met: value >= least,
});
const atMost = (name: string, value: number, most: number) => ({
  name,
  value,
  target: `within ${most}×`,
  met: value <= most,
});

/** The median of three. Each waits first, as a warm verifier has opened its next tab by the time that a job comes. */
async function median<T>(measure: (turn: number) => Promise<T>, by: (result: T) => number): Promise<T> {
  const results: T[] = [];
  for (const turn of [0, 1, 2]) results.push(await sleep(300).then(() => measure(turn)));
  return results.sort((a, b) => by(a) - by(b))[1]!;
}

const wall = ({ wallMs }: { wallMs: number }) => wallMs;

async function timeVerdict(harness: Harness, files: ProjectFiles, mode: VerifyMode) {
  const { verdict } = await harness.verify({ files, mode, seed: 1 });
  if (!verdict.passed) throw new Error(`A benchmark game failed: ${JSON.stringify(verdict.gates)}`);
  return verdict.timing;
}

const timeL1 = (rig: Rig, files: ProjectFiles) =>
  rig.withGame(files, async ({ stage, source, buildMs }) => {
    const startedMs = performance.now();
    await playL1(stage, 'full', 1, source);
    return { wallMs: buildMs + performance.now() - startedMs, gameMs: stage.record.gameMs };
  });

export async function run() {
  const [harness, rig, browser] = await Promise.all([Harness.start(), startRig(), launch()]);
  const measures = [];
  try {
    for (const name of GAMES) {
      const files = await loadGame(name);
      const { wallMs, gameMs } = await median(() => timeVerdict(harness, files, 'full'), wall);
      const bundleFiles = await rig.withGame(files, async (staged) => staged.bundleFiles);
      const { buildMs, bootMs, updateRate, steps, viewport } = await sleep(300).then(() =>
        rig.withGame(files, measureFloor),
      );
      const clockRate = await pageClockRate(browser, bundleFiles, viewport, steps);
      console.error(name, {
        wallMs,
        gameMs,
        buildMs,
        bootMs,
        updateMs: updateRate * gameMs,
        pageClockMs: clockRate * gameMs,
      });
      measures.push(
        atLeast(`${name}: full verdict against real time`, gameMs / wallMs, 100),
        atLeast(`${name}: against page.clock (timed on a slice, scaled)`, (clockRate * gameMs) / wallMs, 15),
        atMost(
          `${name}: against one build, one boot and its own updates`,
          wallMs / (buildMs + bootMs + updateRate * gameMs),
          2.5,
        ),
      );
    }

    for (const name of KIT_TEMPLATES) {
      const files = await templateFiles(name, { language: 'en' });
      const { wallMs, gameMs } = await median(() => timeL1(rig, files), wall);
      measures.push(atLeast(`${name} template: L1 gates against real time`, gameMs / wallMs, 100));
    }

    const rich = await projectFromFolder(RICH_GAME);
    const [l1, full] = [
      await median(() => timeL1(rig, rich), wall),
      await median(() => timeVerdict(harness, rich, 'full'), wall),
    ];
    console.error('rich game', { l1, full });
    measures.push(
      atLeast('rich game: L1 gates against real time', l1.gameMs / l1.wallMs, 100),
      atLeast('rich game: full verdict against real time', full.gameMs / full.wallMs, 100),
      atMost('rich game: full verdict against its L1 gates alone', full.wallMs / l1.wallMs, 4),
    );

    const main = new TextDecoder().decode(rich.get('src/main.ts'));
    const edited = (turn: number) =>
      new Map(rich).set('src/main.ts', Buffer.from(`${main}\nexport const edit = ${turn};\n`));
    const quick = await median((turn) => timeVerdict(harness, edited(turn), 'quick'), wall);
    const coldMs = await coldCheckMs(rich, await rig.withGame(rich, async ({ bundleFiles }) => bundleFiles));
    console.error('quick check', { quickMs: quick.wallMs, coldMs });
    measures.push(atLeast('rich game: quick check after an edit against cold tools', coldMs / quick.wallMs, 5));
    return measures;
  } finally {
    await Promise.all([harness.close(), rig.close(), browser.close()]);
  }
}

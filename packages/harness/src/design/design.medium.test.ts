import { fileURLToPath } from 'node:url';
import { parsePlaySpec, PlaySpec, PROJECT_PATHS } from '@ninegate/contracts';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { DESIGN_FAULTS } from '../../../../test/fixtures/design/faults.js';
import { startRig } from '../../../../test/support/stage-rig.js';
import { readProjectFolder } from '../build/index.js';
import { readText } from '../build/project.js';
import { Harness } from '../harness.js';
import { DesignPlay } from './design-play.js';
import { judgeDesign, SECOND_SEED_OFFSET } from './index.js';
import { judgeMechanics, repeatMechanics } from './mechanics.js';
import { judgeOutcome } from './outcome.js';
import { judgePacing } from './pacing.js';
import { toGate } from './results.js';
import { judgeContent, judgeEconomy, judgeWiring } from './rules.js';
import { judgeDamagedSave, judgeSave } from './save.js';

const SECOND_SEED = 1 + SECOND_SEED_OFFSET;

async function load(game: string, edits: string[][] = []) {
  const folder = fileURLToPath(new URL(`../../../../test/fixtures/design/${game}`, import.meta.url));
  const files = new Map((await readProjectFolder(folder)).files);
  for (const [file, from, to] of edits) {
    const text = readText(files, file);
    if (!text.includes(from)) throw new Error(`${game}/${file} does not hold ${from}`);
    files.set(file, Buffer.from(text.replaceAll(from, () => to)));
  }
  return { files, spec: parsePlaySpec(readText(files, PROJECT_PATHS.playSpec)).spec };
}

const gateOf = (verdict, id) => verdict.gates.find((gate) => gate.id === id);
const statuses = (verdict) => Object.fromEntries(verdict.gates.map(({ id, status }) => [id, status]));
const findings = (verdict) => verdict.gates.flatMap((gate) => gate.findings);

describe('the design gates', () => {
  let rig;
  beforeAll(async () => (rig = await startRig()));
  afterAll(() => rig.close());

  // Without the five minutes of exploring that come first in a verdict.
  const judge = (files, spec, previousSave?) =>
    rig.inSharedTab(files, async ({ stage, source }) => {
      const { open, tentatively } = stage;
      await open({ label: 'boot', seed: 1 });
      const survey = async (paths) => (await stage.attempt('survey', paths)).value;
      const request = { open, tentatively, survey, source, files, spec, seed: 1, isQuick: false, previousSave };
      return { ...(await judgeDesign(request)), labels: stage.record.screenshots.map(({ label }) => label) };
    });

  /** Each gate's own play, from a new game in the state `start`. */
  const GATES = {
    async mechanics(play) {
      return { checks: await repeatMechanics(play, await judgeMechanics(play), SECOND_SEED) };
    },
    outcome: async (play) => ({ ...(await judgeContent(play)), ...(await judgeOutcome(play, SECOND_SEED)) }),
    wiring: async (play, start) => ({ checks: await judgeWiring(play, start) }),
    economy: (play, start) => judgeEconomy(play, start, play.spec.economy),
    async save(play, start) {
      const { save, findings: lost } = await judgeSave(play, start);
      return { findings: lost.length > 0 ? lost : await judgeDamagedSave(play, save, 1) };
    },
    async layout(play) {
      await play.inspectLayout('as play begins');
      return { findings: [...play.layout.values()] };
    },
    pacing: judgePacing,
  };

  const judgeGate = (files, spec, id) =>
    rig.inSharedTab(files, async ({ stage, source }) => {
      const play = new DesignPlay(stage, source, spec, 1);
      const { state } = await play.newGame('one gate', { seed: 1 });
      return toGate(id, await GATES[id](play, state), spec);
    });

  /** Only the part of the spec that one gate reads. */
  function partFor(spec, { gate, scenario }) {
    const { state, controls, start, requirements, economy } = spec;
    const parts = {
      mechanics: { scenarios: spec.scenarios.filter(({ id }) => id === scenario) },
      outcome: {
        outcome: { goal: spec.outcome?.goal },
        economy: economy && { maximise: economy.maximise, hours: 0.01 },
      },
      wiring: { wiring: spec.wiring },
      economy: { economy, outcome: undefined },
      save: { saved: spec.saved },
    };
    return PlaySpec.parse({ state, controls, start, requirements, ...parts[gate] });
  }

  it.for(DESIGN_FAULTS)('$gate catches $name', async (fault) => {
    const { files, spec } = await load(fault.game, fault.edits);
    const gate = await judgeGate(files, partFor(spec, fault), fault.gate);

    expect(gate.findings).toContainEqual(expect.objectContaining({ code: fault.code }));
    expect(gate.status).toBe('failed');
    const finding = gate.findings.find(({ code }) => code === fault.code);
    expect(JSON.stringify(finding)).toContain(fault.says ?? fault.scenario ?? fault.code);
  });

  it('passes a game whose rules live in its scenes, and skips what it cannot know', async () => {
    const { files, spec } = await load('range');
    const verdict = await judge(files, spec);
    expect(findings(verdict)).toEqual([]);
    expect(statuses(verdict)).toMatchObject({
      mechanics: 'passed',
      pacing: 'passed',
      economy: 'skipped',
      save: 'skipped',
    });
  });

  it('plays a spec that reads only the screen, on a game with no probe', async () => {
    const { files } = await load('stall', [['main.js', 'window.ninegate =', 'window.unused =']]);
    const steps = [{ tap: 'Start' }, { tap: 'buy', times: 2 }];
    const scenarios = [
      { id: 'two-bags', steps, expect: [{ text: 'Flour 2' }] },
      { id: 'needs-no-tap', steps, expect: [{ text: 'Day 1' }] },
    ];
    const verdict = await judge(files, PlaySpec.parse({ scenarios }));
    expect(verdict.scenarios.map(({ status }) => status)).toEqual(['passed', 'failed']);
    expect(gateOf(verdict, 'mechanics').findings).toMatchObject([{ code: 'vacuous', scenario: 'needs-no-tap' }]);
  });

  it('lets a saved game resume past a choice that only a new game offers', async () => {
    const offers = (when) => [
      'main.js',
      "button(this, 'start', 320, 260, () => this.scene.start('play'));",
      `const begin = () => this.scene.start('play');
       button(this, 'start', 320, 260, () => (${when} ? button(this, 'pitch', 320, 360, begin) : begin()));`,
    ];
    const { files, spec } = await load('stall', [offers('!localStorage.length')]);
    const start = [...spec.start, { tap: 'pitch' }];
    const reloads = partFor({ ...spec, start }, { gate: 'mechanics', scenario: 'keep-an-oven' });
    expect(await judgeGate(files, reloads, 'mechanics')).toMatchObject({ status: 'passed' });
    expect(await judgeGate(files, { ...reloads, saved: spec.saved }, 'save')).toMatchObject({ status: 'passed' });

    const never = await load('stall', [offers('false')]);
    await expect(judgeGate(never.files, reloads, 'save')).rejects.toMatchObject({
      faults: [{ code: 'missing-control' }],
    });
  });

  it("gives the goal another game when its search fails and the economy's bot has won", async () => {
    // A window's name outlives its pages, so this jinxes the second game alone.
    const { files, spec } = await load('stall', [
      ['main.js', 'const game =', "if ((window.name += 'x') === 'xx') state.phase = 'lost';\nconst game ="],
    ]);
    const { notes } = await rig.inSharedTab(files, async ({ stage, source }) => {
      const play = new DesignPlay(stage, source, partFor(spec, { gate: 'outcome' }), 1);
      const { state } = await play.newGame('one gate', { seed: 1 });
      const { hasMetGoal } = await judgeEconomy(play, state, spec.economy);
      return judgeOutcome(play, SECOND_SEED, hasMetGoal);
    });
    expect(notes).toEqual([expect.stringContaining("after 1 of the bot's games had not got there")]);
  });

  // Sweeping sets something outside the state, without which flour cannot be bought.
  it.for([
    ['a module variable', 'let swept = false;', 'swept = true', 'swept'],
    ['a settings object', 'const ui = { tab: { at: 0 } };', 'ui.tab.at = 1', 'ui.tab.at'],
    ['local storage', '', "localStorage.setItem('swept', 'yes')", "localStorage.getItem('swept')"],
    ['a field of the scene', '', "this.tabs = new Map([['shop', 1]])", 'this.tabs'],
    [
      'a private field',
      'const ui = new (class { #on; set = () => (this.#on = 1); get = () => this.#on })();',
      'ui.set()',
      'ui.get()',
    ],
  ])('fails a scenario that leans on what another left in %s', async ([where, declared, set, isSet]) => {
    const { files, spec } = await load('stall', [
      ['main.js', 'const game =', `${declared}\nconst game =`],
      ['main.js', 'game.act(name);', `if (name === 'sweep') ${set}; else if (${isSet}) game.act(name);`],
    ]);
    const leans = { id: 'leans', steps: [{ tap: 'buy' }], expect: [{ state: 'flour', change: 'up' }] };
    const sweeps = (id) => ({ ...leans, id, steps: [{ tap: 'sweep' }, ...leans.steps] });
    const specOf = (...scenarios) => PlaySpec.parse({ start: spec.start, scenarios });
    // What can be read is noticed in any order. The rest is caught by playing the second seed backwards.
    const gate =
      where === 'a private field'
        ? gateOf(await judge(files, specOf(sweeps('first'), leans)), 'mechanics')
        : await judgeGate(files, specOf(sweeps('first'), leans, sweeps('last')), 'mechanics');
    expect(gate.findings).toMatchObject([{ scenario: 'leans', message: 'Expected flour to go up, but it stayed 0.' }]);
  });

  it('keeps one picture of each new screen that a scenario begins or ends on', async () => {
    const { files, spec } = await load('stall', [
      [
        'main.js',
        'game.step(delta);',
        `if (state.ovens !== 2) this.visit = void this.visit?.forEach((part) => part.destroy());
         else this.visit ??= button(this, 'bribe', 320, 190, () => state.ovens--).concat(button(this, 'plead', 480, 190, () => {}), button(this, 'hide', 160, 190, () => {}));`,
      ],
    ]);
    const bribes = { given: { ovens: 2 }, steps: [{ tap: 'bribe' }], expect: [{ state: 'ovens', equals: 1 }] };
    const wins = { given: { ovens: 1 }, steps: [{ tap: 'shop' }], expect: [{ text: 'Ovens raise' }] };
    const scenarios = [
      spec.scenarios[0],
      { id: 'bribe', ...bribes },
      { id: 'bribe-again', ...bribes },
      { id: 'shop', ...wins },
    ];
    const verdict = await judge(files, PlaySpec.parse({ start: spec.start, scenarios }));
    expect(findings(verdict)).toEqual([]);
    expect(verdict.labels).toEqual(['late-play', 'after shop', 'before scenario bribe-again']);
  });

  it('plays the phone tour by touch, and the pages after it by mouse', async () => {
    const { files, spec } = await load('stall', [
      ['main.js', 'width: 640, height: 480,', 'scale: { mode: Phaser.Scale.RESIZE },'],
      ['index.html', '<script', '<body style="margin:0;overflow:hidden"><script'],
      [
        'main.js',
        "this.scene.start('play'));",
        `{ const { os, input } = this.game.device;
           const signs = [!os.desktop, input.touch, matchMedia('(pointer: coarse)').matches, this.input.activePointer.wasTouch];
           if (new Set(signs).size > 1) throw new Error(signs.join());
           window.isPhone = input.touch; this.scene.start('play'); });`,
      ],
      [
        'main.js',
        'this.smoke =',
        "if (isPhone) this.add.circle(320, 200, 9, 0xffffff).setName('stick').setInteractive(); this.smoke =",
      ],
    ]);
    const verdict = await judge(files, partFor(spec, { gate: 'save' }));
    expect(findings(verdict)).toMatchObject([
      { code: 'control-too-small', message: expect.stringMatching(/stick.*on a phone/) },
    ]);
    expect(verdict.labels).toContain('phone');
  });

  it.for([
    ['in a scrolling list', "this.add.container(0, 0, far).setData('clip', this.add.zone(320, 240, 640, 480));"],
    [
      'beneath a dialog',
      "this.add.container(0, 0, button(this, 'resume', 320, 200, () => {})).setData('overlay', true);",
    ],
  ])('does not call a control off screen that the probe leaves out %s', async ([, code]) => {
    const { files, spec } = await load('stall', [
      ['main.js', 'this.smoke =', `const far = button(this, 'row-9', 320, 900, () => {}); ${code} this.smoke =`],
      [
        'main.js',
        'scene.children.list.filter(',
        'scene.children.list.flatMap((each) => each.getData("overlay") ? each.list : []).filter(',
      ],
    ]);
    expect(await judgeGate(files, spec, 'layout')).toMatchObject({ status: 'passed' });
  });

  it('swipes, and holds a control', async () => {
    const { files, spec } = await load('stall', [
      [
        'main.js',
        'this.smoke =',
        `this.input.on('pointerup', (pointer) => {
        state.flour += pointer.upX < pointer.downX - 100 ? 1 : 0;
        state.buns += pointer.getDuration() > 700 ? 1 : 0;
      }); this.smoke =`,
      ],
    ]);
    const steps = [
      { swipe: 'left' },
      { swipe: 'right' },
      { swipe: 'left', on: 'shop' },
      { tap: 'sweep' },
      { tap: 'sweep', holdMs: 800 },
    ];
    const expected = [
      { state: 'flour', equals: 2 },
      { state: 'buns', equals: 1 },
    ];
    const verdict = await judge(
      files,
      PlaySpec.parse({ start: spec.start, scenarios: [{ id: 'hands', steps, expect: expected }] }),
    );
    expect([findings(verdict), verdict.scenarios[0].status]).toEqual([[], 'passed']);
  });

  it('credits an input that adds to a value which also rises by itself', async () => {
    const { files, spec } = await load('stall', [['rules.js', 'step(ms) {', 'step(ms) { state.coins += ms / 500;']]);
    const scenarios = [
      { id: 'serve', given: { buns: 1 }, steps: [{ tap: 'serve' }], expect: [{ state: 'coins', change: 'up' }] },
    ];
    const gate = await judgeGate(files, PlaySpec.parse({ start: spec.start, scenarios }), 'mechanics');
    expect(gate.status).toBe('passed');
  });

  it('skips the outcome when the rules can be won but the bot keeps losing', async () => {
    const { files, spec } = await load('stall', [
      ['main.js', 'game.step(delta);', "game.step(delta); if (state.earned > 10) state.phase = 'lost';"],
    ]);
    const { goal, failure } = spec.outcome;
    const verdict = await judge(
      files,
      PlaySpec.parse({
        ...spec,
        scenarios: [],
        saved: [],
        economy: { maximise: 'earned', hours: 0.01 },
        outcome: { goal, failure: { ...failure, expect: [{ state: 'phase', equals: 'lost' }] } },
      }),
    );
    expect(gateOf(verdict, 'outcome')).toMatchObject({
      status: 'skipped',
      reason: expect.stringContaining('ended otherwise'),
    });
    expect(verdict.notes.join()).toContain('The goal is NOT proven');
    expect(verdict.requirements.find(({ id }) => id === 'R3').status).toBe('unchecked');
  });

  it('counts as play every frame of every page, and no time that was stepped', async () => {
    const { files, spec } = await load('stall', [
      [
        'main.js',
        'window.ninegate =',
        `phaser.events.on('step', () => (name = Number(name) + phaser.loop.rawDelta)); window.ninegate =`,
      ],
    ]);
    await rig.withGame(files, async ({ stage, source, tab }) => {
      const play = new DesignPlay(stage, source, PlaySpec.parse({ start: spec.start }), 1);
      await play.newGame('a long wait', { seed: 1 });
      await judgePacing(play);
      const { skippedMs } = await play.perform([
        { reload: true },
        { bot: 'idle', until: { state: 'rentMs', atLeast: 600_000 } },
      ]);
      expect(skippedMs).toBeGreaterThan(500_000);
      // The window's name outlasts a reload, and holds the time that the game's own loop has seen.
      expect(stage.record.gameMs / Number(await tab.evaluate('name'))).toBeCloseTo(1, 1);
    });
  });

  it('moves the date on while the player is away', async () => {
    const { files, spec } = await load('stall', [
      ['main.js', 'JSON.stringify(state)', 'JSON.stringify({ ...state, leftAt: Date.now() })'],
      [
        'main.js',
        'const game =',
        'if (state.leftAt) state.coins += Math.floor((Date.now() - state.leftAt) / 60_000);\nconst game =',
      ],
    ]);
    const scenarios = [
      {
        id: 'away',
        steps: [{ tap: 'buy' }, { awayMs: 3_600_000 }],
        expect: [{ state: 'coins', changeBy: 58, shown: true }],
      },
    ];
    const verdict = await judge(files, PlaySpec.parse({ start: spec.start, scenarios }));
    expect(findings(verdict)).toEqual([]);
    expect(verdict.scenarios[0].status).toBe('passed');
  });

  it('loads the save of the previous version, and names what a careless change loses', async () => {
    const { files, spec } = await load('stall');
    const part = partFor(spec, { gate: 'save' });
    const { save } = await judge(files, part);
    expect(gateOf(await judge(files, part, save), 'save').status).toBe('passed');

    const renamed = await load('stall', [['main.js', "Item('stall'", "Item('stall-2'"]]);
    const [finding] = gateOf(await judge(renamed.files, part, save), 'save').findings;
    expect(finding).toMatchObject({ code: 'old-save', message: expect.stringContaining('earned was') });

    const unmigrated = await load('stall', [['rules.js', 'earned', 'total']]);
    const orphaned = gateOf(await judge(unmigrated.files, part, save), 'save').findings;
    expect(orphaned).toMatchObject([
      { code: 'old-save', message: expect.stringContaining('No code reads its earned') },
    ]);
  });
});

describe('a verdict', () => {
  let harness;
  beforeAll(async () => (harness = await Harness.start({ chromium: process.env.NINEGATE_CHROMIUM })));
  afterAll(() => harness.close());

  it("passes a healthy game on every gate by the project's own spec, the same each time", async () => {
    const { files } = await load('stall');
    const { verdict } = await harness.verify({ files, mode: 'full', seed: 1 });

    expect(findings(verdict)).toEqual([]);
    expect(new Set(Object.values(statuses(verdict)))).toEqual(new Set(['passed']));
    expect(verdict.requirements.map(({ status }) => status)).toEqual(['met', 'met', 'met', 'unchecked']);
    const finalEarnings = (bot) =>
      verdict.curves.find((curve) => curve.bot === bot && curve.path === 'earned').points.at(-1)[1];
    expect(finalEarnings('idle')).toBe(0);
    expect(finalEarnings('greedy')).toBeGreaterThanOrEqual(140);

    const pictures = Object.fromEntries(verdict.screenshots.map(({ label, hash }) => [label, hash]));
    expect(Object.keys(pictures)).toEqual(expect.arrayContaining(['goal', 'failure', 'after shop']));
    expect(verdict.cover).toBe(pictures['late-play']);
    expect(verdict.notes.join()).toMatch(
      /oven \d:\d\d.*; ended \d+:\d\d\. Unlocks, at the earliest: first-oven \d:\d\d/,
    );

    const { verdict: second } = await harness.verify({ files, mode: 'full', seed: 1 });
    expect([second.traceHash, second.curves]).toEqual([verdict.traceHash, verdict.curves]);
  });

  it('does not blame a game for what only a reused page made it throw', async () => {
    const { files, spec } = await load('stall', [
      ['main.js', 'game.act(name);', 'window.hasActed = game.act(name);'],
      [
        'main.js',
        'load: replace,',
        'load: (next) => (window.hasActed && console.error("reset in play"), replace(next)),',
      ],
    ]);
    const part = PlaySpec.parse({ start: spec.start, scenarios: spec.scenarios.slice(0, 1) });
    const { verdict } = await harness.verify({ files, spec: part, mode: 'full', seed: 1 });
    expect([findings(verdict), verdict.scenarios[0].status]).toEqual([[], 'passed']);
  });

  it('names the declared paths and controls that are missing, in a quick check', async () => {
    const { files, spec } = await load('stall');
    const wider = {
      ...spec,
      state: { ...spec.state, 'staff.count': '', fame: '' },
      controls: { ...spec.controls, 'hire-*': 'Hires' },
    };
    const { verdict } = await harness.verify({ files, spec: wider, mode: 'quick', seed: 1 });

    expect(verdict.passed).toBe(true);
    expect(gateOf(verdict, 'mechanics').findings).toMatchObject([
      { code: 'missing-state', message: expect.stringContaining('no "staff.count", "fame": its top level') },
      { code: 'missing-control', message: 'No code names these controls yet: "hire-*" (Hires).' },
    ]);
  });

  it('reports a spec file that cannot be read', async () => {
    const { files } = await load('stall', [[PROJECT_PATHS.playSpec, '{ tap: buy }', '{ click: buy }']]);
    const { verdict } = await harness.verify({ files, mode: 'quick', seed: 1 });
    expect(gateOf(verdict, 'mechanics').findings[0]).toMatchObject({
      code: 'invalid-spec',
      file: PROJECT_PATHS.playSpec,
    });
  });
});

import assert from 'node:assert/strict';
import { findChromium } from '@ninegate/harness';
import { chromium } from 'playwright-core';
import { afterAll, afterEach, beforeAll, describe, expect, it } from 'vitest';
import { barrier, call, hang, startScriptedModel } from '../support/scripted-model.js';
import * as runs from '../support/scripted-runs.js';
import { startStack } from '../support/stack.js';

const MARKUP = '<img src=x onerror="window.injected=1"> ![pixel](/pixel.png) [link](javascript:window.injected=1)';
const PATIENCE = { timeout: 120_000 };

let model, stack, browser, page;
const pageErrors = [];

beforeAll(async () => {
  model = await startScriptedModel();
  stack = await startStack({ env: runs.modelSettings(model) });
  browser = await chromium.launch({ executablePath: findChromium(process.env.NINEGATE_CHROMIUM) });
  page = await browser.newPage({ locale: 'en-US', viewport: { width: 1280, height: 720 }, reducedMotion: 'reduce' });
  page.setDefaultTimeout(PATIENCE.timeout);
  page.on('pageerror', (error) => pageErrors.push(error.message));
});
afterEach(() => assert.deepEqual([...model.faults.splice(0), ...pageErrors.splice(0)], []));
afterAll(async () => {
  await browser?.close();
  await stack?.stop();
  await model.close();
});

const visit = (path) => page.goto(`${stack.gatewayUrl}/console${path}`);
/** As a link would go there, which spares loading the page again. */
const goTo = (path) => page.evaluate((to) => history.pushState(null, '', to), `/console${path}`);
const feed = () => page.getByRole('region', { name: 'Progress' });
const button = (name, within = page) => within.getByRole('button', { name, exact: true });
const see = (text) => page.getByText(text).first().waitFor();
const tab = (name) => page.getByRole('tab', { name }).click();
const stage = () => page.getByTitle('The game');
const idInAddress = () => new URL(page.url()).pathname.split('/').at(-1);

/** A running game takes much of a small machine, so only the test that plays one loads it. */
const blankGames = () => page.route('**/play/**', (route) => route.fulfill({ contentType: 'text/html', body: '' }));

describe('a creator', () => {
  let gameId;
  const playUrlOf = async (version) => (await stack.client.getVersion({ gameId, version })).playUrl;
  const expectOnStage = async (version) =>
    expect.poll(() => stage().getAttribute('src'), PATIENCE).toBe(await playUrlOf(version));

  it('is told of a bad key, and is signed in by a link whose key leaves the address', async () => {
    await visit('/#key=wrong');
    await see('That key was not accepted');
    await visit(`/#key=${stack.apiKey}`);
    await see('No games yet');
    expect(page.url()).toBe(`${stack.gatewayUrl}/console/`);
  });

  it('goes from a brief to a delivered game, and a reload loses nothing on the way', async () => {
    const writing = barrier();
    model.play({
      ...runs.askingGame(),
      writer: [
        writing.hold([MARKUP, call('TaskCreate', { subject: 'Build the coop' }), runs.writePlainGame()]),
        runs.finish,
      ],
    });
    await blankGames();
    await page.getByLabel('Describe your game').fill(`${runs.BRIEF} ${MARKUP}`);
    await page.getByLabel('Budget in US dollars').fill('2.5');
    await page.getByLabel('Show me the design first').check();
    const buffer = Buffer.from('\uFEFFHens are brown.\r\n');
    const files = ['tool.exe', '策划.md'].map((name) => ({ name, mimeType: 'application/octet-stream', buffer }));
    await page.locator('input[type=file]').setInputFiles(files);
    await see('Not attached: tool.exe');
    await button('中文').click();
    await see('不支持这种文件');
    await button('English').click();
    await see('策划.md');
    await page.reload();
    await page.getByLabel('Describe your game').press('Control+Enter');

    await button('Duck').click();
    await button('Approve').waitFor();
    const run = await stack.client.getRun({ runId: idInAddress() });
    gameId = run.gameId;
    expect(run).toMatchObject({ text: `${runs.BRIEF} ${MARKUP}`, options: { budgetUsd: 2.5 } });
    expect(model.requestsOf('leader')[0].lastText).toContain('Hens are brown.');
    expect(model.requestsOf('leader')[1].lastText).toContain('Duck');
    await page.reload();
    await button('Approve').click();

    await writing.reached;
    await page.getByLabel('Tell the team something').fill('Make it sunny');
    await button('Send').click();
    await see('It will be read at the next step');
    await page.reload();
    await see('Make it sunny');
    writing.open();

    await see('Version 1 is ready to play');
    expect(model.requestsOf('writer')[1].lastText).toContain('Make it sunny');
    expect(await page.getByText('The run ended before this was read').count()).toBe(0);
    await see('Build the coop');
    await see('Second play-through');
    await page.getByRole('img', { name: 'It starts: passed' }).first().waitFor();
    await expectOnStage(1);
  });

  it('sees markup from the brief and from the model as text', async () => {
    expect(await feed().getByText('<img src=x onerror=').count()).toBe(2);
    expect(await feed().locator('img, a').count()).toBe(0);
    expect(await page.evaluate('window.injected')).toBeUndefined();
  });

  it('plays the game, in a frame that cannot reach the console', async () => {
    await page.unrouteAll();
    await page.getByRole('link', { name: 'Open it and make changes' }).click();
    await see('A tap collects an egg');
    const canvas = stage().contentFrame().locator('iframe').contentFrame().locator('canvas');
    await canvas.waitFor();
    const game = page.frames().at(-1);
    expect(await game.evaluate('origin')).toBe('null');
    await expect(game.evaluate('top.localStorage.length')).rejects.toThrow(/SecurityError/);

    // Clicks that come before the first scene are lost, as a player's would be.
    async function startAndCollect() {
      for (const x of [50, 210]) await canvas.click({ position: { x, y: 165 } });
      return game.evaluate('window.ninegate.state().eggs');
    }
    await expect.poll(startAndCollect, PATIENCE).toBe(1);
    await blankGames();
  });

  it('asks for a change, reads the difference, and rolls it back', async () => {
    model.play(runs.changeGame());
    await page.getByLabel('Describe the next change').fill('Call the button Gather');
    await button('Make the change').click();
    await see('Version 2 is ready to play');
    await page.getByRole('link', { name: 'Open it and make changes' }).click();
    await expectOnStage(2);

    await tab('History');
    await button('Changes', page.getByRole('listitem', { name: 'Version 2' })).click();
    await see(/^\+.*label: 'Gather'/);
    await page.keyboard.press('Escape');
    await button('Roll back', page.getByRole('listitem', { name: 'Version 1' })).click();
    await button('Publish it').click();
    await page.getByRole('listitem', { name: 'Version 3' }).getByText('Published').waitFor();
    expect(await stack.client.getGame({ gameId })).toMatchObject({ publishedVersion: 3 });
    await expectOnStage(1);
    await tab('Source');
    await see("label: 'Collect'");
  });

  it('tunes a number within its range, and downloads the project', async () => {
    await tab('Numbers');
    await page.getByLabel('Eggs for one tap').fill('10');
    expect(await button('Save').isDisabled()).toBe(true);
    await page.getByLabel('Eggs for one tap').fill('3');
    await page.keyboard.press('Enter');
    await see('Saved as version 4');
    expect((await stack.client.getVersion({ gameId, version: 4 })).tunables.eggsPerTap.value).toBe(3);
    await expectOnStage(4);

    const [download] = await Promise.all([page.waitForEvent('download'), button('Download').click()]);
    expect(download.suggestedFilename()).toBe('Hen House-v4.zip');
  });

  it('finds no screen wider than a phone, in Chinese', async () => {
    await page.setViewportSize({ width: 360, height: 740 });
    await button('中文').click();
    const screens = {
      '/': /^已满足 1 \/ 2 项需求$/,
      [`/games/${gameId}?tab=checks`]: '试玩截图',
      [`/games/${gameId}?tab=design`]: 'Tap to collect eggs.',
      [`/games/${gameId}?tab=versions`]: 'Call the button Gather',
      '/costs': '按阶段',
      '/operator': '出厂设置',
      '/nowhere': '没有这个页面',
    };
    for (const [path, text] of Object.entries(screens)) {
      await goTo(path);
      await see(text);
      expect([path, await page.evaluate('document.documentElement.scrollWidth')]).toEqual([path, 360]);
    }
    await button('English').click();
    await page.setViewportSize({ width: 1280, height: 720 });
  });
});

describe('an operator', () => {
  it('changes the policy, past a mistake, and sees the change in its history', async () => {
    await goTo('/operator');
    await page.getByLabel('Writer’s rounds').fill('9999');
    await see('Mend this before saving');
    await page.getByLabel('Writer’s rounds').fill('250');
    await button('Save').click();
    await page.getByRole('region', { name: 'Policy history' }).getByText('rounds: 40 → 250').waitFor();
    expect((await stack.client.getPolicy()).policy.rounds).toBe(250);
  });
});

describe('a run of 200 rounds', () => {
  // The rounds only read, since each edit would be built and booted.
  const round = (number) => [`Round ${number} of the work.`, call('search_files', { text: `egg ${number}` })];
  const isInView = (text) =>
    feed()
      .getByText(text)
      .evaluate((row) => {
        const { x, y } = row.getBoundingClientRect();
        return row.contains(document.elementFromPoint(x + 2, y + 8));
      });
  const comesIntoView = (text) => expect.poll(() => isInView(text), PATIENCE).toBe(true);

  /** Runs in the page, after the feed's own observer and so just before each frame in which it has grown is painted. */
  function noteWhatIsPainted(box) {
    window.painted = [];
    new ResizeObserver(() => {
      const { x, width, bottom } = box.getBoundingClientRect();
      const rows = [...box.firstElementChild.children];
      window.painted.push({
        height: box.scrollHeight,
        atEnd: box.scrollHeight - box.scrollTop - box.clientHeight < 2,
        filled: rows.some(
          (row) => row.innerText && row.contains(document.elementFromPoint(x + width / 2, bottom - 60)),
        ),
      });
    }).observe(box.firstElementChild);
  }

  it('is never blank, and keeps to its newest row, when all its events come in one burst', async () => {
    const rounds = Array.from({ length: 200 }, (_, index) => round(index + 1));
    const stalled = barrier();
    model.play({
      ...runs.newGame(),
      writer: [
        [call('TaskCreate', { subject: 'Count the eggs' }), rounds[0]],
        ...rounds.slice(1),
        stalled.hold('Never said.'),
        'Back at work.',
        hang(),
      ],
    });
    const { runId } = await stack.client.startRun({ body: { text: 'A long one' } });
    await stalled.reached;

    let stream;
    await page.route('**/stream*', (route) => void (stream = route), { times: 1 });
    await goTo(`/runs/${runId}`);
    await see('A long one');
    await feed().evaluate(noteWhatIsPainted);
    await expect.poll(() => stream, PATIENCE).toBeDefined();
    await stream.continue();
    await comesIntoView('Round 200 of the work.');
    const longFrames = () => page.evaluate(() => window.painted.filter(({ height }) => height > 2000));
    await expect.poll(longFrames, PATIENCE).not.toEqual([]);
    expect((await longFrames()).filter(({ atEnd, filled }) => !atEnd || !filled)).toEqual([]);
  });

  it('builds nothing as it is scrolled, and can be passed over by keyboard', async () => {
    await feed().evaluate((box) => {
      window.rebuilt = 0;
      new MutationObserver(() => window.rebuilt++).observe(box, { childList: true, subtree: true });
    });
    await feed().press('Home');
    await comesIntoView('Round 1 of the work.');
    expect(await isInView('Round 200 of the work.')).toBe(false);
    await button('Jump to the latest').click();
    await comesIntoView('Round 200 of the work.');
    expect(await page.evaluate('window.rebuilt')).toBe(0);

    await button('Jump to the latest').waitFor({ state: 'hidden' });
    await button('Skip to the end of the progress').press('Enter');
    await page.keyboard.press('Tab');
    expect(await page.locator(':focus').getAttribute('aria-label')).toBe('Tell the team something…');
  });

  async function stop() {
    await button('Stop').click();
    await button('Stop the run').click();
    await see('You stopped this run');
  }

  it('can be stopped and resumed, and still shows the work before', async () => {
    await stop();
    await button('Resume').click();
    await see('Back at work.');
    for (const text of ['A long one', 'Count the eggs', 'Round 1 of the work.']) await see(text);
    expect(await page.getByText('You stopped this run').count()).toBe(0);
  });

  it('outlasts the gateway', async () => {
    await stack.kill('gateway');
    await see('The connection dropped');
    // The next test needs a gateway with no model, and this one does not mind.
    await stack.restart('gateway', { NINEGATE_MODEL_BASE_URL: '', NINEGATE_MODEL_API_KEY: '' });
    await stop();
    for (const text of ['Round 200 of the work.', 'Back at work.']) expect(await page.getByText(text).count()).toBe(1);
  });
});

describe('with no model', () => {
  it('names the two settings, and offers the demo as a recording', async () => {
    await visit('/');
    await see(/NINEGATE_MODEL_BASE_URL=.*\s+NINEGATE_MODEL_API_KEY=/);
    await button('Watch the recorded demo').click();
    await see('This is a recording of an earlier run');
    expect((await stack.client.getRun({ runId: idInAddress() })).options.recording).toBe('goose-gym');
  });
});

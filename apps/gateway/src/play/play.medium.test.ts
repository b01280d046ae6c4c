import { once } from 'node:events';
import http from 'node:http';
import { brotliDecompressSync } from 'node:zlib';
import { buffer } from 'node:stream/consumers';
import { chromium } from 'playwright-core';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { freePort } from '../../../../test/support/free-port.js';
import { openGateway } from '../../../../test/support/gateway.js';

let gateway, api, browser, outside;
const reached = [];
const FIRST_WITH_CONNECTION_ALLOWLIST = 152;
const PATIENT = { timeout: 60_000 };

beforeAll(async () => {
  outside = http
    .createServer((request, response) => (reached.push(request.url), response.end()))
    .listen(0, '127.0.0.1');
  [gateway, browser] = await Promise.all([
    openGateway(),
    chromium.launch({ executablePath: process.env.NINEGATE_CHROMIUM }),
  ]);
  api = gateway.as('ann');
});
afterAll(async () => {
  await browser.close();
  outside.close();
  await gateway.close();
});

const GAME = {
  'index.html': '<!-- 鹅 --><!doctype html><title>大鹅</title><script type="module" src="main.js"></script>',
  'main.js': `window.visits = localStorage.visits = Number(localStorage.getItem('visits')) + 1;
    addEventListener('keydown', ({ key }) => (window.pressed = key));
    addEventListener('message', ({ data }) => parent.postMessage({ echo: data }, '*'));`,
  'data/关卡 1.json': JSON.stringify({ geese: 'honk '.repeat(500) }),
};

async function play(context, url) {
  const page = await context.newPage();
  await page.goto(url);
  const game = page.frames()[1];
  await game.waitForFunction('window.visits');
  return { page, game, visits: await game.evaluate('visits') };
}

/** Saves reach the shell by message, so a test waits for them before it leaves the page. */
const saved = (page, visits) => page.waitForFunction(`JSON.stringify(localStorage).includes('\\\\"${visits}\\\\"')`);

describe('a published game', () => {
  it('is immutable, compressed and away from the API', async () => {
    const { playUrl } = await gateway.deliver(api, GAME);
    const address = `${playUrl}game/data/关卡 1.json`;
    const [response] = await once(http.get(address, { headers: { 'accept-encoding': 'gzip;q=0.5, br' } }), 'response');
    const body = await buffer(response);

    expect(response.headers).toMatchObject({
      'cache-control': expect.stringContaining('immutable'),
      'content-encoding': 'br',
    });
    expect(body.length).toBeLessThan(100);
    expect(brotliDecompressSync(body).toString()).toBe(GAME['data/关卡 1.json']);
    expect((await fetch(address, { headers: { 'if-none-match': response.headers.etag } })).status).toBe(304);
    expect(new URL(playUrl).origin).not.toBe(gateway.url);
    for (const path of ['/games', '/health', 'game/absent.js'])
      expect((await fetch(new URL(path, playUrl))).status).toBe(404);
  });

  it('has an address that cannot be worked out from another', async () => {
    const [one, other] = [await gateway.deliver(api, GAME), await gateway.deliver(api)];
    const [base, own] = one.playUrl.match(/^(.*\/play\/)(.*)\/$/).slice(1);
    const [ownBytes, otherBytes] = [own, other.playUrl.split('/').at(-2)].map((token) =>
      Buffer.from(token, 'base64url'),
    );
    const spliced = Buffer.concat([otherBytes.subarray(0, 48), ownBytes.subarray(48)]).toString('base64url');
    for (const guess of [`${base}${spliced}/`, `${base}${one.gameId}/`, `${base.replace('play', 'media')}${own}`]) {
      expect((await fetch(guess)).status).toBe(404);
    }
  });

  it("keeps plain localStorage across reloads and versions, apart from another game's", async () => {
    const context = await browser.newContext();
    const { gameId, playUrl } = await gateway.deliver(api, GAME);
    const first = await play(context, playUrl);
    expect(first.visits).toBe(1);
    await first.game.evaluate('delete window.visits; location.reload()');
    await expect.poll(() => first.game.evaluate('window.visits').catch(() => 0), PATIENT).toBe(2);
    await saved(first.page, 2);

    const next = await play(context, (await gateway.deliver(api, { ...GAME, 'v2.txt': '' }, gameId)).playUrl);
    expect(next.visits).toBe(3);
    const stranger = await play(context, (await gateway.deliver(api, GAME)).playUrl);
    expect(await stranger.game.evaluate('({ ...localStorage })')).toEqual({ visits: '1' });
    await expect(stranger.game.evaluate('parent.localStorage')).rejects.toThrow(/cross-origin/);
    await expect(stranger.game.evaluate('localStorage.big = "x".repeat(1e6)')).rejects.toThrow(/full/);
    await context.close();
  });

  it('keeps what a game saves only as its page goes', async () => {
    const context = await browser.newContext();
    const { playUrl } = await gateway.deliver(api, GAME);
    const { page, game } = await play(context, playUrl);
    await game.evaluate(`addEventListener('pagehide', () => (localStorage.gone = 'yes'));
      document.addEventListener('visibilitychange', () => document.hidden && (localStorage.hidden = 'yes'))`);
    await page.reload();
    expect(await page.frames()[1].evaluate('[localStorage.gone, localStorage.hidden]')).toEqual(['yes', 'yes']);
    await context.close();
  });

  it('gets the keys, its own files and its title, and reaches nothing else', async () => {
    const context = await browser.newContext();
    const [own, other] = [await gateway.deliver(api, GAME), await gateway.deliver(api)];
    const { page, game } = await play(context, own.playUrl);
    await expect.poll(() => page.title(), PATIENT).toBe('大鹅');
    await expect.poll(() => page.keyboard.press('g').then(() => game.evaluate('window.pressed')), PATIENT).toBe('g');
    expect(await game.evaluate('document.compatMode')).toBe('CSS1Compat');

    const away = `http://127.0.0.1:${outside.address().port}`;
    const fetches = (url) =>
      game.evaluate(
        (address) =>
          fetch(address, { mode: 'no-cors' }).then(
            () => true,
            () => false,
          ),
        url,
      );
    expect(await game.evaluate("fetch('/data/关卡 1.json').then((response) => response.status)")).toBe(200);
    for (const url of [`${away}/fetch`, `${gateway.url}/health`, `${other.playUrl}game/index.html`])
      expect(await fetches(url)).toBe(false);
    await game.evaluate(
      (src) => new Promise((onerror) => Object.assign(new Image(), { onerror, src })),
      `${away}/image`,
    );
    expect(await game.evaluate((url) => open(url), `${away}/window`)).toBeNull();
    const refusal = page.waitForEvent('console', (message) => message.text().includes('frame-src'));
    await game.evaluate((url) => void (location.href = url), `${away}/navigation`);
    await refusal;
    expect(reached).toEqual([]);
    await context.close();
  });

  it('finds its files by addresses from the root, as it did when it was judged', async () => {
    const picture = '<svg xmlns="http://www.w3.org/2000/svg" width="8" height="8"/>';
    const ways = 'url request parent slashes image attribute markup style sheet audio font'.split(' ');
    const files = Object.fromEntries(ways.map((way) => [`art/${way}.svg`, picture]));
    const { playUrl } = await gateway.deliver(api, { ...GAME, ...files, 'art/late.js': 'window.late = true' });
    const context = await browser.newContext();
    const { page, game } = await play(context, playUrl);
    const served = new Set();
    page.on('response', (response) => response.ok() && served.add(/(\w+)\.svg$/.exec(response.url())?.[1]));

    await game.evaluate(`(async () => {
      await fetch(new URL('/art/url.svg', location.href));
      await fetch(new Request(location.origin + '/art/request.svg'));
      await fetch('../art/parent.svg');
      await fetch('art//slashes.svg');
      const image = Object.assign(new Image(), { src: '/art/image.svg' });
      await image.decode();
      const brush = document.createElement('canvas').getContext('2d');
      brush.drawImage(image, 0, 0);
      brush.getImageData(0, 0, 1, 1);
      new Image().setAttribute('src', '/art/attribute.svg');
      document.body.innerHTML = '<p><img src="/art/markup.svg"></p><style>p { background: url(/art/sheet.svg) }</style>';
      await null;
      document.body.style.backgroundImage = 'url("/art/style.svg")';
      window.sound = new Audio('/art/audio.svg');
      new FontFace('Own', 'url(/art/font.svg)').load().catch(() => {});
      document.head.append(Object.assign(document.createElement('script'), { src: '/art/late.js' }));
    })()`);
    await game.waitForFunction('window.late');
    await expect.poll(() => ways.filter((way) => !served.has(way)), PATIENT).toEqual([]);
    await context.close();
  });

  it('has no WebRTC, not even in a fresh frame', async ({ skip }) => {
    const page = await browser.newPage();
    await page.goto((await gateway.deliver(api, GAME)).playUrl);
    const game = page.frames()[1];
    expect(await game.evaluate('typeof RTCPeerConnection')).toBe('undefined');
    skip(parseInt(browser.version()) < FIRST_WITH_CONNECTION_ALLOWLIST);

    // Only a relay is tried, and the relay is this test's own server.
    const relay = { urls: `turn:127.0.0.1:${outside.address().port}?transport=tcp`, username: 'a', credential: 'a' };
    const srcdoc = `<script>
      const peer = new RTCPeerConnection(${JSON.stringify({ iceTransportPolicy: 'relay', iceServers: [relay] })});
      peer.onicegatheringstatechange = () => peer.iceGatheringState === 'complete' && parent.postMessage('tried', '*');
      peer.createDataChannel('');
      peer.setLocalDescription();
    </script>`;
    const connections = [];
    outside.on('connection', (socket) => connections.push(socket.destroy()));
    const trying = game.evaluate(
      (srcdoc) =>
        new Promise((resolve) => {
          addEventListener('message', ({ data }) => resolve(data));
          document.body.append(Object.assign(document.createElement('iframe'), { srcdoc }));
        }),
      srcdoc,
    );
    // Chromium may end a page that tries.
    expect(await trying.catch(String)).toMatch(/tried|crashed/);
    expect(connections).toHaveLength(0);
    await page.close();
  });

  it('talks with the page that embeds it', async () => {
    const { playUrl } = await gateway.deliver(api, GAME);
    const page = await browser.newPage();
    await page.goto(`${gateway.url}/health`);
    const echo = await page.evaluate(
      (src) =>
        new Promise((resolve) => {
          const frame = Object.assign(document.createElement('iframe'), {
            src,
            sandbox: 'allow-scripts allow-same-origin',
          });
          frame.onload = () => frame.contentWindow.postMessage('pause', '*');
          addEventListener('message', ({ data }) => resolve(data));
          document.body.append(frame);
        }),
      playUrl,
    );
    expect(echo).toEqual({ echo: 'pause' });
    await page.close();
  });

  it("has an origin of its own, and the browser's own storage, where the play address names the game", async () => {
    const { gameId, playUrl } = await gateway.deliver(api, GAME);
    const port = await freePort();
    const replica = await gateway.replica({
      NINEGATE_PLAY_PORT: `${port}`,
      NINEGATE_PLAY_URL: `http://{game}.localhost:${port}`,
    });
    const own = (await replica.as('ann').getGame({ gameId })).playUrl;
    expect(own).toBe(`http://${gameId}.localhost:${port}${new URL(playUrl).pathname}`);

    const context = await browser.newContext();
    const { game, page } = await play(context, own);
    expect(await game.evaluate('localStorage instanceof Storage')).toBe(true);
    expect((await play(context, own)).visits).toBe(2);
    expect((await page.goto(own.replace(gameId, 'f'.repeat(32)))).status()).toBe(404);
    await context.close();
  });
});

import { createSocket } from 'node:dgram';
import { once } from 'node:events';
import { createServer } from 'node:net';
import { CannotJudgeError, Harness } from '@ninegate/harness';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { loadGame, scriptGame } from '../fixtures/play/games.js';

let harness: Harness;
beforeAll(async () => void (harness = await Harness.start()));
afterAll(() => harness.close());

/** A game that shows a word, and runs `code` as its scene begins. */
const gameThat = (code: string, body?: string) =>
  scriptGame(
    `import Phaser from 'phaser';
     new Phaser.Game({ width: 200, height: 100, scene: { async create() { this.add.text(9, 9, 'Hello'); ${code} } } });`,
    body,
  );

const check = async (files) => (await harness.verify({ files, mode: 'quick', seed: 1 })).verdict;
const messages = (verdict) => verdict.gates.flatMap(({ findings }) => findings.map(({ message }) => message));

test('a game reaches no server by any route, and what was blocked is only a note', async () => {
  let contacts = 0;
  const tcp = createServer((socket) => void (contacts++, socket.destroy())).listen(0, '127.0.0.1');
  const udp = createSocket('udp4', () => contacts++).bind(0, '127.0.0.1');
  await Promise.all([once(tcp, 'listening'), once(udp, 'listening')]);
  onTestFinished(() => void (tcp.close(), udp.close()));
  const host = `127.0.0.1:${tcp.address().port}`;

  // Each attempt is waited for, by holding a request open, so that none is still on its way when the page closes.
  const verdict = await check(
    gameThat(`
      const ended = (target) => new Promise((resolve) => (target.onerror = target.onload = target.onmessage = resolve));
      const frame = document.body.appendChild(document.createElement('iframe'));
      for (const realm of [window, frame.contentWindow]) {
        if (!realm.RTCPeerConnection) continue;
        const peer = new realm.RTCPeerConnection({ iceServers: [{ urls: 'stun:127.0.0.1:${udp.address().port}' }] });
        peer.createDataChannel('x');
        await peer.setLocalDescription();
        console.error('WebRTC is there');
      }
      const work = 'fetch("http://${host}/").catch(() => postMessage(0))';
      navigator.sendBeacon('http://${host}/', 'x');
      window.open('http://${host}/');
      location.href = 'http://${host}/';
      let isDone = false;
      Promise.all([
        fetch('http://${host}/').catch(() => {}),
        fetch('https://${host}/').catch(() => {}),
        ended(new WebSocket('ws://${host}/')),
        ended(new EventSource('http://${host}/')),
        ended(Object.assign(new Image(), { src: 'http://${host}/' })),
        ended(Object.assign(frame, { src: 'http://${host}/' })),
        ended(new Worker(URL.createObjectURL(new Blob([work])))),
      ]).then(() => (isDone = true));
      while (!isDone) await fetch('index.html');
      throw 'All were tried';
    `),
  );
  expect(messages(verdict)).toEqual(['All were tried']);
  expect(contacts).toBe(0);
  expect(verdict.notes.join('\n')).toMatch(/tried to leave for[^]*127\.0\.0\.1 was blocked/);
});

test('a job sees nothing that an earlier job stored or served', async () => {
  const first = gameThat(`localStorage.secret = 'x'; document.cookie = 'secret=x'; await fetch('secret.json');`);
  expect((await check(first.set('secret.json', Buffer.from('1')))).passed).toBe(true);
  const second = await check(
    gameThat(`console.error([localStorage.length, document.cookie, (await fetch('secret.json')).status]);`),
  );
  expect(messages(second)).toEqual(['[0,"",404]']);
});

test('a font or an analytics script from elsewhere does not fail a game', async () => {
  const verdict = await check(
    gameThat(
      `document.fonts.add(await new FontFace('Far', 'url(https://fonts.invalid/far.woff2)').load());
       await fetch('https://stats.invalid/').catch((error) => console.error('No stats: ' + error.message));`,
      '<link rel="stylesheet" href="https://fonts.invalid/css"><script async src="https://stats.invalid/tag.js"></script>',
    ),
  );
  expect(messages(verdict)).toEqual([]);
  expect(verdict.notes.join('\n')).toContain('fonts.invalid');
});

test('a game that needs a library from elsewhere cannot be judged', async () => {
  const files = gameThat('gsap.to({}, {});', '<script src="https://cdn.invalid/gsap.min.js"></script>');
  await expect(check(files)).rejects.toThrow(CannotJudgeError);
});

test('sound ends on game time, and a context that is never resumed is noted', async () => {
  const { verdict } = await harness.verify({
    mode: 'full',
    seed: 1,
    files: gameThat(`
      const context = new AudioContext();
      this.input.once('pointerdown', () => {
        const [source, began] = [new AudioBufferSourceNode(context, { buffer: context.createBuffer(1, 88200, 44100) }), Date.now()];
        source.onended = () => alert(console.error(Math.round((Date.now() - began) / 100)));
        source.start();
      });`),
  });
  expect(messages(verdict)).toContain('20');
  expect(verdict.notes.join()).toContain('never resumed');
});

test('a cancelled job stops, even in a loop that never ends, and the next is served', async () => {
  const stop = new AbortController();
  const job = harness.verify({ files: gameThat('for (;;);'), mode: 'full', seed: 1 }, stop.signal);
  // Another job's verdict is the barrier: by then this one is spinning.
  const barrier = check(await loadGame('hopper'));
  await Promise.race([barrier, job]);
  stop.abort(new Error('No longer wanted'));
  await expect(job).rejects.toThrow('No longer wanted');
  expect((await check(await loadGame('hopper'))).passed).toBe(true);
});

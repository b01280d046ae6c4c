import { stripVTControlCharacters } from 'node:util';
import { Verdict } from '@ninegate/contracts';
import { expect, it } from 'vitest';
import { htmlReport } from './html.js';
import { terminalReport } from './terminal.js';

const HASH = 'a'.repeat(64);
const artifacts = new Map([[HASH, Buffer.from('picture')]]);

const verdictWith = (text: string) =>
  Verdict.parse({
    passed: false,
    mode: 'full',
    seed: 3,
    gateVersion: 1,
    traceHash: 'f00d',
    timing: { wallMs: 2000, gameMs: 300_000 },
    gates: [
      { id: 'build', layer: 'L1', status: 'passed', findings: [] },
      {
        id: 'errors',
        layer: 'L1',
        status: 'failed',
        findings: [
          {
            code: 'exception',
            message: text,
            file: 'src/play.ts',
            line: 7,
            hint: text,
            replay: [text],
            screenshot: HASH,
          },
        ],
      },
      { id: 'save', layer: 'L2', status: 'skipped', findings: [], reason: 'No probe.' },
    ],
    screenshots: [{ label: text, atMs: 1500, hash: HASH, mediaType: 'image/jpeg' }],
    requirements: [{ id: 'R1', system: 'shop', text, status: 'unmet' }],
    scenarios: [],
    neverHappened: [text],
    notes: [text],
    curves: [
      {
        bot: 'greedy',
        path: text,
        points: [
          [0, 0],
          [30, 4e18],
        ],
      },
      { bot: 'idle', path: 'flat', points: [[0, 0]] },
    ],
  });

it('tells in the terminal what failed, where, and why a gate was skipped', () => {
  const report = terminalReport(verdictWith('Boom'));
  for (const part of [
    '✗ errors',
    'exception  src/play.ts:7',
    'skipped: No probe.',
    '0 met, 1 unmet',
    'Failed: it must be mended: errors',
  ]) {
    expect(report).toContain(part);
  }
  const colored = terminalReport(verdictWith('Boom'), { color: true });
  expect(colored).not.toBe(report);
  expect(stripVTControlCharacters(colored)).toBe(report);
});

it("keeps a game's control characters out of the terminal", () => {
  expect(terminalReport(verdictWith('a\x1b[2Jb\r\x07'))).not.toMatch(/[^\P{Cc}\n]/u);
});

it('shows a finding at its frame, and draws flat and huge curves, in a page that needs nothing else', () => {
  const page = htmlReport(verdictWith('Boom'), artifacts);
  expect(page).toMatch(/<article[^]*Boom[^]*<img alt="Boom" src="data:image\/jpeg;base64,cGljdHVyZQ=="/);
  expect(page.match(/<polyline/g)).toHaveLength(2);
  expect(page).not.toMatch(/NaN|undefined|Infinity|https?:/);
});

it("keeps a game's text as text in the page", () => {
  const text = '"><script>alert(1)</script>';
  expect(htmlReport(verdictWith(text), artifacts, { title: text })).not.toContain('<script');
});

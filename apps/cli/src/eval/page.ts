import { Markup, markup, REPORT_STYLES } from '@ninegate/harness';
import { clock, counted, usd } from '../output/text.js';
import { requirementsLine } from '../runs/run-progress.js';
import { headlineOf, tablesOf, type Report } from './report.js';

type Game = Report['games'][number];

const TONES = { met: 'good', missed: 'bad', unfinished: 'mixed', delivered: 'good', stopped: 'mixed', failed: 'bad' };
const OWN_STYLES = `
.card { margin-bottom: 12px; overflow-x: auto; }
.figures td { white-space: nowrap; width: auto; }
.figures td:first-child { width: 260px; }
.figures tr:first-child { font-weight: 600; border-bottom: 1px solid var(--rule); }
.run + .run { margin-top: 12px; padding-top: 12px; border-top: 1px solid var(--rule); }
.film { margin-top: 8px; }
.film img { height: 150px; }
details p { white-space: pre-wrap; }
`;

const toneOf = (cell: string) => (cell.startsWith('✓') ? 'good' : cell.startsWith('✗') && 'bad');

const figuresTable = (rows: string[][]) =>
  markup`<div class="card"><table class="figures">${rows.map(
    (row) => markup`<tr>${row.map((cell) => markup`<td class="${toneOf(cell)}">${cell}</td>`)}</tr>`,
  )}</table></div>`;

function runPart(run: Game['runs'][number], step: number): Markup {
  const { status, reason, playUrl, request, message, looks } = run;
  const facts = [
    requirementsLine(run.requirements),
    counted(run.rounds, 'round'),
    counted(run.repairs, 'repair'),
    usd(run.costUsd),
    clock(run.seconds * 1000),
    ...(looks === undefined ? [] : [`looks ${looks} of 10`]),
  ];
  const link = playUrl && /^https?:/.test(playUrl) && markup` · <a href="${playUrl}" rel="noreferrer">Play</a>`;
  return markup`<div class="run">
    <p><b>${step === 0 ? 'New game' : `Change ${step}`}:</b> <b class="${TONES[status]}">${status}${reason && ` (${reason})`}</b>${link}</p>
    <p class="soft">${facts.join(' · ')}</p>
    <details><summary class="soft">The request and the reply</summary><p>${request}</p><p class="soft">${message}</p></details>
    <div class="film">${run.pictures.map((file) => markup`<img src="${file}" alt="A frame of play" loading="lazy">`)}</div></div>`;
}

const gameCard = ({ brief, variant, repeat, runs }: Game) =>
  markup`<article class="card"><h3>${runs[0]?.title ?? brief}</h3>
    <p class="soft">${brief} · ${variant} · repeat ${repeat}</p>${runs.map(runPart)}</article>`;

export const pageOf = (report: Report): string =>
  markup`<!doctype html>
<html lang="en"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width,initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="script-src 'none'">
<title>Ninegate evaluation</title><style>${new Markup(REPORT_STYLES + OWN_STYLES)}</style></head><body>
<h1>Ninegate evaluation</h1>
<p><b class="${TONES[report.status]}">${headlineOf(report)}</b></p>
<h2>Figures</h2>${tablesOf(report).map(figuresTable)}
<h2>Games</h2><p class="soft">The play links of a local stack work while <code>ninegate up</code> runs.</p>
${report.games.map(gameCard)}
</body></html>
`.text;

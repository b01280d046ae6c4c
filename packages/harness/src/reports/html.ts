import type { Finding, GateResult, Screenshot, Verdict } from '@ninegate/contracts';
import { chart } from './chart.js';
import { Markup, markup } from './markup.js';
import { STYLES } from './styles.js';
import {
  GATE_MEANINGS,
  headline,
  LAYERS,
  MARKS,
  placeOf,
  playSummary,
  requirementSummary,
  seconds,
} from './summary.js';

const section = (title: string, isShown: boolean, content: Markup) => isShown && markup`<h2>${title}</h2>${content}`;

const bullets = (items: string[]) =>
  markup`<div class="card"><ul>${items.map((item) => markup`<li>${item}</li>`)}</ul></div>`;

function gateRow({ id, status, reason, findings }: GateResult): Markup {
  const name = findings.length > 0 ? markup`<a href="#${id}">${id}</a>` : id;
  return markup`<tr><td class="${status}"><span title="${status}">${MARKS[status]}</span> <b>${name}</b></td>
    <td class="soft">${reason ? `Skipped: ${reason}` : GATE_MEANINGS[id]}</td></tr>`;
}

/** One page that needs no other file, no network and no script. */
export function htmlReport(
  verdict: Verdict,
  artifacts: ReadonlyMap<string, Uint8Array>,
  { title = 'Verdict' } = {},
): string {
  const { gates, screenshots, requirements, curves, neverHappened, notes } = verdict;
  const findings = gates.flatMap((gate) =>
    gate.findings.map((finding, index) => ({ gate, finding, isFirst: index === 0 })),
  );
  const { word, detail, tone } = headline(verdict);

  const picture = (shot: Screenshot | undefined) => {
    const bytes = shot && artifacts.get(shot.hash);
    return (
      bytes &&
      markup`<img alt="${shot.label}" src="data:${shot.mediaType};base64,${Buffer.from(bytes).toString('base64')}">`
    );
  };
  const frame = (shot: Screenshot) => {
    const isFlagged = findings.some(({ finding }) => finding.screenshot === shot.hash);
    return markup`<figure class="${isFlagged && 'flagged'}">${picture(shot)}<figcaption>${shot.label} · ${seconds(shot.atMs)}</figcaption></figure>`;
  };
  const card = (gate: GateResult, finding: Finding, isFirst: boolean) => {
    const { code, message, hint, replay, scenario, atMs, screenshot } = finding;
    const labels = [placeOf(finding), scenario, atMs !== undefined && `at ${seconds(atMs)}`];
    return markup`<article class="card finding"${isFirst && markup` id="${gate.id}"`}><div>
      <h3><span class="${gate.layer === 'L1' ? 'bad' : 'mixed'}">${gate.id}: ${code}</span>${labels.map((each) => each && markup` <code>${each}</code>`)}</h3>
      <p>${message}</p>${hint && markup`<p><b>Fix:</b> ${hint}</p>`}
      ${!!replay?.length && markup`<p><b>Replay:</b></p><ol>${replay.map((step) => markup`<li>${step}</li>`)}</ol>`}
      </div><figure>${picture(screenshots.find(({ hash }) => hash === screenshot))}</figure></article>`;
  };
  const layers = Object.entries(LAYERS).map(
    ([layer, name]) =>
      markup`<div class="card"><h3>${name}</h3><table>${gates.filter((gate) => gate.layer === layer).map(gateRow)}</table></div>`,
  );
  const requirementRows = requirements.map(
    ({ id, system, text, status }) =>
      markup`<tr><td class="${status}"><b>${status}</b></td><td><code>${id}</code></td><td class="soft">${system}</td><td>${text}</td></tr>`,
  );
  const charts = [...new Set(curves.map(({ path }) => path))].map((path) =>
    chart(
      path,
      curves.filter((curve) => curve.path === path),
    ),
  );
  const legend = markup`<p class="soft">The rules, played without frames by a <b class="greedy">greedy</b>, a <b class="random">random</b> and an <b class="idle">idle</b> bot. A line stops where its game ended.</p>`;

  return markup`<!doctype html>
<html lang="en"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width,initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; img-src data:; style-src 'unsafe-inline'">
<title>${title}: ${word}</title><style>${new Markup(STYLES)}</style></head><body>
<h1>${title}</h1>
<p><b class="${tone}">${word}</b>: ${detail}.</p><p class="soft">${playSummary(verdict)}</p>
<h2>Gates</h2><div class="grid halves">${layers}</div>
${section('Play', screenshots.length > 0, markup`<div class="film">${screenshots.map(frame)}</div>`)}
${section('Findings', findings.length > 0, markup`${findings.map(({ gate, finding, isFirst }) => card(gate, finding, isFirst))}`)}
${section(`Requirements: ${requirementSummary(verdict)}`, requirements.length > 0, markup`<div class="card"><table>${requirementRows}</table></div>`)}
${section('Economy', charts.length > 0, markup`${legend}<div class="grid">${charts}</div>`)}
${section('Never happened in play', neverHappened.length > 0, bullets(neverHappened))}
${section('Notes', notes.length > 0, bullets(notes))}
</body></html>
`.text;
}

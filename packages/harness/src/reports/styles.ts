export const STYLES = `
:root { color-scheme: light dark; --page: #f6f6f3; --card: #fff; --ink: #1d1f23; --soft: #646a73; --rule: #e0e0da;
  --good: #187a43; --bad: #c22d2d; --mixed: #9a6400; --greedy: #2563c9; --random: #d0700a; --idle: #8a8f98; }
@media (prefers-color-scheme: dark) {
  :root { --page: #141619; --card: #1d2025; --ink: #e9eaec; --soft: #9aa1ab; --rule: #30343b;
    --good: #52c785; --bad: #ff7b72; --mixed: #e3b341; --greedy: #6ea8ff; --random: #f0a04b; }
}
* { box-sizing: border-box; }
body { margin: 0 auto; max-width: 1080px; padding: 32px 20px 64px; background: var(--page); color: var(--ink);
  font: 15px/1.5 system-ui, sans-serif; overflow-wrap: anywhere; }
h1 { margin: 0; font-size: 28px; line-height: 1.25; }
h2 { margin: 36px 0 12px; font-size: 18px; }
h3 { margin: 0 0 6px; font-size: 15px; }
p { margin: 4px 0; }
a { color: inherit; }
code { font: 13px ui-monospace, monospace; }
figure { margin: 0; }
.soft, .skipped, .unchecked, figcaption { color: var(--soft); }
.good, .passed, .met { color: var(--good); }
.bad, .failed, .unmet { color: var(--bad); }
.mixed { color: var(--mixed); }
.card { padding: 14px 16px; border: 1px solid var(--rule); border-radius: 10px; background: var(--card); }
.grid { display: grid; gap: 12px; grid-template-columns: repeat(auto-fill, minmax(min(100%, 330px), 1fr)); }
.grid.halves { grid-template-columns: repeat(auto-fit, minmax(min(100%, 420px), 1fr)); }
table { width: 100%; border-collapse: collapse; }
td { padding: 4px 14px 4px 0; vertical-align: top; }
td:not(:last-child) { width: 1%; white-space: nowrap; }
.film { display: flex; flex-wrap: wrap; gap: 12px; }
.film figure { flex: none; display: table; }
.film img { height: 188px; max-width: 88vw; object-fit: contain; }
.film figcaption { display: table-caption; caption-side: bottom; padding-top: 4px; font-size: 13px; }
img { display: block; border: 1px solid var(--rule); border-radius: 8px; }
.film .flagged img { outline: 3px solid var(--bad); outline-offset: -3px; }
.finding { display: flex; flex-wrap: wrap; gap: 16px; margin-bottom: 12px; }
.finding > div { flex: 1 1 320px; }
.finding img { max-width: min(76vw, 400px); max-height: 340px; }
.finding h3 code { margin-left: 8px; font-weight: 400; display: inline-block; color: var(--soft); }
.finding ol, ul { margin: 4px 0 0; padding-left: 22px; }
.finding ol { color: var(--soft); font: 13px/1.6 ui-monospace, monospace; }
svg { display: block; width: 100%; margin-top: 6px; }
svg line { stroke: var(--rule); }
svg text { fill: var(--soft); font-size: 12px; }
svg polyline { fill: none; stroke: currentColor; stroke-width: 2; stroke-linejoin: round; }
svg circle { fill: currentColor; }
.greedy { color: var(--greedy); } .random { color: var(--random); } .idle { color: var(--idle); }
svg .idle polyline { stroke-dasharray: 5 4; }
`;

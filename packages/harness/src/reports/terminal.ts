import { styleText } from 'node:util';
import type { Finding, GateResult, Verdict } from '@ninegate/contracts';
import { GATE_MEANINGS, headline, LAYERS, MARKS, placeOf, playSummary, requirementSummary } from './summary.js';

type Style = 'green' | 'red' | 'yellow' | 'dim' | 'bold' | 'cyan';

const COLORS = { passed: 'green', failed: 'red', skipped: 'dim' } as const;
const TONES = { good: 'green', mixed: 'yellow', bad: 'red' } as const;

/** A game chooses much of this text, and must not be able to drive the terminal with it. */
const inert = (text: string) => text.replaceAll(/[\p{Cc}\p{Bidi_Control}]+/gu, ' ');

export function terminalReport(verdict: Verdict, { color = false }: { color?: boolean } = {}): string {
  const paint = (style: Style, text: string) =>
    color ? styleText(style, inert(text), { validateStream: false }) : inert(text);

  const gateLine = ({ id, status, reason }: GateResult) => {
    return `  ${paint(COLORS[status], `${MARKS[status]} ${id.padEnd(10)}`)} ${paint('dim', reason ? `skipped: ${reason}` : GATE_MEANINGS[id])}`;
  };
  const findingLines = (finding: Finding) => {
    const { code, scenario, message, hint, replay = [] } = finding;
    const labels = [
      paint('bold', code),
      ...[placeOf(finding), scenario].flatMap((label) => (label ? paint('cyan', label) : [])),
    ];
    return [
      labels.join('  '),
      `  ${inert(message)}`,
      ...(hint ? [`  ${paint('yellow', 'Fix:')} ${inert(hint)}`] : []),
      ...replay.map((step, index) => `  ${paint('dim', `${index === 0 ? 'Replay:' : '       '} ${step}`)}`),
    ].map((line) => `      ${line}`);
  };
  const section = (title: string, lines: string[]) => (lines.length > 0 ? [paint('bold', title), ...lines, ''] : []);

  const layers = Object.entries(LAYERS).flatMap(([layer, title]) => {
    const gates = verdict.gates.filter((gate) => gate.layer === layer);
    const [reason, ...otherReasons] = new Set(gates.map((gate) => gate.reason));
    if (reason && otherReasons.length === 0) return section(title, [`  ${paint('dim', `- skipped: ${reason}`)}`]);
    return section(
      title,
      gates.flatMap((gate) => [gateLine(gate), ...gate.findings.flatMap(findingLines)]),
    );
  });
  const open = verdict.requirements
    .filter(({ status }) => status !== 'met')
    .map(
      ({ id, status, text }) =>
        `  ${paint(status === 'unmet' ? 'red' : 'dim', `${status.padEnd(9)} ${id}`)} ${inert(text)}`,
    );
  const { word, detail, tone } = headline(verdict);

  return [
    ...layers,
    ...(verdict.requirements.length > 0
      ? [paint('bold', `Requirements: ${requirementSummary(verdict)}`), ...open, '']
      : []),
    ...section(
      'Never happened in play',
      verdict.neverHappened.map((each) => `  ${inert(each)}`),
    ),
    ...section(
      'Notes',
      verdict.notes.map((each) => `  ${inert(each)}`),
    ),
    `${paint(TONES[tone], word)}: ${detail}.`,
    paint('dim', playSummary(verdict)),
  ].join('\n');
}

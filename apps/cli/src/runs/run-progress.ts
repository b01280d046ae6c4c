import type { CustomEventValue, LiveDelta, RequirementCounts, RunEvent } from '@ninegate/contracts';
import { paint } from '../output/terminal.js';
import { clock, counted, oneLine, someOf, usd } from '../output/text.js';

type CustomEvent = Extract<RunEvent, { type: 'CUSTOM' }>;
type Verdict = CustomEventValue<'verdict'>;
type Task = CustomEventValue<'state_updated'>['tasks_context']['tasks'][number];

const PHASES = { studio: 'Designing', writer: 'Writing' };
const CHECKS = { types: 'Type check', quick: 'Quick check', full: 'Verdict' };
const GATE_MARKS = { passed: ['green', '✓'], failed: ['red', '✗'], skipped: ['dim', '–'] } as const;
const SHOWN_TASKS = 4;
const TAIL_CHARS = 60;

export const requirementsLine = ({ met, unmet, unchecked }: RequirementCounts): string =>
  `${met} met, ${unmet} unmet, ${unchecked} unchecked`;

function verdictLine({ mode, passed, gates, requirements }: Verdict, again: boolean): string {
  const failed = gates.filter(({ status }) => status === 'failed').map(({ id }) => id);
  const parts = [passed ? paint('green', 'passed') : paint('red', 'failed')];
  if (failed.length > 0) parts.push(`${passed ? 'still to mend: ' : ''}${failed.join(', ')}`);
  if (mode === 'full' && passed) parts.push(`requirements: ${requirementsLine(requirements)}`);
  return `${again ? 'Second verdict' : CHECKS[mode]} ${parts.join(' · ')}`;
}

/** Turns a run's events into lines that stay, and a status of what is happening now. */
export class RunProgress {
  private phase = 'Queued';
  private spending = '';
  private activity = '';
  private tail = { blockId: '', text: '' };
  private tasks: Task[] = [];
  private gates: Verdict['gates'] = [];
  private hasPreview = false;
  private isPlayedThrough = false;
  private readonly designers = new Set<string>();
  isConnected = true;

  constructor(private readonly startedMs: number) {}

  /** The lines that the event is worth. */
  take(event: RunEvent): string[] {
    const agent = oneLine(event.metadata.agent ?? 'agent');
    if (event.type === 'MODEL_CALL_START') this.activity = `${agent} is thinking`;
    if (event.type === 'TOOL_CALL_START') this.activity = `${agent}: ${oneLine(event.tool_call_name)}`;
    if (event.type !== 'CUSTOM') return [];
    const time = paint('dim', clock(Date.parse(`${event.created_at}Z`) - this.startedMs).padStart(5));
    return this.describe(event).map((line) => `${time}  ${line}`);
  }

  takeDelta({ agent, blockId, kind, delta }: LiveDelta): void {
    const before = this.tail.blockId === blockId ? this.tail.text : '';
    this.tail = {
      blockId,
      text: Array.from(before + delta)
        .slice(-TAIL_CHARS)
        .join(''),
    };
    this.activity = `${oneLine(agent)}${kind === 'thinking' ? ' is thinking' : ''}: ${oneLine(this.tail.text)}`;
  }

  status(nowMs: number): string[] {
    const open = this.tasks.filter(({ state }) => state !== 'completed');
    const done = this.tasks.length > 0 && `${this.tasks.length - open.length}/${this.tasks.length} tasks`;
    const gates = this.gates.map(({ id, status }) => paint(GATE_MARKS[status][0], `${GATE_MARKS[status][1]}${id}`));
    return [
      [paint('bold', this.phase), clock(nowMs - this.startedMs), this.spending, done].filter(Boolean).join(' · '),
      this.designers.size > 0 ? `At work: ${[...this.designers].join(', ')}` : '',
      ...open
        .slice(0, SHOWN_TASKS)
        .map(({ state, subject }) => `${state === 'pending' ? '○' : '●'} ${oneLine(subject)}`),
      gates.slice(0, 7).join(' '),
      gates.slice(7).join(' '),
      this.isConnected ? this.activity && paint('dim', this.activity) : paint('yellow', 'Reconnecting to the gateway'),
    ].filter(Boolean);
  }

  private describe({ name, value }: CustomEvent): string[] {
    switch (name) {
      case 'phase':
        this.phase = PHASES[value.phase];
        this.designers.clear();
        return [paint('bold', this.phase)];
      case 'cost':
        this.spending = (value.rounds > 0 ? `${counted(value.rounds, 'round')} · ` : '') + usd(value.totalUsd);
        return [];
      case 'designer':
        return this.designer(oneLine(value.name), value.state);
      case 'design':
        return [`Designed ${paint('bold', oneLine(value.title))}, with ${counted(value.requirements, 'requirement')}`];
      case 'files':
        this.isPlayedThrough = false;
        return [
          ...(value.changed.length > 0 ? [`Wrote ${someOf(value.changed, 3)}`] : []),
          ...(value.removed.length > 0 ? [`Removed ${someOf(value.removed, 3)}`] : []),
        ];
      case 'verdict': {
        const again = this.isPlayedThrough && value.mode === 'full';
        this.isPlayedThrough ||= value.mode === 'full';
        if (value.mode !== 'types') this.gates = value.gates;
        return value.mode === 'types' && value.passed ? [] : [verdictLine(value, again)];
      }
      case 'preview': {
        const isFirst = !this.hasPreview;
        this.hasPreview = true;
        return isFirst && value.playUrl ? [`It boots. Try it so far: ${oneLine(value.playUrl)}`] : [];
      }
      case 'looks':
        return [`Looks, as a model scores them: ${value.score} of 10`];
      case 'state_updated':
        return this.replaceTasks(value.tasks_context.tasks);
      default:
        return [];
    }
  }

  private designer(name: string, state: CustomEventValue<'designer'>['state']): string[] {
    if (state === 'working') {
      this.designers.add(name);
      return [];
    }
    this.designers.delete(name);
    return [state === 'reported' ? `The ${name} designer reported` : paint('yellow', `The ${name} designer failed`)];
  }

  private replaceTasks(tasks: Task[]): string[] {
    const doneBefore = new Set(this.tasks.filter(({ state }) => state === 'completed').map(({ id }) => id));
    this.tasks = tasks;
    return tasks
      .filter(({ id, state }) => state === 'completed' && !doneBefore.has(id))
      .map(({ subject }) => `${paint('green', 'Done:')} ${oneLine(subject)}`);
  }
}

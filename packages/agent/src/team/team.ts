import { timeBreaker } from '../breakers/time.js';
import { textOf } from '../journal/blocks.js';
import type { Outcome } from '../journal/state.js';
import { Agent } from '../loop/agent.js';
import type { AgentContext, Middleware } from '../loop/middleware.js';
import type { AgentOptions } from '../loop/options.js';
import { envelope, type Member, type Roster, rosterSlot } from './roster.js';
import { leaderTools, memberSay, peerNotesSlot } from './tools.js';

export type MemberSpec = Pick<Member, 'name' | 'role' | 'description'>;
export type MemberOptions = Omit<AgentOptions, 'name' | 'endsOnText'>;

export interface TeamOptions {
  /** Each kind of member, with the line that the leader reads about it. */
  roles: Readonly<Record<string, string>>;
  /** Called each time a member has work. It must load that member's journal afresh. The mode is always `explore`. */
  assemble(member: MemberSpec): MemberOptions | Promise<MemberOptions>;
  /** Default: 8. */
  maxMembers?: number;
  /** For one report. Default: 10 minutes. */
  memberTimeoutMs?: number;
}

interface Report {
  member: Member;
  text: string;
  notes: { to: string; content: string }[];
}

/**
 * Makes an agent a leader. Its tools only write the roster; the members run before its next model call,
 * once that roster is committed. So nothing that the leader sees depends on timing or on a crash.
 */
export function team(options: TeamOptions): Middleware {
  return {
    tools: leaderTools(options.roles, options.maxMembers ?? 8),
    async reasoning(leader, next) {
      const roster = leader.get(rosterSlot);
      const due = roster?.members.filter(({ mail }) => mail.some(({ from }) => from === leader.name)) ?? [];
      if (roster && due.length > 0) deliver(leader, roster, await gather(options, leader, roster, due));
      await next();
    },
  };
}

async function gather(options: TeamOptions, leader: AgentContext, roster: Roster, due: Member[]): Promise<Report[]> {
  // Not a Stop, so that members record no outcome and go on when the leader is resumed.
  const recall = new AbortController();
  const onLeaderAbort = () => recall.abort(new Error('The leader has stopped'));
  leader.signal.throwIfAborted();
  leader.signal.addEventListener('abort', onLeaderAbort);
  const queue = new SharedWait(leader, due.length);

  const reports = await Promise.all(
    due.map((member) =>
      work(options, leader.name, roster, member, queue.middleware, recall.signal)
        .catch((error: unknown) => recall.abort(error))
        .finally(() => queue.leave()),
    ),
  );
  leader.signal.removeEventListener('abort', onLeaderAbort);
  recall.signal.throwIfAborted();
  return reports.filter((report) => report !== undefined);
}

async function work(
  options: TeamOptions,
  leader: string,
  roster: Roster,
  member: Member,
  queue: Middleware,
  signal: AbortSignal,
): Promise<Report> {
  const { name, role, description } = member;
  const own = await options.assemble({ name, role, description });
  const peers = roster.members.map((other) => other.name).filter((other) => other !== name);
  const deadline = timeBreaker({ runMs: options.memberTimeoutMs ?? 600_000, key: 'member' });
  const agent = new Agent({
    description,
    nudge: 'Your reply was empty. Give your report now, as plain text.',
    ...own,
    name,
    permissions: { ...own.permissions, mode: 'explore' },
    endsOnText: true,
    tools: [...(own.tools ?? []), memberSay(leader, peers)],
    middleware: [deadline, queue, ...(own.middleware ?? [])],
  });

  const colleagues = peers.length > 0 ? ` Working beside you: ${peers.join(', ')}.` : '';
  const welcome = `You are ${name}, in the team of ${leader}.${colleagues} Your final reply is your report.`;
  const mail = member.mail.map(({ from, content }) => envelope(from, content));
  const content = [...(member.reports === 0 ? [welcome] : []), ...mail].join('\n');
  // The id covers the amount of mail, which grows if a leader that was stopped mid-wait says more.
  const outcome = await agent.reply({ message: { id: `team.${member.reports}.${mail.length}`, content }, signal });
  return { member, text: reportOf(outcome, agent), notes: agent.get(peerNotesSlot) };
}

function reportOf(outcome: Outcome, { state }: Agent): string {
  if (outcome.kind === 'ended')
    return typeof outcome.value === 'string' ? outcome.value : JSON.stringify(outcome.value);
  const why = outcome.kind === 'stopped' ? outcome.reason : 'it wanted to ask a person';
  const lastWords = textOf(state.round?.reply.blocks ?? []).trim();
  return `No report (${why}). Cover this part yourself.${lastWords && ` Its last words:\n${lastWords}`}`;
}

function deliver(leader: AgentContext, roster: Roster, reports: Report[]): void {
  for (const { member } of reports) {
    member.mail = [];
    member.reports += 1;
  }
  for (const { member, text, notes } of reports) {
    const copies = notes.map(({ to, content }) => `Note to ${to}: ${content}`);
    leader.hint(member.name, envelope(member.name, [text, ...copies].join('\n\n')));
    for (const { to, content } of notes) {
      roster.members.find(({ name }) => name === to)?.mail.push({ from: member.name, content });
    }
  }
  leader.set(rosterSlot, roster);
}

/** The leader counts as waiting in a queue for as long as every member still at work is. */
class SharedWait {
  private queued = 0;
  private release?: () => void;

  constructor(
    private readonly leader: AgentContext,
    private working: number,
  ) {}

  readonly middleware: Middleware = {
    waiting: (_member, next) => {
      this.count(1, 0);
      return next().finally(() => this.count(-1, 0));
    },
  };

  leave(): void {
    this.count(0, -1);
  }

  private count(queued: number, working: number): void {
    this.queued += queued;
    this.working += working;
    this.release?.();
    if (this.working === 0 || this.queued < this.working) return;
    void this.leader.waiting(() => new Promise<void>((resolve) => (this.release = resolve)));
  }
}

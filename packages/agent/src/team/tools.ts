import { z } from 'zod';
import { defineSlot } from '../journal/journal.js';
import { defineTool, endReply, type Tool, toolError } from '../tools/tool.js';
import { rosterSlot } from './roster.js';

const Say = z.object({ content: z.string().min(1), to: z.string().nullish() });
const NO_TEAM = toolError('There is no team yet. Call TeamCreate first.');

const teamCreate = defineTool({
  name: 'TeamCreate',
  description: 'Creates your team. Call AgentCreate for every member in the same reply.',
  input: z.object({ name: z.string().min(1), description: z.string().default('') }),
  readOnly: true,
  run(team, { get, set }) {
    const existing = get(rosterSlot);
    if (existing) return `You already lead team ${existing.name}; go on with it.`;
    set(rosterSlot, { ...team, members: [] });
    return `Created team ${team.name}.`;
  },
});

const leaderSay = defineTool({
  name: 'TeamSay',
  description: 'Sends a message to one member, or to all if `to` is left out. Their answers come with the result.',
  input: Say,
  readOnly: true,
  run({ content, to }, { name, get, set }) {
    const roster = get(rosterSlot);
    if (!roster) return NO_TEAM;
    const recipients = roster.members.filter((member) => !to || member.name === to);
    if (recipients.length === 0) {
      return toolError(`Nobody to send to. Members: ${roster.members.map((m) => m.name).join(', ') || 'none'}.`);
    }
    for (const member of recipients) member.mail.push({ from: name, content });
    set(rosterSlot, roster);
    return `Sent to ${recipients.map((member) => member.name).join(', ')}.`;
  },
});

export function leaderTools(roles: Readonly<Record<string, string>>, maxMembers: number): Tool[] {
  const catalogue = Object.entries(roles).map(([role, description]) => `- ${role}: ${description}`);
  const agentCreate = defineTool({
    name: 'AgentCreate',
    description: [
      'Adds a member and sets it to work on `prompt`. Members created in one reply work at once,',
      `and all their reports come with the results. Types:\n${catalogue.join('\n')}`,
    ].join(' '),
    input: z.object({
      name: z.string().regex(/^[\p{L}\p{N}_-]{1,40}$/u, 'Use up to 40 letters, digits, _ or -'),
      subagent_type: z.enum(Object.keys(roles)),
      description: z.string().default(''),
      prompt: z.string().min(1),
    }),
    readOnly: true,
    run({ name, subagent_type: role, description, prompt }, context) {
      const roster = context.get(rosterSlot);
      if (!roster) return NO_TEAM;
      // Names key the members' journals, in stores that may ignore case and accents.
      const isSame = (other: string) => other.localeCompare(name, 'en', { sensitivity: 'base' }) === 0;
      if ([context.name, ...roster.members.map((member) => member.name)].some(isSame)) {
        return toolError(`The name ${name} is taken. Use TeamSay to give a member more work.`);
      }
      if (roster.members.length >= maxMembers) return toolError(`A team has at most ${maxMembers} members.`);
      roster.members.push({ name, role, description, mail: [{ from: context.name, content: prompt }], reports: 0 });
      context.set(rosterSlot, roster);
      return `Created ${name}.`;
    },
  });
  // Some providers refuse a schema whose pattern uses Unicode classes.
  const inputSchema = structuredClone(agentCreate.inputSchema) as { properties: { name: { pattern?: string } } };
  delete inputSchema.properties.name.pattern;
  return [teamCreate, { ...agentCreate, inputSchema }, leaderSay];
}

/** What a member has said to its peers since the leader's last message. */
export const peerNotesSlot = defineSlot({
  key: 'team.notes',
  schema: z.array(z.object({ to: z.string(), content: z.string() })),
  initial: [],
  perAllowance: true,
});

export function memberSay(leader: string, peers: readonly string[]): Tool {
  return defineTool({
    name: 'TeamSay',
    description:
      'Reports to the leader, which ends your turn. With `to` naming a peer, leaves that peer a note instead.',
    input: Say,
    readOnly: true,
    run({ content, to }, { get, set }) {
      if (!to || to === leader) return endReply(content, 'Reported.');
      if (!peers.includes(to)) return toolError(`You can address: ${[leader, ...peers].join(', ')}.`);
      set(peerNotesSlot, [...get(peerNotesSlot), { to, content }]);
      return `The leader sees this note with your report, and ${to} with its next message.`;
    },
  });
}

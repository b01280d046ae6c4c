import { z } from 'zod';
import { PermissionMode } from '../policy.js';
import { Id } from '../primitives.js';
import { RunOptions } from '../run.js';
import { ConfirmEvent, ExternalResultEvent, Msg, UserMsg } from './messages.js';
import { API_LIMITS, EVENT_STREAM, pageSize, type Route } from './route.js';

const Settings = z.record(z.string(), z.json());
const Name = z.string().min(1).max(200);
const record = { id: Id, created_at: z.string(), updated_at: z.string(), user_id: z.string() };

const agentFields = {
  name: Name,
  system_prompt: z.string().max(20_000).describe("Added to the agents' own prompts"),
  context_config: Settings.describe('Kept and returned; compaction follows policy'),
  react_config: z.looseObject({ max_iters: z.int().positive().optional().describe('Capped by policy') }),
};
export const AgentData = z.object(agentFields);
export type AgentData = z.infer<typeof AgentData>;

const agentChange = z.object({
  name: Name.nullish(),
  system_prompt: agentFields.system_prompt.nullish(),
  context_config: agentFields.context_config.nullish(),
  react_config: agentFields.react_config.nullish(),
});

export const AgentRecord = z
  .object({ ...record, source: z.literal('user'), editable: z.boolean(), data: AgentData.extend({ id: Id }) })
  .meta({ id: 'AgentRecord' });
export type AgentRecord = z.infer<typeof AgentRecord>;

const ModelConfig = z.object({
  type: z.string().max(100),
  credential_id: z.string().max(100),
  model: z.string().max(100),
  parameters: Settings,
});

const sessionFields = {
  name: Name.nullish(),
  chat_model_config: ModelConfig.nullish(),
  fallback_chat_model_config: ModelConfig.nullish(),
  tts_model_config: Settings.nullish(),
  knowledge_config: Settings.nullish(),
};
export const SessionConfig = z.object({ workspace_id: z.string().max(200).nullish(), ...sessionFields });
export type SessionConfig = z.infer<typeof SessionConfig>;

const replyContext = { reply_id: z.string().nullable(), cur_iter: z.int() };

export const SessionRecord = z
  .object({
    ...record,
    agent_id: Id,
    game_id: Id.nullable().describe('Null until the first message begins a new game'),
    source: z.literal('user'),
    source_schedule_id: z.null(),
    team_id: z.null(),
    config: SessionConfig,
    state: z.object({
      session_id: Id,
      summary: z.string(),
      context: z.array(Msg).describe('Always empty: read the messages route'),
      ...replyContext,
      reply_context: z.object(replyContext),
      permission_context: z.looseObject({ mode: PermissionMode }),
      tool_context: Settings,
      tasks_context: z.object({ tasks: z.array(z.looseObject({ id: z.string() })) }),
      middle_context: Settings,
    }),
  })
  .meta({ id: 'SessionRecord' });
export type SessionRecord = z.infer<typeof SessionRecord>;

const LEAST_TO_MOST: readonly PermissionMode[] = ['explore', 'dont_ask', 'default', 'accept_edits', 'bypass'];

/** The mode that a caller asked for, unless policy allows less. */
export const permissionWithin = (allowed: PermissionMode, asked: PermissionMode | undefined): PermissionMode =>
  LEAST_TO_MOST.find((mode) => mode === asked || mode === allowed) ?? 'explore';

export const SessionStatus = z.enum(['running', 'idle', 'awaiting_permission', 'awaiting_external_result']);
export type SessionStatus = z.infer<typeof SessionStatus>;

export const StreamQuery = z.object({
  after: z.string().max(100).optional().describe('As `Last-Event-ID`, which wins when both are given'),
});

const ofAgent = z.object({ agent_id: z.string().max(100) });

export const AGENT_SERVICE_ROUTES = {
  health: {
    method: 'GET',
    path: '/health',
    summary: 'Whether this replica is ready; 503 when it is not',
    scope: 'public',
    response: z.object({ status: z.string(), version: z.string(), components: z.record(z.string(), z.string()) }),
  },
  openApi: {
    method: 'GET',
    path: '/openapi.json',
    summary: 'This API in OpenAPI 3.1',
    scope: 'public',
    response: z.record(z.string(), z.unknown()),
  },
  createAgent: {
    method: 'POST',
    path: '/agent/',
    summary: 'Create an agent: a prompt and limits that its sessions share',
    scope: 'write',
    body: agentChange.extend({ name: Name }),
    status: 201,
    response: z.object({ agent_id: Id }),
  },
  listAgents: {
    method: 'GET',
    path: '/agent/',
    summary: "List the user's agents",
    scope: 'read',
    response: z.object({ agents: z.array(AgentRecord), total: z.int() }),
  },
  updateAgent: {
    method: 'PATCH',
    path: '/agent/{agent_id}',
    summary: 'Change an agent',
    scope: 'write',
    body: agentChange,
    response: AgentRecord,
  },
  deleteAgent: {
    method: 'DELETE',
    path: '/agent/{agent_id}',
    summary: 'Delete an agent and its sessions. Their games stay',
    scope: 'write',
  },
  listCredentials: {
    method: 'GET',
    path: '/credential/',
    summary: "List the server's model connection, without its key",
    scope: 'read',
    response: z.object({
      credentials: z.array(
        z.object({ id: Id, user_id: z.string(), data: z.object({ id: Id, type: z.string(), name: z.string() }) }),
      ),
      total: z.int(),
    }),
  },
  createCredential: {
    method: 'POST',
    path: '/credential/',
    summary: 'Always refused: the server takes no model keys',
    scope: 'write',
    status: 403,
  },
  listModels: {
    method: 'GET',
    path: '/model/',
    summary: 'List the models that the server has configured',
    scope: 'read',
    query: z.object({ provider: z.string().max(100).optional() }),
    response: z.object({ models: z.array(z.looseObject({ name: z.string(), label: z.string() })), total: z.int() }),
  },
  createSession: {
    method: 'POST',
    path: '/sessions/',
    summary: 'Create a session, on an existing game or for a new one',
    scope: 'write',
    body: SessionConfig.extend({ ...ofAgent.shape, game_id: z.string().max(100).nullish() }),
    status: 201,
    response: z.object({ session_id: Id }),
  },
  listSessions: {
    method: 'GET',
    path: '/sessions/',
    summary: "List an agent's sessions, newest first",
    scope: 'read',
    query: ofAgent,
    response: z.object({
      sessions: z.array(
        z.object({ session: SessionRecord, is_running: z.boolean(), status: SessionStatus, team: z.null() }),
      ),
      total: z.int(),
    }),
  },
  updateSession: {
    method: 'PATCH',
    path: '/sessions/{session_id}',
    summary: 'Change a session; null clears a setting. 409 while it runs',
    scope: 'write',
    query: ofAgent,
    body: z.object({ ...sessionFields, permission_mode: PermissionMode.nullish() }),
    response: SessionRecord,
  },
  deleteSession: {
    method: 'DELETE',
    path: '/sessions/{session_id}',
    summary: 'Cancel what a session runs and delete it. Its game stays',
    scope: 'write',
    query: ofAgent,
  },
  listMessages: {
    method: 'GET',
    path: '/sessions/{session_id}/messages',
    summary: 'A page of messages in order of time: from `offset` if given, otherwise the newest',
    scope: 'read',
    query: ofAgent.extend({
      limit: pageSize(50, 200),
      offset: z.coerce.number<number>().int().min(0).optional(),
      before: z.string().max(100).optional().describe('A message id: the page ends just before it'),
    }),
    response: z.object({ messages: z.array(Msg), is_running: z.boolean(), has_more: z.boolean() }),
  },
  streamSession: {
    method: 'GET',
    path: '/sessions/{session_id}/stream',
    summary: "A session's events, across its replies",
    scope: 'read',
    query: ofAgent.extend(StreamQuery.shape),
    response: EVENT_STREAM,
  },
  sessionStatus: {
    method: 'GET',
    path: '/sessions/{session_id}/status',
    summary: 'What a session is doing',
    scope: 'read',
    query: ofAgent,
    response: z.object({ session_id: Id, status: SessionStatus }),
  },
  interruptSession: {
    method: 'POST',
    path: '/sessions/{session_id}/interrupt',
    summary: 'Stop the open reply, if there is one. Its work is kept',
    scope: 'write',
    query: ofAgent,
    status: 202,
    response: z.object({ session_id: Id }),
  },
  messageSession: {
    method: 'POST',
    path: '/sessions/{session_id}/inbox',
    summary: 'Send a message to the agent while it works',
    scope: 'write',
    query: ofAgent,
    body: z.object({ text: z.string().trim().min(1).max(20_000) }),
    status: 202,
    response: z.object({ session_id: Id }),
  },
  chat: {
    method: 'POST',
    path: '/chat/',
    summary: 'Begin a reply, answer what it waits for, or continue a stopped one with null. 409 while busy',
    scope: 'write',
    maxBytes: API_LIMITS.filesJsonBytes,
    body: z.object({
      ...ofAgent.shape,
      session_id: z.string().max(100),
      input: z.union([
        z.discriminatedUnion('type', [UserMsg, ConfirmEvent, ExternalResultEvent]),
        z.array(UserMsg).min(1).max(20),
        z.null(),
      ]),
      options: RunOptions.strict().default({}),
    }),
    response: z.object({ status: z.literal('started'), session_id: Id, reply_id: Id, game_id: Id }),
  },
} as const satisfies Record<string, Route>;

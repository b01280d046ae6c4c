import { z } from 'zod';
import { Task } from '../journal/entries.js';
import { defineTool, type Tool, toolError } from './tool.js';

const TaskId = z.union([z.string(), z.number()]).transform(String);
const Metadata = z.record(z.string(), z.unknown());

export function listTasks(tasks: readonly Task[]): string {
  const open = new Set(tasks.filter(({ state }) => state !== 'completed').map(({ id }) => id));
  const lines = tasks.map(({ id, state, subject, owner, blockedBy }) => {
    const blockers = blockedBy.filter((blocker) => open.has(blocker));
    const notes = [owner && `(${owner})`, blockers.length > 0 && `blocked by ${blockers.join(', ')}`];
    return [`${id} [${state}] ${subject}`, ...notes].filter(Boolean).join(' ');
  });
  return lines.join('\n') || 'No tasks.';
}

const missing = (id: string) => toolError(`There is no task ${id}.`);

const taskCreate = defineTool({
  name: 'TaskCreate',
  description: 'Adds a task to your own list. Ids count up from 1. Send task calls along with real work.',
  input: z.object({ subject: z.string().min(1), description: z.string().default(''), metadata: Metadata.optional() }),
  readOnly: true,
  run({ subject, description, metadata = {} }, { state, setTasks }) {
    const id = String(Math.max(0, ...state.tasks.map((task) => Number(task.id))) + 1);
    const task: Task = {
      id,
      subject,
      description,
      metadata,
      state: 'pending',
      owner: null,
      blocks: [],
      blockedBy: [],
      createdAtMs: Date.now(),
    };
    setTasks([...state.tasks, task]);
    return `Created task ${id}.`;
  },
});

const taskGet = defineTool({
  name: 'TaskGet',
  description: 'Shows one task in full.',
  input: z.object({ task_id: TaskId }),
  readOnly: true,
  run({ task_id }, { state }) {
    const task = state.tasks.find(({ id }) => id === task_id);
    return task ? JSON.stringify({ ...task, createdAtMs: undefined }) : missing(task_id);
  },
});

const taskList = defineTool({
  name: 'TaskList',
  description: 'Lists your tasks.',
  input: z.object({}),
  readOnly: true,
  run: (_input, { state }) => listTasks(state.tasks),
});

const taskUpdate = defineTool({
  name: 'TaskUpdate',
  description: 'Changes or deletes a task. Metadata is merged, and null removes a key.',
  input: z.object({
    task_id: TaskId,
    status: z.enum([...Task.shape.state.options, 'deleted']).optional(),
    subject: z.string().min(1).optional(),
    description: z.string().optional(),
    owner: z.string().optional(),
    add_blocks: z.array(TaskId).optional(),
    add_blocked_by: z.array(TaskId).optional(),
    metadata: Metadata.optional(),
  }),
  readOnly: true,
  run({ task_id, status, add_blocks = [], add_blocked_by = [], metadata, ...fields }, { state, setTasks }) {
    const tasks = new Map(structuredClone(state.tasks).map((task) => [task.id, task]));
    const task = tasks.get(task_id);
    if (!task) return missing(task_id);
    if (status === 'deleted') {
      tasks.delete(task_id);
      for (const other of tasks.values()) {
        other.blocks = other.blocks.filter((id) => id !== task_id);
        other.blockedBy = other.blockedBy.filter((id) => id !== task_id);
      }
    } else {
      Object.assign(task, fields, { state: status ?? task.state });
      const merged = Object.entries({ ...task.metadata, ...metadata });
      task.metadata = Object.fromEntries(merged.filter(([, value]) => value !== null));
      for (const id of add_blocks) link(task, tasks.get(id));
      for (const id of add_blocked_by) link(tasks.get(id), task);
    }
    setTasks([...tasks.values()]);
    return `${status === 'deleted' ? 'Deleted' : 'Updated'} task ${task_id}.`;
  },
});

function link(first: Task | undefined, second: Task | undefined): void {
  if (!first || !second || first === second || first.blocks.includes(second.id)) return;
  first.blocks.push(second.id);
  second.blockedBy.push(first.id);
}

export const taskTools: readonly Tool[] = [taskCreate, taskGet, taskList, taskUpdate];

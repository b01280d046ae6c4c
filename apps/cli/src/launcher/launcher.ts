// The process that owns one home's stack. It is apart from the commands, so that several can share the stack.
import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { rmSync } from 'node:fs';
import { createServer, type AddressInfo, type Socket } from 'node:net';
import { messageOf } from '../failure.js';
import { receive, recordFile, Request, send, type Addresses, type LauncherRecord, type Reply } from './control.js';
import { LOOPBACK, writePrivateFile } from './remembered.js';
import { Stack } from './stack.js';

type Join = Extract<Request, { type: 'join' }>;

const stack = new Stack(process.env);
const token = randomBytes(32).toString('hex');
const members = new Set<Socket>();
let started: Promise<Addresses> | undefined;
let scaled: Promise<unknown> = Promise.resolve();
let kept = false;
let stopping = false;

const processes = () => [...stack.processes].flatMap(([name, { pid }]) => (pid ? [{ name, pid }] : []));

function writeRecord(): void {
  const { port } = server.address() as AddressInfo;
  const record: LauncherRecord = { pid: process.pid, port, token, children: processes().map(({ pid }) => pid) };
  writePrivateFile(recordFile(stack.home), JSON.stringify(record));
}

function tellAll(reply: Reply): void {
  for (const member of members) send(member, reply);
}

function announce(text: string): void {
  console.log(new Date().toISOString(), text);
  tellAll({ type: 'progress', text });
}

async function stop(): Promise<void> {
  if (stopping) return;
  stopping = true;
  tellAll({ type: 'stopping' });
  await stack.stop();
  rmSync(recordFile(stack.home), { force: true });
  process.exit(0);
}

function stopIfUnused(): void {
  if (members.size === 0 && !kept) void stop();
}

const differingSettings = (settings: Join['settings']) =>
  Object.keys(settings).filter((name) => settings[name] !== process.env[name]);

async function join(socket: Socket, { keep, verifiers, settings }: Join): Promise<void> {
  members.add(socket);
  send(socket, { type: 'accepted' });
  const differing = differingSettings(settings).join(', ');
  if (differing) {
    const text = `The running stack began with another ${differing}. To apply yours, restart it: ninegate down`;
    send(socket, { type: 'progress', text });
  }
  try {
    const addresses = await (started ??= stack.start({ verifier: verifiers }));
    if (verifiers !== undefined) await (scaled = scaled.catch(() => {}).then(() => stack.scale('verifier', verifiers)));
    if (stopping || !members.has(socket)) return;
    kept ||= keep === true;
    const all = [{ name: 'launcher', pid: process.pid }, ...processes()];
    send(socket, { type: 'ready', info: { ...addresses, processes: all }, kept, shared: kept || members.size > 1 });
  } catch (error) {
    if (!stopping) send(socket, { type: 'failed', message: messageOf(error) });
  }
}

function leave(socket: Socket): void {
  if (!members.delete(socket)) return;
  stopIfUnused();
  if (!stopping) send(socket, { type: 'still-running' });
}

const server = createServer((socket) => {
  socket.on('close', () => leave(socket));
  receive(socket, Request, (request) => {
    if (request.type === 'leave') leave(socket);
    else if (request.token !== token) socket.destroy();
    else if (request.type === 'stop') {
      send(socket, { type: 'accepted' });
      void stop();
    }
    // One who joins too late hears nothing until this process has gone, and then starts another.
    else if (!stopping) void join(socket, request);
  });
});

stack.on('progress', announce);
stack.on('process', (supervised) => {
  supervised.on('spawn', writeRecord);
  supervised.once('ready', () => {
    supervised.on('died', (how) => announce(`${supervised.spec.name} ended (${how}) and is being restarted`));
    supervised.keepAlive();
  });
});
for (const signal of ['SIGTERM', 'SIGINT', 'SIGHUP']) process.on(signal, () => void stop());
// The command that started this process hangs up once it has joined, or by dying.
process.on('disconnect', stopIfUnused);

await once(server.listen(0, LOOPBACK), 'listening');
writeRecord();
if (process.connected) process.send?.('listening');
else stopIfUnused();

import { execFileSync } from 'node:child_process';

/** Every living process descended from `pid`. All that there are descend from 0. */
export function descendantsOf(pid: number) {
  const rows = execFileSync('ps', ['-ww', '-eo', 'pid=,ppid=,stat=,args='], { encoding: 'utf8' }).trim().split('\n');
  const all = rows
    .map((row) => /(\d+)\s+(\d+)\s+(\S+)\s*(.*)/.exec(row)!)
    .map(([, id, parent, state, command]) => ({ id: +id!, parent: +parent!, state: state!, command: command! }));
  const under = (parent: number): typeof all =>
    all.filter((one) => one.parent === parent && one.id !== parent).flatMap((one) => [one, ...under(one.id)]);
  return under(pid).filter(({ state }) => !state.startsWith('Z'));
}

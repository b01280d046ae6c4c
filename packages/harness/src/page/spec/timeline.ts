import type { ProbeAction } from '@ninegate/contracts';

/** A deed done no more often than this is a milestone each time, so all of its times are told. */
const FEW_TIMES = 4;
/** With more kinds of goods than this, an action's argument is a place or a serial number. */
const MAX_GOODS = 8;
const MAX_DEEDS = 20;

/** As a clock shows it: 2:05, or 1:02:05. */
export function clockTime(ms: number): string {
  const seconds = Math.round(ms / 1000);
  const [hours, minutes] = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60];
  const padded = (value: number) => String(value).padStart(2, '0');
  return `${hours > 0 ? `${hours}:${padded(minutes)}` : minutes}:${padded(seconds % 60)}`;
}

interface Deed {
  count: number;
  timesMs: number[];
}

/** What a purchase buys: its argument, or the words in it, such as the tower in `{ tower: 'bow', spot: 3 }`. */
function goodsOf({ argument, cost }: ProbeAction): string {
  if (!Object.values(cost ?? {}).some((amount) => amount > 0)) return '';
  const parts = typeof argument === 'object' && argument !== null ? Object.values(argument) : [argument];
  return parts.filter((part) => typeof part === 'string').join(' ');
}

function tally(deeds: Map<string, Deed>, name: string, atMs: number): void {
  const deed = deeds.get(name) ?? { count: 0, timesMs: [] };
  if (++deed.count <= FEW_TIMES) deed.timesMs.push(atMs);
  deeds.set(name, deed);
}

/** When a bot first did each kind of thing, in few words. */
export class Timeline {
  private readonly kinds = new Map<string, Deed>();
  private readonly goods = new Map<string, Map<string, Deed>>();

  add(action: ProbeAction, atMs: number): void {
    tally(this.kinds, action.name, atMs);
    const bought = this.goods.get(action.name) ?? new Map<string, Deed>();
    if (bought.size <= MAX_GOODS) tally(bought, `${action.name} ${goodsOf(action)}`.trim(), atMs);
    this.goods.set(action.name, bought);
  }

  /** In the order of their first times: `buy oven 0:45, 2:10`, or `serve 0:03 (×212)`. */
  tell(): string[] {
    const apart = [...this.kinds].flatMap(([name, deed]): [string, Deed][] => {
      const bought = this.goods.get(name);
      return bought && bought.size <= MAX_GOODS ? [...bought] : [[name, deed]];
    });
    return (apart.length <= MAX_DEEDS ? apart : [...this.kinds].slice(0, MAX_DEEDS))
      .sort(([, a], [, b]) => (a.timesMs[0] ?? 0) - (b.timesMs[0] ?? 0))
      .map(([name, { count, timesMs }]) =>
        count <= FEW_TIMES
          ? `${name} ${timesMs.map(clockTime).join(', ')}`
          : `${name} ${clockTime(timesMs[0] ?? 0)} (×${count})`,
      );
  }
}

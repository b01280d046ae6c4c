import { requireAmount, requirePositive } from './checks.js';

/** `Details` is whatever the game says of a customer: what is wanted, the pay, a face. */
export type Order<Details> = Details & {
  id: number;
  /** 0 waits for ever. */
  patienceMs: number;
  waitedMs: number;
};

export interface OrderQueue<Details> {
  /** The longest-waiting first. */
  list: Order<Details>[];
  /** Time towards the next arrival. It stands still while the queue is full. */
  arrivalMs: number;
  nextId: number;
  served: number;
  missed: number;
}

export interface Arrivals<Details> {
  slots: number;
  everyMs: number;
  /** Returns undefined when nobody comes this time. */
  create(): (Details & { patienceMs?: number }) | undefined;
}

export const createOrders = <Details>(): OrderQueue<Details> => ({
  list: [],
  arrivalMs: 0,
  nextId: 1,
  served: 0,
  missed: 0,
});

export function addOrder<Details>(
  queue: OrderQueue<Details>,
  details: Details & { patienceMs?: number },
): Order<Details> {
  const { patienceMs = 0 } = details;
  requireAmount("An order's patienceMs", patienceMs);
  // A copy, so that an order never shares a list with a content table or another order.
  const order = { ...structuredClone(details), id: queue.nextId++, patienceMs, waitedMs: 0 };
  queue.list.push(order);
  return order;
}

/** Lets time pass: those out of patience leave, and then new customers come. Leave `arrivals` out once the shop shuts. */
export function runOrders<Details>(
  queue: OrderQueue<Details>,
  ms: number,
  arrivals?: Arrivals<NoInfer<Details>>,
): { arrived: Order<Details>[]; left: Order<Details>[] } {
  requireAmount('The time for runOrders', ms);
  for (const order of queue.list) order.waitedMs += ms;
  const left = queue.list.filter((order) => patienceShare(order) === 0);
  for (const order of left) queue.list.splice(queue.list.indexOf(order), 1);
  queue.missed += left.length;

  const arrived: Order<Details>[] = [];
  if (arrivals && queue.list.length < arrivals.slots) {
    requirePositive('The everyMs of runOrders', arrivals.everyMs);
    queue.arrivalMs += ms;
    const due = Math.min(Math.floor(queue.arrivalMs / arrivals.everyMs), arrivals.slots - queue.list.length);
    queue.arrivalMs %= arrivals.everyMs;
    for (let count = 0; count < due; count++) {
      const details = arrivals.create();
      if (details) arrived.push(addOrder(queue, details));
    }
  }
  return { arrived, left };
}

/** Removes the order at a place in the queue, counts it as served and returns it. */
export function serveOrder<Details>(queue: OrderQueue<Details>, index: number): Order<Details> {
  const order = queue.list[index];
  if (!order) throw new Error(`There is no order at place ${index}. Check for it in the action's \`when\`.`);
  queue.list.splice(index, 1);
  queue.served++;
  return order;
}

/** From 1 on arrival down to 0. */
export const patienceShare = ({ patienceMs, waitedMs }: Order<unknown>): number =>
  patienceMs > 0 ? Math.max(0, 1 - waitedMs / patienceMs) : 1;

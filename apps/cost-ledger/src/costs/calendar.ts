import { DateTime } from 'luxon';
import { SLOT_MS } from '../books/totals.js';

const slotAt = (time: DateTime) => Math.floor(time.toMillis() / SLOT_MS);

/** The first slot of a day in a zone, or of the day that many days later. */
export const firstSlotOf = (day: string, zone: string, daysLater = 0) =>
  slotAt(DateTime.fromISO(day, { zone }).plus({ days: daysLater }).startOf('day'));

/** The days or months that cover some slots. They are worked out here, as a database may lack time zone tables. */
export function periodsOver(first: number, last: number, unit: 'day' | 'month', zone: string) {
  const periods: { label: string; firstSlot: number }[] = [];
  let start = DateTime.fromMillis(first * SLOT_MS, { zone }).startOf(unit);
  for (; slotAt(start) <= last; start = start.plus({ [unit]: 1 }).startOf(unit)) {
    periods.push({ label: start.toISODate()!.slice(0, unit === 'day' ? 10 : 7), firstSlot: slotAt(start) });
  }
  return periods;
}

const inCurrency = (currency: string) => ({ style: 'currency', currency, currencyDisplay: 'narrowSymbol' }) as const;

export function formatsFor(locale: string) {
  const numbers = (options: Intl.NumberFormatOptions) => {
    const format = new Intl.NumberFormat(locale, options);
    return (value: number) => format.format(value);
  };
  const money = (currency: string) => {
    const usual = inCurrency(currency);
    const cents = numbers(usual);
    // One model call costs less than a cent, and would otherwise read as free.
    const small = numbers({ ...usual, maximumSignificantDigits: 2 });
    return (value: number) => (value !== 0 && Math.abs(value) < 0.0995 ? small : cents)(value);
  };
  const unit = (name: string) => numbers({ style: 'unit', unit: name, maximumFractionDigits: 1 });
  const [seconds, minutes, hours] = [unit('second'), unit('minute'), unit('hour')];
  const moment = new Intl.DateTimeFormat(locale, { dateStyle: 'medium', timeStyle: 'short' });
  const day = new Intl.DateTimeFormat(locale, { month: 'short', day: 'numeric', timeZone: 'UTC' });

  return {
    usd: money('USD'),
    /** Two books can differ by one quota, which is two millionths of a dollar by default. */
    exactUsd: numbers({ ...inCurrency('USD'), maximumFractionDigits: 8 }),
    cny: money('CNY'),
    count: numbers({}),
    compact: numbers({ notation: 'compact', maximumSignificantDigits: 3 }),
    minutes,
    duration(ms: number) {
      if (ms < 120_000) return seconds(ms / 1000);
      return ms < 7_200_000 ? minutes(ms / 60_000) : hours(ms / 3_600_000);
    },
    moment: (iso: string) => moment.format(new Date(iso)),
    /** A calendar day such as 2027-01-02, which has no time zone. */
    day: (date: string) => day.format(new Date(date)),
  };
}

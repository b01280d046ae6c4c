import { T } from '../content.js';
import { game } from '../game.js';
import { formatDuration, tr, ui, type DialogOptions } from '../kit/index.js';
import { msLeft } from '../rules/days.js';
import { shopView } from './shop.js';
import { queueView, stallView } from './street.js';

const { state } = game;

const today = () => tr({ en: 'Day {day}/{days}', zh: '第 {day}/{days} 天' }, { day: state.day, days: T.days });

const targetBar = () =>
  ui.bar({
    value: () => state.earned,
    max: T.targetEarnings,
    tone: 'gold',
    label: () =>
      tr(
        { en: 'Takings {earned}/{target}', zh: '营业额 {earned}/{target}' },
        { earned: state.earned, target: T.targetEarnings },
      ),
  });

const ledger = (): DialogOptions => ({
  title: today,
  content: [
    ui.stat({ en: 'Customers served', zh: '招待顾客' }, state.ledger.served, 'guest-1'),
    ui.stat({ en: 'Customers lost', zh: '流失顾客' }, state.ledger.missed, 'kit:heart'),
    ui.stat({ en: 'Stock bought', zh: '进货支出' }, state.ledger.spent, 'bun'),
    ui.stat({ en: 'Sales', zh: '销售收入' }, state.ledger.sales, 'coin'),
    targetBar(),
    ui.button({ name: 'next-day', label: { en: 'Continue', zh: '继续' }, action: game.action('nextDay') }),
  ],
});

const openButton = () =>
  ui.button({
    name: 'open',
    label: () => (state.phase === 'prepare' ? { en: 'Open the stall', zh: '开张' } : formatDuration(msLeft(state))),
    action: game.action('open'),
  });

export const playView = () => [
  ui.page({
    header: [
      ui.counter('coins'),
      ui.counter('reputation'),
      ui.gauge({ art: 'day', label: today, value: () => msLeft(state), max: T.daySeconds * 1000 }),
    ],
    above: [stallView(), queueView()],
    main: shopView(),
    below: [targetBar(), openButton()],
  }),
  ui.popup(() => state.phase === 'ledger', ledger),
];

import { ACHIEVEMENTS, T, UPGRADES } from './content.js';
import { formatNumber, formatRate, has, questProgress, tr, ui } from './kit/index.js';
import { game, perSecond, perTap } from './rules.js';

const { state } = game;
const PER_SECOND = { en: '+{rate} a second', zh: '每秒 +{rate}' };
const PER_TAP = { en: '+{rate} a tap', zh: '每次 +{rate}' };

function place() {
  const source = ui.card(
    [
      ui.art('source', { size: 160, bob: true }),
      ui.text(() => tr(PER_TAP, { rate: formatRate(perTap(state)) }), { bold: true }),
    ],
    { name: 'gather', action: game.action('gather'), key: 'Space', highlight: false },
  );
  const owned = (id: string) => ui.art(UPGRADES[id].art, { size: 'large', ghost: () => state.upgrades[id] === 0 });
  return ui.scenery([owned('worker'), ui.column([source]), owned('workshop')], { backdrop: 'place', grow: 1 });
}

function shop() {
  const offers = Object.entries(UPGRADES).map(([id, upgrade]) => {
    const effect = () =>
      tr(upgrade.perTap ? PER_TAP : PER_SECOND, { rate: formatRate(upgrade.perTap ?? upgrade.perSecond ?? 0) });
    return ui.offer({
      name: `buy-${id}`,
      art: upgrade.art,
      title: () => `${tr(upgrade.name)} ×${state.upgrades[id]}`,
      detail: () => (has(state, upgrade.needs) ? effect() : (upgrade.locked ?? '')),
      action: game.action('buy', id),
    });
  });
  return ui.list(offers);
}

function achievements() {
  const cards = Object.values(ACHIEVEMENTS).map((quest) => {
    const progress = () => questProgress(state.achievements, quest);
    const bar = ui.bar({
      value: progress,
      max: quest.goal,
      label: () => `${formatNumber(progress())}/${formatNumber(quest.goal)}`,
    });
    const art = ui.art(quest.art, { size: 80, ghost: () => progress() < quest.goal });
    return ui.card([art, ui.column([ui.text(quest.name, { bold: true, align: 'left' }), bar], { grow: true })], {
      row: true,
    });
  });
  return ui.list(cards);
}

const welcomeBack = () => ({
  title: { en: 'Welcome back', zh: '欢迎回来' },
  content: [
    ui.art('hero', { size: 'large', bob: true }),
    ui.stat({ en: 'Earned while away', zh: '离线收益' }, () => state.awayCoins, 'coin'),
    ui.button({ name: 'collect', label: { en: 'Collect', zh: '领取' }, action: game.action('collect') }),
  ],
});

export const play = () => [
  ui.page({
    header: [
      ui.counter('coins', { note: () => tr(PER_SECOND, { rate: formatRate(perSecond(state)) }) }),
      ui.gauge({
        art: 'trophy',
        tone: 'gold',
        value: () => state.earned,
        max: T.goal,
        label: () => `${formatNumber(state.earned)} / ${formatNumber(T.goal)}`,
      }),
    ],
    above: [place()],
    main: ui.panel([
      ui.tabs([
        { name: 'tab-shop', label: { en: 'Grow', zh: '经营' }, content: shop },
        { name: 'tab-achievements', label: { en: 'Feats', zh: '成就' }, content: achievements },
      ]),
    ]),
    sideWidth: 620,
  }),
  ui.popup(() => state.awayCoins > 0, welcomeBack),
];

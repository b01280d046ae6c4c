import { CARDS, EFFECT_TEXT, FOES, T, type Effects } from './content.js';
import { intentOf, type Side } from './fight.js';
import { countItems, tr, ui, type Intent } from './kit/index.js';
import { mapView } from './map-view.js';
import { game } from './rules.js';

const { state } = game;
const listed = (effects: Effects) => Object.entries(effects) as [keyof Effects, number][];
const describe = (id: string) => listed(CARDS[id].effects).map(([effect, n]) => tr(EFFECT_TEXT[effect], { n }));

function cardView(id: string, name: string, action: Intent, width = 160) {
  const { art, tone, energy, name: title } = CARDS[id];
  return ui.card(
    [
      ui.row([ui.amount('energy', energy)], { justify: 'start' }),
      ui.art(art, { size: width * 0.58 }),
      ui.text(title, { bold: true }),
      ...describe(id).map((line) => ui.text(line, { size: 'small' })),
    ],
    { name, action, tone, width },
  );
}

function fighterView(side: Side) {
  const marks = () =>
    Object.entries({ block: state[side].block, ...state[side].statuses }).filter(([, stacks]) => stacks > 0);
  const chips = (list: () => [string, number][]) => ui.each(list, ([art, text]) => ui.chip({ art, text }));
  const intent = [ui.text(() => FOES[state.foe.kind].name, { bold: true }), chips(() => listed(intentOf(state)))];
  return ui.column(
    [
      ui.row(side === 'foe' ? intent : [], { height: 56 }),
      ui.art(side === 'foe' ? () => state.foe.kind : 'hero', { name: side, size: ui.wide() ? 150 : 'huge', bob: true }),
      ui.bar({
        value: () => state[side].hp,
        max: () => state[side].maxHp,
        tone: side === 'foe' ? 'bad' : 'good',
        label: () => `${state[side].hp}/${state[side].maxHp}`,
      }),
      ui.row([chips(marks)], { height: 56 }),
    ],
    { width: 290, gap: 4 },
  );
}

function fightView() {
  const hand = ui.each(
    () => state.deck.hand,
    (id, index) => cardView(id, `card-${index}`, game.action('play', index)),
  );
  const controls = [
    ui.counter('energy', { max: T.energy }),
    ui.button({
      name: 'end-turn',
      label: { en: 'End turn', zh: '结束回合' },
      action: game.action('endTurn'),
      key: 'Space',
    }),
  ];
  const cards = ui.row([hand], { height: 260, grow: ui.wide() });
  return [
    ui.row([fighterView('hero'), fighterView('foe')], { grow: true, gap: ui.wide() ? 260 : 50 }),
    ui.wide()
      ? ui.panel([cards, ui.column(controls)], { row: true, pad: 14 })
      : ui.column([cards, ui.panel(controls, { row: true })]),
  ];
}

const rewardView = () => [
  ui.art('hero', { size: 'large', bob: true }),
  ui.text({ en: 'Choose a card', zh: '选择一张卡牌' }, { size: 'title' }),
  ui.row(
    [
      ui.each(
        () => state.rewards,
        (id, index) => cardView(id, `reward-${index}`, game.action('pick', index), 210),
      ),
    ],
    { gap: 18, height: 320 },
  ),
];

const deckDialog = () => ({
  title: { en: 'Your deck', zh: '你的牌组' },
  content: Object.entries<number>(countItems(state.cards)).map(([id, count]) =>
    ui.stat([tr(CARDS[id].name), ...describe(id)].join(' · '), `×${count}`, CARDS[id].art),
  ),
});

export const play = () =>
  ui.page({
    header: [
      ui.counter('hero.hp', { art: 'life', max: () => state.hero.maxHp }),
      ui.button({
        name: 'deck',
        art: 'deck',
        label: () => state.cards.length,
        size: 'small',
        tone: 'plain',
        opens: deckDialog,
      }),
    ],
    main: ui.choose(() => state.phase, { map: mapView, fight: fightView, reward: rewardView }),
  });

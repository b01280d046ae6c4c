// A small game that uses each kind of kit control once.
import { defineGame, fx, startGame, themes, ui, type Action } from '@ninegate/game-kit';

const newState = () => ({
  coins: 50,
  bought: [] as number[],
  cells: ['a', 'a', null, 'b'],
  news: '',
  awayMs: 0,
  inputs: [] as string[],
});
type State = ReturnType<typeof newState>;
const WARES = [...Array(12).keys()];

const buy: Action<State, number> = {
  options: () => WARES,
  cost: () => ({ coins: 10 }),
  run: (state, ware) => void state.bought.push(ware),
};
const merge: Action<State, { from: number; to: number }> = {
  options: () => [{ from: 0, to: 1 }],
  when: ({ cells }, { from, to }) => !!cells[from] && cells[from] === cells[to],
  run({ cells }, { from, to }) {
    [cells[from], cells[to]] = [null, 'b'];
  },
};
const beg: Action<State> = {
  run(state) {
    state.coins++;
    fx.toast('Thanks');
  },
};
const read: Action<State> = { when: (state) => !!state.news, run: (state) => void (state.news = '') };

const input: Action<State, string> = { options: () => [], run: (state, name) => void state.inputs.push(name) };

const game = defineGame({
  state: newState,
  resources: { coins: { art: 'a', name: { en: 'coins', zh: '金币' } } },
  actions: { buy, merge, beg, read, input },
  offline: (state, ms) => void (state.awayMs += ms),
  won: (state) => state.bought.length === 5,
  tutorial: [{ text: 'Beg a coin', until: 'beg' }],
  score: (state) => state.bought.length,
});
const { state } = game;

const dot = (color: string) =>
  `data:image/svg+xml,<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"><circle cx="4.5" cy="4.5" r="4" fill="${color}"/></svg>`;

const wares = () =>
  ui.list(
    WARES.map((ware) =>
      ui.offer({ name: `buy-${ware}`, art: 'b', title: `Ware ${ware}`, action: game.action('buy', ware) }),
    ),
  );

const street = () => ({
  title: 'Street',
  content: [ui.button({ name: 'beg', label: 'Beg', action: game.action('beg') })],
});

const held = (name: string, key: string) =>
  ui.button({
    name,
    label: name,
    key,
    action: game.action('input', `+${name}`),
    release: game.action('input', `-${name}`),
  });

const pad = () => ({
  title: 'Pad',
  content: [
    ui.arrows((direction) => game.action('input', direction)),
    ui.scenery([ui.row([held('run', 'KeyR'), held('hop', 'KeyH'), ui.art('a', { size: 'large' })])]),
  ],
});

startGame({
  game,
  meta: { id: 'tour', title: { en: 'Tour', zh: '导览' } },
  assets: { art: { a: dot('gold'), b: dot('teal') }, fonts: {} },
  theme: themes.candy,
  title: { art: ['a'] },
  play: () => [
    ui.page({
      header: [ui.counter('coins'), ui.button({ name: 'pad', label: 'Pad', size: 'small', opens: pad })],
      main: ui.tabs([
        { name: 'tab-wares', label: 'Wares', content: wares },
        {
          name: 'tab-board',
          label: 'Board',
          content: () =>
            ui.board({ columns: 2, cells: () => state.cells, drop: (from, to) => game.action('merge', { from, to }) }),
        },
      ]),
      below: [ui.button({ name: 'street', label: { en: 'Street', zh: '街道' }, key: 'KeyS', opens: street })],
    }),
    ui.popup(
      () => state.news,
      () => ({ title: state.news, content: [ui.button({ name: 'read', label: 'OK', action: game.action('read') })] }),
    ),
  ],
});

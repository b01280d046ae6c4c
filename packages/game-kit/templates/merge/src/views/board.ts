import { CHAINS, COLUMNS, NAMES } from '../content.js';
import { game } from '../game.js';
import { dropKind, tierOf, tr, ui, type Board } from '../kit/index.js';
import { isGenerator, sellPrice } from '../rules/board.js';

const { state } = game;

export const boardView = () =>
  ui.board({
    columns: COLUMNS,
    cells: () => state.board.cells,
    look: (item) =>
      isGenerator(item)
        ? { tone: 'gold', badgeArt: 'energy' }
        : { badge: tierOf(CHAINS, item), marked: state.orders.list.some((order) => order.items.includes(item)) },
    tap: (cell) => (isGenerator(state.board.cells[cell]) ? game.action('generate', cell) : undefined),
    drop: (from, to) =>
      game.action(dropKind(state.board, { from, to }, CHAINS) === 'merge' ? 'merge' : 'move', { from, to }),
    dropOn: { sell: (cell) => game.action('sell', cell) },
  });

/** Sells the selected item, or one dragged onto it. */
export function sellButton(board: Board) {
  const label = () => {
    const item = state.board.cells[board.selected ?? -1];
    if (!item || isGenerator(item)) return { en: 'Sell', zh: '出售' };
    return tr(
      { en: 'Sell {name} +{coins}', zh: '出售{name} +{coins}' },
      { name: NAMES[item] ?? '', coins: sellPrice(item) },
    );
  };
  const action = () => (board.selected === undefined ? undefined : game.action('sell', board.selected));
  return ui.button({ name: 'sell', label, art: 'coin', tone: 'secondary', grow: true, action });
}

import { GOODS, T, UPGRADES } from '../content.js';
import { game } from '../game.js';
import { maxLevel, tr, ui } from '../kit/index.js';

const { state } = game;

const stockList = () =>
  ui.list(
    Object.entries(GOODS).map(([id, good]) =>
      ui.offer({
        name: `buy-${id}`,
        art: id,
        title: good.name,
        detail: () => tr({ en: 'In stock: {count}', zh: '库存 {count}' }, { count: state.stock[id]! }),
        label: `+${T.packSize}`,
        action: game.action('buy', id),
      }),
    ),
  );

const upgradeList = () =>
  ui.list(
    Object.entries(UPGRADES).map(([id, upgrade]) =>
      ui.offer({
        name: `upgrade-${id}`,
        art: id,
        title: () => `${tr(upgrade.name)} ${state.upgrades[id]}/${maxLevel(upgrade)}`,
        detail: upgrade.detail,
        action: game.action('upgrade', id),
        done: () => state.upgrades[id]! >= maxLevel(upgrade),
      }),
    ),
  );

export const shopView = () =>
  ui.panel([
    ui.tabs([
      { name: 'tab-stock', label: { en: 'Stock', zh: '进货' }, content: stockList },
      { name: 'tab-upgrades', label: { en: 'Upgrades', zh: '升级' }, content: upgradeList },
    ]),
  ]);

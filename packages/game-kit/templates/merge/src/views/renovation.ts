import { AREAS } from '../content.js';
import { game } from '../game.js';
import { ui, type DialogOptions } from '../kit/index.js';

const { state } = game;
const TITLE = { en: 'Renovate', zh: '装修' };
const IDS = Object.keys(AREAS);

/** The place itself: each area is a shadow until it is renovated. */
export const placeView = () =>
  ui.scenery(
    ['hero', ...IDS].map((id) => ui.art(id, { size: 'large', bob: id === 'hero', ghost: () => state.areas[id] === 0 })),
    {
      backdrop: 'outdoors',
    },
  );

const shop = (): DialogOptions => ({
  title: TITLE,
  content: Object.entries(AREAS).map(([id, area]) =>
    ui.offer({
      name: `renovate-${id}`,
      art: id,
      title: area.name,
      detail: area.detail,
      action: game.action('renovate', id),
      done: () => !!state.areas[id],
      onTap: ui.closeDialog,
    }),
  ),
});

export const shopButton = () =>
  ui.button({
    name: 'shop',
    label: TITLE,
    art: 'build',
    alert: () => IDS.some((id) => game.can('renovate', id)),
    opens: shop,
  });

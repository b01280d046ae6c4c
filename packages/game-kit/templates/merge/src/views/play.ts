import { LEVELS, T } from '../content.js';
import { game } from '../game.js';
import { formatDuration, levelShare, msUntilRefill, tr, ui } from '../kit/index.js';
import { boardView, sellButton } from './board.js';
import { ordersView } from './orders.js';
import { placeView, shopButton } from './renovation.js';

const { state } = game;

function header() {
  const refill = () => msUntilRefill(state.energy, T.energySeconds * 1000);
  return [
    ui.counter('coins'),
    ui.counter('energy.value', {
      max: () => state.energy.max,
      note: () => (refill() > 0 ? formatDuration(refill()) : { en: 'Full', zh: '已满' }),
    }),
    ui.gauge({
      art: 'kit:star',
      value: () => levelShare(state.progress, LEVELS),
      label: () => tr({ en: 'Level {level}', zh: '{level} 级' }, { level: state.progress.level }),
    }),
  ];
}

export function playView() {
  const board = boardView();
  return ui.page({
    header: header(),
    above: [placeView(), ordersView()],
    main: board,
    below: [ui.row([sellButton(board), shopButton()])],
  });
}

import { type GameView, hasEnded } from '@ninegate/contracts';

/** A game takes no other change while a run is working on it. */
export const isBusy = ({ lastRun }: GameView) => lastRun !== undefined && !hasEnded(lastRun.status);

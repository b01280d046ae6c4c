import { auditEconomy } from './economy.js';
import { guarded } from './fault.js';
import { auditContent, survey } from './interface.js';
import { inspectLayout } from './layout.js';
import { comparePaces } from './pace.js';
import { driftOf, makeProgress, rest } from './progress.js';
import { awaitTransition, begin, conclude, enter, perform, playTwin, rewind } from './scenario.js';
import { features, settleAndLook, showState, visit } from './tour.js';
import { checkWire } from './wiring.js';

/** The page's half of the gates that judge a game against its design. */
export const specTasks = {
  survey: guarded(survey),
  settleAndSurvey: guarded(async () => {
    await awaitTransition();
    return survey([]);
  }),
  enter: guarded(enter),
  rewind: guarded(rewind),
  begin: guarded(begin),
  perform: guarded(perform),
  conclude: guarded(conclude),
  playTwin: guarded(playTwin),
  auditContent: guarded(auditContent),
  checkWire: guarded(checkWire),
  auditEconomy: guarded(auditEconomy),
  makeProgress: guarded(makeProgress),
  rest: guarded(rest),
  driftOf: guarded(driftOf),
  comparePaces: guarded(comparePaces),
  look: guarded(features),
  settleAndLook: guarded(settleAndLook),
  showState: guarded(showState),
  visit: guarded(visit),
  inspectLayout: guarded(inspectLayout),
};

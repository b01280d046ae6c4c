import type { EconomyCurve, Finding, Json, PlaySpec } from '@ninegate/contracts';
import { type DesignPlay, Failure } from './design-play.js';
import type { Check, GateOutcome } from './results.js';
import { endingOf } from './spec-reading.js';

/** The checks that play copies of the rules, and need no screen. */

export async function judgeContent(play: DesignPlay): Promise<{ findings: Finding[]; notes: string[] }> {
  let notes: string[] = [];
  const findings = await play.findingsOf(async () => {
    const audit = await play.call('auditContent');
    notes = audit.notes;
    if (audit.faults.length > 0)
      throw new Failure(...audit.faults.map((message) => ({ code: 'content-fault', message })));
  });
  return { findings, notes };
}

export async function judgeWiring(play: DesignPlay, start: Json): Promise<Check[]> {
  const checks: Check[] = [];
  for (const wire of play.spec.wiring) {
    const findings = await play.findingsOf(() => play.call('checkWire', { wire, start, bots: play.bots }));
    checks.push({ id: wire.action, covers: wire.covers, findings });
  }
  return checks;
}

export interface EconomyOutcome extends GateOutcome {
  curves: EconomyCurve[];
  notes: string[];
  /** One of its bots got to the goal, on the rules alone. */
  hasMetGoal?: boolean;
}

export async function judgeEconomy(
  play: DesignPlay,
  start: Json,
  economy: NonNullable<PlaySpec['economy']>,
): Promise<EconomyOutcome> {
  const route = play.spec.outcome?.goal;
  const goal = route ? endingOf(route) : [];
  let outcome: EconomyOutcome | undefined;

  const findings = await play.findingsOf(async () => {
    const { faults, unlocks, curves, notes, hasMetGoal } = await play.call('auditEconomy', {
      economy,
      start,
      bots: play.bots,
      goal,
    });
    outcome = {
      curves,
      notes,
      hasMetGoal,
      findings: faults.map((fault) => play.toFinding(fault)),
      checks: unlocks.map(({ id, fault }) => ({
        id,
        covers: economy.unlocks.find((unlock) => unlock.id === id)?.covers ?? [],
        findings: fault ? [play.toFinding(fault)] : [],
      })),
    };
  });
  return outcome ?? { findings, curves: [], notes: [] };
}

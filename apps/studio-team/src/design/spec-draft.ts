import { type AgentContext, defineSlot, defineTool, type Tool, toolError } from '@ninegate/agent';
import { checkPlaySpec, parsePlaySpec, type PlaySpecParse } from '@ninegate/contracts';
import { parse as parseYaml } from 'yaml';
import { z } from 'zod';
import type { Commission } from './commission.js';
import { checksNothing, droppedRequirements, patchSpec, rejoinRequirements, SpecDraft } from './spec-patch.js';

const draftSlot = defineSlot({ key: 'studio.spec', schema: SpecDraft.nullable(), initial: null });

const draftOf = (commission: Commission, leader: AgentContext) => leader.get(draftSlot) ?? commission.baseSpec;

/** The draft, if it is fit to hand to the writer. */
export function reviewSpec(commission: Commission, leader: AgentContext): PlaySpecParse {
  const parsed = parsePlaySpec(draftOf(commission, leader));
  if (parsed.kind === 'invalid') return parsed;
  const { dispute, isNewGame } = commission;
  const problems = [
    ...checkPlaySpec(parsed.spec),
    ...(dispute ? droppedRequirements(dispute.design.spec, parsed.spec) : []),
    ...(isNewGame && checksNothing(parsed.spec) ? ['No requirement is covered by any check.'] : []),
  ];
  return problems.length > 0 ? { kind: 'invalid', problems } : parsed;
}

export const listProblems = (problems: readonly string[]) => problems.map((problem) => `- ${problem}`).join('\n');

function readPatch(yaml: string): SpecDraft | string {
  try {
    return SpecDraft.parse(z.json().parse(JSON.parse(JSON.stringify(parseYaml(yaml, { logLevel: 'error' }) ?? {}))));
  } catch {
    // The spec's own parser has the better words for text that is not a YAML map.
    const parsed = parsePlaySpec(yaml);
    return `Nothing was saved.\n${listProblems(parsed.kind === 'invalid' ? parsed.problems : [])}`;
  }
}

export const writeSpecTool = (commission: Commission): Tool =>
  defineTool({
    name: 'write_spec',
    description:
      'Lays YAML over the play spec so far, and checks the whole. A requirement or scenario replaces the one of the ' +
      'same id, a wire the one of the same action, and an entry of state, controls, outcome or economy the one of ' +
      'the same key; start and saved are replaced whole. So after the first call, send only what changes.',
    input: z.object({
      yaml: z.string().max(200_000).default(''),
      remove: z.array(z.string()).optional().describe('Ids, wire actions and keys to take out first'),
    }),
    readOnly: true,
    run({ yaml, remove }, leader) {
      const patch = readPatch(yaml);
      if (typeof patch === 'string') return toolError(patch);
      leader.set(draftSlot, patchSpec(draftOf(commission, leader), rejoinRequirements(patch), remove));
      const review = reviewSpec(commission, leader);
      if (review.kind === 'invalid') {
        return toolError(`Saved, with problems. Send only the parts that mend them.\n${listProblems(review.problems)}`);
      }
      return `The spec is valid: ${review.spec.requirements.length} requirements, ${review.spec.scenarios.length} scenarios.`;
    },
  });

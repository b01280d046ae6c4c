import type { Finding, GateId, Verdict } from '@ninegate/contracts';
import { hashOf } from '@ninegate/workspace';

export interface GateFinding extends Finding {
  gate: GateId;
  layer: 'L1' | 'L2';
}

export const findingsOf = (verdict: Verdict): GateFinding[] =>
  verdict.gates.flatMap(({ id, layer, status, findings }) =>
    status === 'failed' ? findings.map((finding) => ({ ...finding, gate: id, layer })) : [],
  );

/** The same fault, wherever it stands and whatever numbers it came with. */
export const signatureOf = ({ gate, code, message }: GateFinding): string =>
  hashOf(`${gate}\n${code}\n${message.replaceAll(/\d+(\.\d+)?/g, '0')}`);

/** The same failing check, however its symptom changes from one try to the next. */
export const checkOf = ({ gate, scenario, code }: GateFinding): string => `${gate}/${scenario ?? code}`;

/** What a repair is counted against. */
export const systemOf = ({ system, file, gate }: GateFinding): string => system ?? file ?? `the ${gate} gate`;

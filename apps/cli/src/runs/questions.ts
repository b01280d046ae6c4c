import type { Answer, Question } from '@ninegate/contracts';
import { confirm, isCancel, select, text } from '@clack/prompts';
import { interrupt, interruption } from '../interruption.js';
import { oneLine, plain } from '../output/text.js';

const OWN_WORDS = -1;

/** Asks at the prompt. Ctrl-C there interrupts the command, as it does anywhere else. */
export async function ask(question: Question, signal: AbortSignal): Promise<Partial<Answer>> {
  const common = { output: process.stderr, signal };
  async function answered<T>(prompt: Promise<T | symbol>): Promise<T> {
    const value = await prompt;
    if (!isCancel(value)) return value as T;
    if (!signal.aborted) interrupt();
    throw signal.reason ?? interruption().reason;
  }
  const words = (message: string, mayBeEmpty: boolean) =>
    answered<string>(
      text({ ...common, message, validate: (value) => (mayBeEmpty || value?.trim() ? undefined : 'Type an answer.') }),
    );

  process.stderr.write(`\n${plain(question.text)}\n`);
  if (question.kind === 'approval') {
    const approved = await answered<boolean>(confirm({ ...common, message: 'Approve?' }));
    return { approved, text: approved ? '' : await words('What should be different?', true) };
  }
  if (question.choices.length > 0) {
    const options = question.choices.map((choice, value) => ({ value, label: oneLine(choice) }));
    options.push({ value: OWN_WORDS, label: 'Something else…' });
    const chosen = await answered<number>(select({ ...common, message: 'Choose', options }));
    if (chosen !== OWN_WORDS) return { text: question.choices[chosen] };
  }
  return { text: await words('Your answer', false) };
}

/** HTML that is known to be safe. Anything else that is put into a template is escaped. */
export class Markup {
  constructor(readonly text: string) {}
}

type Part = Markup | string | number | false | undefined | readonly Part[];

function render(part: Part): string {
  if (part instanceof Markup) return part.text;
  if (typeof part === 'object') return part.map(render).join('');
  if (part === false || part === undefined) return '';
  return String(part).replaceAll(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);
}

export const markup = (strings: TemplateStringsArray, ...parts: Part[]) =>
  new Markup(strings.map((text, index) => text + render(parts[index])).join(''));

import { readInstalledText } from '../project/installed.js';

export interface ApiMember {
  name: string;
  /** Every class or namespace that has it: mixins repeat a member in dozens of classes. */
  owners: string[];
  signature: string;
  comment: string;
}

const SCOPE = /^( *)(?:declare |export )?(?:namespace|class|interface|enum|type) (\w+).*\{$/;
const MEMBER = /^(?:declare |static |readonly |protected |function |const |var |type |class )*(\w+)/;

/** Reads the generated declarations by their regular layout: a comment, then one line, indented by depth. */
export function readPhaserApi(): ApiMember[] {
  const members = new Map<string, ApiMember>();
  let scopes: { indent: number; name: string }[] = [];
  let comment: string[] = [];

  for (const line of readInstalledText('phaser', 'types/phaser.d.ts').split(/\r?\n/)) {
    const text = line.trim();
    if (text === '/**') comment = [];
    if (text.startsWith('* ')) comment.push(text.slice(2));
    if (text === '' || /^[*/}]/.test(text)) continue;

    const indent = line.length - line.trimStart().length;
    scopes = scopes.filter((scope) => scope.indent < indent);
    const name = MEMBER.exec(text)?.[1];
    if (name && comment.length > 0 && !text.includes('namespace ')) {
      const owner = scopes.map((scope) => scope.name).join('.');
      const key = `${text}\n${comment.join('\n')}`;
      const member = members.get(key) ?? {
        name,
        owners: [],
        signature: text.replace(/ \{$/, ''),
        comment: comment.join('\n'),
      };
      member.owners.push(owner);
      members.set(key, member);
    }
    comment = [];
    const scope = SCOPE.exec(line)?.[2];
    if (scope) scopes.push({ indent, name: scope });
  }
  return [...members.values()];
}

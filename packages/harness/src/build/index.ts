import type { GateResult } from '@ninegate/contracts';
import { type Bundle, bundleProject } from './bundle.js';
import { buildGate } from './gate.js';
import { Page } from './page.js';
import { type Project, SizeTally } from './project.js';
import { readSettings } from './settings.js';
import { SourceTree } from './source-tree.js';
import { TypeChecker } from './type-checker.js';

export type { Bundle, SourceLocation } from './bundle.js';
export { readProjectFolder } from './folder.js';
export { CannotJudgeError, type Project } from './project.js';

export interface Build {
  /** Absent when nothing could be bundled. Type errors do not prevent it. */
  bundle?: Bundle;
  notes: string[];
  /** Settles after the bundle, so that the game can boot while its types are checked. */
  gate: Promise<GateResult>;
}

export class Builder {
  private readonly checker = new TypeChecker();

  async build(project: Project): Promise<Build> {
    const { files } = project;
    const tally = new SizeTally();
    for (const [path, bytes] of files) tally.add(path, bytes.length);

    const tree = new SourceTree(project);
    const page = new Page(files);
    const settings = readSettings(files, tree);
    const context = { files, tree, settings, pageFolder: page.folder, notes: new Set<string>() };
    const { bundle, findings, inputs } = await bundleProject(context, page);

    const gate = this.checker
      .check(context, inputs)
      .then((typeErrors) => buildGate([...settings.findings, ...findings], typeErrors));
    // The caller awaits it later; until then a failure must not count as unhandled.
    gate.catch(() => undefined);
    return { bundle, notes: [...context.notes], gate };
  }

  close(): Promise<void> {
    return this.checker.close();
  }
}

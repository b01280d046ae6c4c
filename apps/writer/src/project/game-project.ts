import { type FileChanges, isDerivedPath, isKitPath, refreshDerivedFiles } from '@ninegate/authoring';
import { PROJECT_PATHS, type ProjectFiles } from '@ninegate/contracts';
import { RefusedWriteError, type Workspace } from '@ninegate/workspace';

/** These decide how the game is built and checked, so a writer that could edit them could switch the checks off. */
const BUILD_FILES = /^(package(-lock)?\.json|tsconfig.*\.json|vite\.config\..*|node_modules\/.*)$/;

/** The game's files as the writer may change them, and the account of what it has changed. */
export class GameProject {
  private touched = new Set<string>();

  constructor(
    private readonly workspace: Workspace,
    private readonly lockedPaths: readonly string[],
  ) {}

  get files(): ProjectFiles {
    return this.workspace.files;
  }

  /** The model's own write, or with `null` a removal. */
  edit(path: string, content: string | null): void {
    const guard = this.guardOf(path);
    if (guard) throw new RefusedWriteError(`${path} ${guard}.`);
    this.apply(new Map([[path, content === null ? null : Buffer.from(content)]]));
  }

  /** What a tool of ours has made. All of it is refused if it would touch a locked file. */
  apply(changes: FileChanges): void {
    const locked = [...changes.keys()].find((path) => this.isLocked(path));
    if (locked) throw new RefusedWriteError(`${locked} is locked by the creator.`);
    this.store(changes);
  }

  /** The studio's files, which leave a locked one as it is. */
  applyUnlocked(changes: FileChanges): void {
    this.store(new Map([...changes].filter(([path]) => !this.isLocked(path))));
  }

  /** Fonts, the asset index and the credits follow from the other files, whoever has locked them. */
  async refresh(): Promise<void> {
    this.store(await refreshDerivedFiles(this.files));
  }

  snapshot(): Promise<string> {
    return this.workspace.snapshot();
  }

  takeChanges(): { changed: string[]; removed: string[] } {
    const own = [...this.touched].filter((path) => !isKitPath(path) && !isDerivedPath(path));
    this.touched = new Set();
    return {
      changed: own.filter((path) => this.files.has(path)),
      removed: own.filter((path) => !this.files.has(path)),
    };
  }

  private store(changes: FileChanges): void {
    for (const [path, bytes] of changes) {
      if (bytes) this.workspace.write(path, bytes);
      else this.workspace.remove(path);
      this.touched.add(path);
    }
  }

  private isLocked(path: string): boolean {
    return this.lockedPaths.some((locked) => path === locked || path.startsWith(`${locked.replace(/\/$/, '')}/`));
  }

  private guardOf(path: string): string | undefined {
    const folded = path.toLowerCase();
    if (folded === PROJECT_PATHS.playSpec) return "is the studio's. If a scenario is wrong, dispute it";
    if (isKitPath(folded)) return 'belongs to the kit. Build on it in a file of your own';
    if (isDerivedPath(folded) || folded === PROJECT_PATHS.credits) return 'is generated. Use add_assets';
    if (BUILD_FILES.test(folded)) return 'is part of the build, which is fixed';
    return undefined;
  }
}

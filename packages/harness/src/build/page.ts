import { posix } from 'node:path';
import type { ProjectFiles } from '@ninegate/contracts';
import { type DefaultTreeAdapterTypes, defaultTreeAdapter as adapter, html, parse, serialize } from 'parse5';
import { CannotJudgeError, readText } from './project.js';

type Element = DefaultTreeAdapterTypes.Element;

const PAGES = ['index.html', 'src/index.html', 'public/index.html', 'www/index.html', 'dist/index.html'];
const ENTRIES = ['src/', ''].flatMap((folder) =>
  ['main', 'index', 'game', 'app'].flatMap((name) => ['ts', 'js'].map((type) => `${folder}${name}.${type}`)),
);
const BARE_PAGE =
  '<!doctype html><meta charset="utf-8"><meta name="viewport" content="width=device-width,initial-scale=1">' +
  '<body style="margin:0"><div id="game"></div></body>';

export const isOutside = (url: string): boolean => /^([a-z][a-z\d+.-]*:|\/\/)/i.test(url);

const attribute = (element: Element, name: string): string | undefined =>
  element.attrs.find((each) => each.name === name)?.value;

export const conventionalEntry = (files: ProjectFiles): string | undefined => ENTRIES.find((path) => files.has(path));

/** Of a project with an entry and no page, the path that its bare page gets. */
function findPage(files: ProjectFiles): string {
  const paths = [...files.keys()].sort();
  const usual = PAGES.find((path) => files.has(path)) ?? paths.find((path) => /^[^/]+\.html?$/.test(path));
  if (usual || conventionalEntry(files)) return usual ?? 'index.html';
  const [only, ...others] = paths.filter((path) => /^[^/]+\/index\.html$/.test(path));
  if (!only) {
    throw new CannotJudgeError('This is not a web game: it has no index.html and no src/main.ts or src/main.js.');
  }
  if (others.length === 0) return only;
  throw new CannotJudgeError(
    `Several folders have a page, such as ${only} and ${others[0]}. Verify the game's own folder.`,
  );
}

export interface Script {
  element: Element;
  kind: 'module' | 'classic' | 'importmap';
  url?: string;
  /** Inline code, padded so that its line numbers are the page's. */
  code: string;
  line?: number;
}

/** The project's HTML page, on its way to becoming the bundle's. */
export class Page {
  readonly path: string;
  /** The folder that the page's addresses start from, which becomes the top of the bundle. */
  readonly folder: string;
  private readonly elements: Element[] = [];
  private readonly document: DefaultTreeAdapterTypes.Document;

  constructor(private readonly files: ProjectFiles) {
    this.path = findPage(files);
    this.folder = posix.dirname(this.path);
    this.document = parse(readText(files, this.path) ?? BARE_PAGE, { sourceCodeLocationInfo: true });
    const pending = [...this.document.childNodes].reverse();
    for (let node = pending.pop(); node; node = pending.pop()) {
      if (!adapter.isElementNode(node)) continue;
      this.elements.push(node);
      for (const child of node.childNodes.toReversed()) pending.push(child);
    }
  }

  /** The project file that an address in the page leads to. */
  find(url: string): string | undefined {
    const path = decodeURIComponent(url.replace(/[?#].*/, '').replace(/%(?![\da-f]{2})/gi, '%25'));
    return [this.folder, 'public', 'static', '.']
      .map((folder) => posix.join(folder, path))
      .find((candidate) => this.files.has(candidate));
  }

  scripts(): Script[] {
    return this.tagged('script').flatMap((element): Script[] => {
      const type = attribute(element, 'type')?.toLowerCase() || 'text/javascript';
      const kind = type === 'module' || type === 'importmap' ? type : 'classic';
      if (kind === 'classic' && (!type.endsWith('script') || attribute(element, 'nomodule') !== undefined)) return [];
      const line = element.sourceCodeLocation?.startTag?.endLine;
      const code = '\n'.repeat((line ?? 1) - 1) + textOf(element);
      return [{ element, kind, url: attribute(element, 'src'), code, line }];
    });
  }

  remove(script: Script): void {
    adapter.detachNode(script.element);
  }

  /** Points a script at a file of the bundle. A strict policy runs no inline code. */
  repoint(script: Script, path: string): void {
    const kept = script.url ? script.element.attrs.filter(({ name }) => ['defer', 'id'].includes(name)) : [];
    script.element.attrs = [...kept, { name: 'src', value: encodeURI(path) }];
    script.element.childNodes = [];
  }

  add(parent: 'head' | 'body', tag: string, attributes: Record<string, string>): void {
    const attrs = Object.entries(attributes).map(([name, value]) => ({ name, value }));
    const [target] = this.tagged(parent);
    if (target) adapter.appendChild(target, adapter.createElement(tag, html.NS.HTML, attrs));
  }

  /** The finished page. Addresses from the site's root become relative, since a game is published in a folder. */
  finish(): string {
    for (const element of this.elements) {
      if (element.tagName === 'base') adapter.detachNode(element);
      for (const each of element.attrs) {
        if (['src', 'href', 'poster'].includes(each.name)) each.value = each.value.replace(/^\/(?!\/)/, './');
        if (each.name === 'style') each.value = relativeCss(each.value, 'index.html');
      }
    }
    for (const node of this.tagged('style').flatMap((style) => style.childNodes)) {
      if (adapter.isTextNode(node)) node.value = relativeCss(node.value, 'index.html');
    }
    return serialize(this.document);
  }

  private tagged(tag: string): Element[] {
    return this.elements.filter((element) => element.tagName === tag);
  }
}

const textOf = (element: Element) =>
  element.childNodes.map((node) => (adapter.isTextNode(node) ? node.value : '')).join('');

export function relativeCss(css: string, path: string): string {
  const top = '../'.repeat(path.split('/').length - 1) || './';
  return css.replace(/(url\(\s*['"]?)\/(?!\/)/g, `$1${top}`);
}

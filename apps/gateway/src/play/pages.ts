import { readFileSync } from 'node:fs';
import { textOf } from '@ninegate/workspace';

const read = (name: string) => readFileSync(new URL(`../../pages/${name}`, import.meta.url), 'utf8');

const SHELL = read('shell.html').replace('</body>', () => `<script>${read('shell.js')}</script></body>`);
const GUEST = `<script>${read('guest.js')}${read('root.js')}</script>`;

const PROLOGUE = /^(?:\s|<!--(?:(?!-->).)*-->)*<!doctype[^>]*>/is;
const PROLOGUE_CHARS = 16_384;

/** The folder, under a game's address, that holds its bundle. */
export const GAME_FOLDER = 'game/';

function sandboxOf(ownOrigin: boolean): string {
  const always = 'allow-scripts allow-pointer-lock allow-orientation-lock allow-modals allow-forms';
  return ownOrigin ? `${always} allow-same-origin` : always;
}

/** The page that a player opens. It frames the game and keeps its saves. */
export function shellPage(gameId: string, ownOrigin: boolean): Uint8Array {
  const data = `data-game="${gameId}" data-folder="${GAME_FOLDER}" data-sandbox="${sandboxOf(ownOrigin)}"`;
  return Buffer.from(SHELL.replace('<body>', `<body ${data}>`));
}

/** A page of the game with our script ahead of its own, yet after the doctype, which keeps it in standards mode. */
export function withGuestScript(page: Uint8Array): Uint8Array {
  const html = textOf(page);
  const at = PROLOGUE.exec(html.slice(0, PROLOGUE_CHARS))?.[0].length ?? 0;
  return Buffer.from(html.slice(0, at) + GUEST + html.slice(at));
}

/** A frame can be kept from navigating away and a top-level page cannot, which is one reason for the shell. */
export const shellPolicy = (folderUrl: string) =>
  `default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline'; img-src data:; frame-src ${folderUrl}`;

export function gamePolicy(folderUrl: string, ownOrigin: boolean): string {
  const own = `${folderUrl} data: blob:`;
  return [
    `sandbox ${sandboxOf(ownOrigin)}`,
    `default-src ${own}`,
    `script-src ${own} 'unsafe-inline' 'unsafe-eval'`,
    `style-src ${own} 'unsafe-inline'`,
    "frame-src 'none'",
    "object-src 'none'",
    "form-action 'none'",
  ].join('; ');
}

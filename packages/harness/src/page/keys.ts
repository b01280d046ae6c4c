export interface Key {
  /** As in `KeyboardEvent.code`. */
  code: string;
  key: string;
  keyCode: number;
  /** As in Phaser's `KeyCodes`. */
  name: string;
}

const DIGITS = ['ZERO', 'ONE', 'TWO', 'THREE', 'FOUR', 'FIVE', 'SIX', 'SEVEN', 'EIGHT', 'NINE'];

const NAMED: [name: string, keyCode: number, code: string, key?: string][] = [
  ['BACKSPACE', 8, 'Backspace'],
  ['TAB', 9, 'Tab'],
  ['ENTER', 13, 'Enter'],
  ['SHIFT', 16, 'ShiftLeft', 'Shift'],
  ['CTRL', 17, 'ControlLeft', 'Control'],
  ['ALT', 18, 'AltLeft', 'Alt'],
  ['ESC', 27, 'Escape'],
  ['SPACE', 32, 'Space', ' '],
  ['PAGE_UP', 33, 'PageUp'],
  ['PAGE_DOWN', 34, 'PageDown'],
  ['END', 35, 'End'],
  ['HOME', 36, 'Home'],
  ['LEFT', 37, 'ArrowLeft'],
  ['UP', 38, 'ArrowUp'],
  ['RIGHT', 39, 'ArrowRight'],
  ['DOWN', 40, 'ArrowDown'],
  ['DELETE', 46, 'Delete'],
  ['SEMICOLON', 186, 'Semicolon', ';'],
  ['PLUS', 187, 'Equal', '='],
  ['COMMA', 188, 'Comma', ','],
  ['MINUS', 189, 'Minus', '-'],
  ['PERIOD', 190, 'Period', '.'],
  ['FORWARD_SLASH', 191, 'Slash', '/'],
  ['BACKTICK', 192, 'Backquote', '`'],
  ['OPEN_BRACKET', 219, 'BracketLeft', '['],
  ['BACK_SLASH', 220, 'Backslash', '\\'],
  ['CLOSED_BRACKET', 221, 'BracketRight', ']'],
  ['QUOTES', 222, 'Quote', "'"],
];

export const KEYS: readonly Key[] = [
  ...NAMED.map(([name, keyCode, code, key = code]) => ({ name, keyCode, code, key })),
  ...Array.from('ABCDEFGHIJKLMNOPQRSTUVWXYZ', (name) => ({
    name,
    keyCode: name.charCodeAt(0),
    code: `Key${name}`,
    key: name.toLowerCase(),
  })),
  ...DIGITS.map((name, digit) => ({ name, keyCode: 48 + digit, code: `Digit${digit}`, key: `${digit}` })),
  ...DIGITS.map((name, n) => ({ name: `NUMPAD_${name}`, keyCode: 96 + n, code: `Numpad${n}`, key: `${n}` })),
  ...Array.from({ length: 12 }, (_, n) => ({
    name: `F${n + 1}`,
    keyCode: 112 + n,
    code: `F${n + 1}`,
    key: `F${n + 1}`,
  })),
];

const bySpelling = new Map(
  KEYS.toReversed().flatMap((key) =>
    [key.name, key.code, key.key, key.keyCode].map((spelling) => [lower(spelling), key] as const),
  ),
);

function lower(spelling: string | number) {
  return typeof spelling === 'string' ? spelling.toLowerCase() : spelling;
}

/** By key code, or by any of its names in any case: `ArrowLeft`, `LEFT`, `KeyA`, `a`. */
export const findKey = (spelling: string | number): Key | undefined => bySpelling.get(lower(spelling));

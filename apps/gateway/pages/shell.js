// Runs in the page that a player opens. The game's frame has no origin and so no storage: its saves are kept here,
// under its own id, and handed over in the frame's name, which it can read before its first line runs.
(() => {
  const SAVE_LIMIT_CHARS = 1_000_000;
  const { game, folder, sandbox = '' } = document.body.dataset;
  const slot = `ninegate:${game}`;

  /** @returns {[string, string][]} */
  function readSaves() {
    try {
      return JSON.parse(localStorage.getItem(slot) ?? '[]');
    } catch {
      // A browser may deny storage to an embedded page. The game then plays, and forgets.
      return [];
    }
  }

  /** Changes are merged key by key, as they would be between two tabs. @param {unknown} key @param {unknown} value */
  function save(key, value) {
    const saves = new Map(typeof key === 'string' ? readSaves() : []);
    if (typeof key === 'string' && typeof value === 'string') saves.set(key, value);
    else saves.delete(String(key));
    const text = JSON.stringify([...saves]);
    if (text.length <= SAVE_LIMIT_CHARS) localStorage.setItem(slot, text);
  }

  const frame = document.createElement('iframe');
  frame.title = 'Game';
  frame.setAttribute('sandbox', sandbox);
  frame.allow = 'autoplay *; fullscreen *; gamepad *';
  frame.name = JSON.stringify({ saves: readSaves(), limit: SAVE_LIMIT_CHARS });
  frame.src = `${folder}index.html${location.search}`;
  document.body.append(frame);

  // Keys go to the focused frame. An embedded game takes no focus until its host gives it some.
  if (parent === window) frame.addEventListener('load', () => frame.focus());
  addEventListener('focus', () => setTimeout(() => frame.focus()));

  addEventListener('message', ({ source, data }) => {
    if (source !== frame.contentWindow) {
      if (source === parent) frame.contentWindow?.postMessage(data, '*');
    } else if (data?.ninegateShell === 'save') save(data.key, data.value);
    else if (data?.ninegateShell === 'title') document.title = frame.title = String(data.title);
    else if (parent !== window) parent.postMessage(data, '*');
  });
})();

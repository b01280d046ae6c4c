import { PROBE_GLOBAL } from '@ninegate/contracts';

/** Runs in the page. It takes over Phaser's loop, so that a test advances by frames and never by waiting. */
function takeOver(probeName) {
  const probe = window[probeName];
  const { game } = probe.controls()[0].object.scene;
  game.loop.raf.stop();
  const visible = (objects) =>
    objects.filter((object) => object.visible).flatMap((object) => [object, ...visible(object.list ?? [])]);
  window.kit = {
    probe,
    game,
    frames(count = 1, ms = 16) {
      while (count--) game.loop.step(game.loop.lastTime + ms);
    },
    texts: () =>
      visible(game.scene.getScenes().flatMap((scene) => scene.children.list)).flatMap((object) => object.text ?? []),
    /** In CSS pixels. */
    topOfText(words) {
      const text = visible(game.scene.getScene('play').children.list).find((object) => object.text === words);
      return (text.getBounds().top * text.scene.cameras.main.zoom) / devicePixelRatio;
    },
    /** In CSS pixels. */
    boxOf(name) {
      const { object } = probe.controls().find((control) => control.name === name);
      const scale = object.scene.cameras.main.zoom / devicePixelRatio;
      const { centerX, centerY, width, height } = object.getBounds();
      return { x: centerX * scale, y: centerY * scale, width: width * scale, height: height * scale };
    },
  };
}

/** Plays the kit game in `frame`, which must lie at the page's top left, with real mouse and key events. */
export async function playerOf(page, frame = page) {
  await frame.waitForFunction((name) => name in window, PROBE_GLOBAL);
  await frame.evaluate(takeOver, PROBE_GLOBAL);
  const frames = (count = 1, ms = 16) => frame.evaluate(([n, each]) => window.kit.frames(n, each), [count, ms]);
  const boxOf = (name) => frame.evaluate((wanted) => window.kit.boxOf(wanted), name);
  const stroke = async (from, to) => {
    await page.mouse.move(from.x, from.y);
    await page.mouse.down();
    if (to) await page.mouse.move(to.x, to.y, { steps: 2 });
    await page.mouse.up();
    await frames();
  };
  await frames();
  return {
    frames,
    boxOf,
    stroke,
    tap: async (name) => stroke(await boxOf(name)),
    drag: async (from, to) => stroke(await boxOf(from), await boxOf(to)),
    /** A finger's tap on one control, or its drag to a second. */
    async touch(...names) {
      const cdp = await page.context().newCDPSession(page);
      for (const [at, name] of names.entries()) {
        const { x, y } = await boxOf(name);
        await cdp.send('Input.dispatchTouchEvent', { type: at ? 'touchMove' : 'touchStart', touchPoints: [{ x, y }] });
      }
      await cdp.send('Input.dispatchTouchEvent', { type: 'touchEnd', touchPoints: [] });
      await frames();
    },
    async key(code) {
      await page.keyboard.press(code);
      await frames();
    },
    state: () => frame.evaluate(() => window.kit.probe.state()),
    texts: () => frame.evaluate(() => window.kit.texts()),
    actions: () => frame.evaluate(() => window.kit.probe.actions()),
    controls: () => frame.evaluate(() => window.kit.probe.controls().map(({ name }) => name)),
    async given(change) {
      await frame.evaluate((part) => window.kit.probe.load({ ...window.kit.probe.state(), ...part }), change);
      await frames();
    },
  };
}

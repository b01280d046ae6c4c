// `ninegate doctor` has this game judged, to learn whether the browser has WebGL and the fonts that games need.
import Phaser from 'phaser';

const SAMPLES = { Latin: 'g', Chinese: '鹅', emoji: '🦢' };
const IN_NO_FONT = '\u{10fffd}';

function create() {
  const picture = (text, x) => this.add.text(x, 100, text, { font: '64px sans-serif' }).canvas.toDataURL();
  const tofu = picture(IN_NO_FONT, -100);
  const missing = Object.entries(SAMPLES).filter(([, text], column) => picture(text, 100 * column) === tofu);
  if (missing.length > 0) console.error(`No font draws ${missing.map(([kind]) => kind).join(' or ')}`);
}

new Phaser.Game({ type: Phaser.WEBGL, width: 320, height: 240, backgroundColor: '#357', scene: { create } });

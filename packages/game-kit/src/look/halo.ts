import Phaser from 'phaser';
import { app } from '../app/app.js';
import { glow, paintedTexture, type Brush } from './canvas.js';
import { fade, isLight, lighten } from './color.js';

const RADIUS = 256;

function paintHalo(brush: Brush): void {
  const { theme } = app;
  const light = lighten(theme.finish === 'neon' ? theme.secondary : theme.gold, isLight(theme.skyBottom) ? 0.88 : 0.45);
  glow(brush, RADIUS, RADIUS, RADIUS * 0.85, fade(light, 0.9), fade(light, 0.35), fade(light, 0));
  if (theme.finish === 'paper') return;
  for (let ray = 0; ray < 12; ray++) {
    brush.moveTo(RADIUS, RADIUS);
    brush.arc(RADIUS, RADIUS, RADIUS, (ray * Math.PI) / 6, ((ray + 0.5) * Math.PI) / 6);
  }
  brush.clip();
  glow(brush, RADIUS, RADIUS, RADIUS, fade(light, 0.8), fade(light, 0.45), fade(light, 0));
}

export function haloImage(scene: Phaser.Scene, size: number): Phaser.GameObjects.Image {
  const texture = paintedTexture('halo', RADIUS * 2, RADIUS * 2, paintHalo, 1);
  return new Phaser.GameObjects.Image(scene, 0, 0, texture).setDisplaySize(size, size);
}

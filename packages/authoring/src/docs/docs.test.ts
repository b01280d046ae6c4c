import { describe, expect, it } from 'vitest';
import { toBytes } from '../project/files.js';
import { kitFiles } from '../project/kit.js';
import { searchDocs } from './search.js';
import { listSkills, readSkill } from './skills.js';

const files = kitFiles();

describe('skills', () => {
  it("lists the project's and Phaser's own, each described, and copies none of Phaser's", () => {
    const skills = listSkills(files);
    expect(skills.filter(({ source }) => source === 'phaser')).toHaveLength(33);
    expect(skills.filter(({ description }) => description.length < 20)).toEqual([]);
    expect(new Set(skills.map(({ name }) => name)).size).toBe(skills.length);
    expect(readSkill(files, 'tweens')).toContain('this.tweens.add');
  });

  it("reads the project's own copy, however it was saved", () => {
    const old = new Map([['skills/kit/SKILL.md', toBytes('\ufeff---\r\ndescription: An old kit\r\n---\r\n# Old\r\n')]]);
    expect([listSkills(old)[0].description, readSkill(old, 'kit')]).toEqual(['An old kit', '# Old']);
    expect(() => readSkill(old, '../kit')).toThrow('There is no skill "../kit". There are: kit, actions-and-utilities');
  });
});

describe('searchDocs', () => {
  it.each([
    ['camera startFollow', '## Phaser.Cameras.Scene2D.Camera.startFollow\nstartFollow(target'],
    ['set collide world bounds', 'setCollideWorldBounds('],
    ['Sprite.setTint', '## Phaser.GameObjects.Sprite.setTint'],
    ['tween chain', '## skill tweens'],
    ['prestige', '## skill idle'],
    ['takeFromGrid', '`takeFromGrid(grid, items)`'],
    ['qzxv', 'Nothing matches'],
  ])('answers "%s"', (query, answer) => {
    const text = searchDocs(files, query);
    expect(text).toContain(answer);
    expect(text.length).toBeLessThan(10_000);
  });
});

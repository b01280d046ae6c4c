import { boot } from './boot.js';
import { explore } from './explorer/explore.js';
import { film, twin } from './explorer/twin.js';
import { takePicture } from './picture.js';
import { specTasks } from './spec/index.js';

/** What the Node side can ask of a page. Arguments and results are JSON. */
export const tasks = {
  ...specTasks,
  boot,
  explore,
  twin,
  film,
  screenshot: async (label: string) => (await takePicture()).keep(label),
  storage: () =>
    Object.fromEntries(
      Object.keys(localStorage)
        .sort()
        .map((key) => [key, localStorage.getItem(key) ?? '']),
    ),
};

export type Tasks = typeof tasks;

export * from './blob-store.js';
export * from './blob-sweep.js';
export * from './folder-store.js';
export type * from './object-store.js';
export * from './open-store.js';
export * from './snapshots.js';
export * from './staged-blobs.js';
export * from './version-content.js';
export * from './workspace.js';

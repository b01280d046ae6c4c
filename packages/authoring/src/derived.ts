// An entrance for those who keep a project's derived files fresh and make no art, so they load no picture library.
export { isDerivedPath, refreshDerivedFiles } from './project/derived.js';
export { AuthoringError } from './project/error.js';
export { applyChanges, type FileChanges } from './project/files.js';

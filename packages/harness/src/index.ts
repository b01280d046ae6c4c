export { findChromium } from './browser/find-chromium.js';
export { CannotJudgeError, readProjectFolder } from './build/index.js';
export { Harness, type Judgement, type VerifyRequest } from './harness.js';

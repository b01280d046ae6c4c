export { findChromium } from './browser/find-chromium.js';
export { CannotJudgeError, readProjectFolder } from './build/index.js';
export { Harness, type Judgement, type VerifyRequest } from './harness.js';
export { htmlReport } from './reports/html.js';
export { terminalReport } from './reports/terminal.js';
export { Markup, markup } from './reports/markup.js';
export { STYLES as REPORT_STYLES } from './reports/styles.js';

export { LedgerClient, LedgerSettings } from './ledger-client.js';
export { LedgerDeniedError, LedgerUnavailableError, ledgerSeal } from './ledger-line.js';
export { amountOf, ceilingOf, isKnownUsage, quotaOf } from './pricing.js';
export { Seal } from './seal.js';

export type { Frame, StreamOptions } from './event-stream.js';
export * from './finance-client.js';
export * from './gateway-client.js';
export { GatewayError, GatewayUnreachableError, type CallOptions, type Connection } from './transport.js';

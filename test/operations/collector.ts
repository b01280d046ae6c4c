import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { buffer } from 'node:stream/consumers';
import protobuf from 'protobufjs';

/** The fields of OTLP's trace request that the tests read, by their numbers in its specification. */
const Request = protobuf
  .parse(
    `syntax = "proto3";
     message Request { repeated ResourceSpans resources = 1; }
     message ResourceSpans { Resource resource = 1; repeated ScopeSpans scopes = 2; }
     message Resource { repeated Attribute attributes = 1; }
     message ScopeSpans { repeated Span spans = 2; }
     message Span { bytes trace = 1; bytes id = 2; bytes parent = 4; string name = 5; repeated Attribute attributes = 9; }
     message Attribute { string key = 1; Value value = 2; }
     message Value { oneof kind { string text = 1; bool flag = 2; int64 whole = 3; double real = 4; } }`,
  )
  .root.lookupType('Request');

const hex = (bytes = []) => Buffer.from(bytes).toString('hex');
const recordOf = (attributes = []) =>
  Object.fromEntries(attributes.map(({ key, value }) => [key, Object.values(value)[0]]));

/** Takes traces as OTLP protobuf, and in no other form. */
export async function startCollector() {
  const spans = [];
  const bodies = [];
  async function receive(request) {
    if (request.url !== '/v1/traces' || request.headers['content-type'] !== 'application/x-protobuf') return 415;
    bodies.push(await buffer(request));
    for (const { resource, scopes } of Request.toObject(Request.decode(bodies.at(-1)), { longs: Number }).resources) {
      const service = recordOf(resource.attributes)['service.name'];
      for (const { trace, id, parent, name, attributes } of scopes.flatMap((scope) => scope.spans)) {
        spans.push({ service, name, trace: hex(trace), id: hex(id), parent: hex(parent), ...recordOf(attributes) });
      }
    }
    return 200;
  }
  const server = createServer((request, response) => {
    void receive(request).then((status) => response.writeHead(status).end());
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/v1/traces`,
    spans,
    /** All that was sent, to search for what should not have been. */
    text: () => Buffer.concat(bodies).toString(),
    close: () => server.close().closeAllConnections(),
  };
}

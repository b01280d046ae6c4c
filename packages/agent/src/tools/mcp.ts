import type { CallToolResult, Client, Tool as McpTool } from '@modelcontextprotocol/client';
import { z } from 'zod';
import { type ContentBlock, ImageBlock } from '../journal/blocks.js';
import { type Tool, toolError } from './tool.js';

const common = { name: z.string().regex(/^[\w-]{1,24}$/), timeoutMs: z.int().positive().default(60_000) };
const Strings = z.record(z.string(), z.string());

export const McpServer = z.union([
  z.object({
    ...common,
    command: z.string(),
    args: z.array(z.string()).optional(),
    env: Strings.optional(),
    cwd: z.string().optional(),
  }),
  z.object({ ...common, url: z.url({ protocol: /^https?$/ }), headers: Strings.optional() }),
]);
export type McpServer = z.input<typeof McpServer>;

export interface McpConnection {
  /** Named `mcp__<server>__<tool>`, in an order that does not depend on the servers. */
  tools: Tool[];
  /** Servers that could not be reached. They are left out, since no run should fail for want of one. */
  failures: { server: string; error: unknown }[];
  close(): Promise<void>;
}

const MAX_TOOL_NAME_CHARS = 64;
/** A provider refuses every request that holds a larger one. */
const MAX_IMAGE_CHARS = 5_000_000;

export async function connectMcp(servers: readonly McpServer[]): Promise<McpConnection> {
  const clients: Client[] = [];
  const failures: McpConnection['failures'] = [];
  const lists = await Promise.all(
    z
      .array(McpServer)
      .parse(servers)
      .map((server) =>
        toolsOf(server, clients).catch((error: unknown) => {
          failures.push({ server: server.name, error });
          return [];
        }),
      ),
  );
  const byName = new Map(lists.flat().map((tool) => [tool.name, tool]));
  return {
    tools: [...byName.values()].sort((a, b) => (a.name < b.name ? -1 : 1)),
    failures,
    async close() {
      await Promise.allSettled(clients.map((client) => client.close()));
    },
  };
}

async function toolsOf(server: z.output<typeof McpServer>, clients: Client[]): Promise<Tool[]> {
  // Loaded on demand, because most installations configure no server.
  const { Client, StreamableHTTPClientTransport } = await import('@modelcontextprotocol/client');
  const { StdioClientTransport } = await import('@modelcontextprotocol/client/stdio');
  const client = new Client({ name: 'ninegate', version: '1' });
  clients.push(client);
  const transport =
    'url' in server
      ? new StreamableHTTPClientTransport(new URL(server.url), { requestInit: { headers: server.headers } })
      : new StdioClientTransport(server);
  const timeout = server.timeoutMs;
  await client.connect(transport, { timeout });
  const { tools } = await client.listTools(undefined, { timeout });
  return tools.map((tool) => adapt(client, server.name, tool, timeout));
}

function adapt(client: Client, server: string, tool: McpTool, timeout: number): Tool {
  const readOnly = tool.annotations?.readOnlyHint === true;
  const input = z.record(z.string(), z.unknown());
  return {
    name: `mcp__${server}__${tool.name.replaceAll(/[^\w-]/g, '_')}`.slice(0, MAX_TOOL_NAME_CHARS),
    description: tool.description ?? tool.name,
    input,
    inputSchema: tool.inputSchema,
    readOnly,
    concurrent: readOnly,
    external: true,
    async run(args, { signal }) {
      try {
        const result = await client.callTool({ name: tool.name, arguments: input.parse(args) }, { signal, timeout });
        return result.isError ? toolError(contentOf(result)) : contentOf(result);
      } catch (error) {
        signal.throwIfAborted();
        // The server is not our infrastructure, and it also reports bad arguments this way.
        return toolError(`${server} failed: ${error instanceof Error ? error.message : String(error)}`);
      }
    },
  };
}

function contentOf({ content, structuredContent }: CallToolResult): ContentBlock[] {
  const text = (value: string): ContentBlock => ({ type: 'text', text: value });
  if (content.length === 0 && structuredContent !== undefined) return [text(JSON.stringify(structuredContent))];
  return content.map((part) => {
    if (part.type === 'text') return text(part.text);
    if (part.type === 'resource_link') return text(part.uri);
    if (part.type === 'resource' && 'text' in part.resource) return text(part.resource.text);
    const isSendable = part.type === 'image' && part.data.length <= MAX_IMAGE_CHARS;
    const image = isSendable && ImageBlock.safeParse({ ...part, mediaType: part.mimeType }).data;
    return image || text(`[${part.type} content left out]`);
  });
}

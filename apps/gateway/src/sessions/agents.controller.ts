import { Controller, ForbiddenException } from '@nestjs/common';
import { currentPolicy, RunStore } from '@ninegate/runs';
import { Serves, type Call } from '../http/serves.js';
import { Models } from '../runs/models.js';
import { agentRecord, agentsOfUser, createAgent, updateAgent, visibleAgent } from './agents.repository.js';
import { Sessions } from './sessions.js';

/** The server's one model connection, as the Agent Service would list a credential. */
const CREDENTIAL = { id: '0'.repeat(32), type: 'anthropic_credential', name: 'Configured on the server' };

@Controller()
export class AgentsController {
  constructor(
    private readonly store: RunStore,
    private readonly sessions: Sessions,
    private readonly models: Models,
  ) {}

  @Serves('createAgent')
  create({ caller, body, commit }: Call<'createAgent'>) {
    return commit(async ({ tx }) => ({ agent_id: await createAgent(tx, caller, body) }));
  }

  @Serves('listAgents')
  async list({ caller }: Call<'listAgents'>) {
    const agents = (await agentsOfUser(this.store.sql, caller)).map(agentRecord);
    return { agents, total: agents.length };
  }

  @Serves('updateAgent')
  update({ caller, agent_id, body, commit }: Call<'updateAgent'>) {
    return commit(async ({ tx }) =>
      agentRecord(await updateAgent(tx, await visibleAgent(tx, caller, agent_id, 'FOR UPDATE'), body)),
    );
  }

  @Serves('deleteAgent')
  remove(call: Call<'deleteAgent'>) {
    return call.commit((work) => this.sessions.removeAgent(work, call));
  }

  @Serves('listCredentials')
  listCredentials({ caller }: Call<'listCredentials'>) {
    const credentials = this.models.configured ? [{ id: CREDENTIAL.id, user_id: caller.userId, data: CREDENTIAL }] : [];
    return { credentials, total: credentials.length };
  }

  @Serves('createCredential')
  createCredential(): never {
    throw new ForbiddenException('The server takes no model keys. Use the credential that GET /credential/ lists.');
  }

  @Serves('listModels')
  async listModels() {
    const { policy } = await currentPolicy(this.store.sql);
    const models = this.models.configured
      ? this.models.names(policy).map((name) => this.models.card(policy, name))
      : [];
    return { models, total: models.length };
  }
}

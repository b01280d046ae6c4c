import { anthropicProtocol } from './anthropic.js';
import { HttpModel } from './http-model.js';
import type { Model, ModelRoute } from './model.js';
import { openaiProtocol } from './openai.js';

export function createModel(route: ModelRoute): Model {
  return new HttpModel(route, { anthropic: anthropicProtocol, openai: openaiProtocol }[route.protocol]);
}

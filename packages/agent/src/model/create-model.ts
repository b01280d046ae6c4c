import type { Model, ModelRoute } from './model.js';

export declare function createModel(route: ModelRoute): Model;

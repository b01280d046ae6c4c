import { createParamDecorator, HttpCode, RequestMapping, RequestMethod } from '@nestjs/common';
import { RouteConfig } from '@nestjs/platform-fastify';
import { ROUTES, successStatus } from '@ninegate/contracts';
import type { Bytes, ParsedInput, Route, RouteName, RouteOutput, Routes } from '@ninegate/contracts';
import type { UnitOfWork } from '@ninegate/runs';
import type { FastifyReply, FastifyRequest } from 'fastify';
import type { Caller } from '../tenants/caller.js';

/** The one transaction of a mutating call. What `change` returns is the response, and is what a repeat is given. */
export type Commit = <Response>(change: (work: UnitOfWork) => Promise<Response>) => Promise<Response>;

export interface CallContext {
  caller: Caller;
  commit: Commit;
  reply: FastifyReply;
}

export type Call<Name extends RouteName> = ParsedInput<Routes[Name]> & CallContext;

type Output<Name extends RouteName> = Routes[Name] extends { response: Bytes } ? unknown : RouteOutput<Routes[Name]>;

declare module 'fastify' {
  interface FastifyContextConfig {
    route?: Route;
  }
  interface FastifyRequest {
    caller: Caller;
    call: CallContext;
  }
}

const TheCall = createParamDecorator((_, context) => context.switchToHttp().getRequest<FastifyRequest>().call);

/** Makes a method the handler of one of the contracts' routes, and holds it to that route's types. */
export function Serves<Name extends RouteName>(name: Name) {
  const route: Route = ROUTES[name];
  return <Handler extends (call: Call<Name>) => Output<Name> | Promise<Output<Name>>>(
    target: object,
    key: string,
    descriptor: TypedPropertyDescriptor<Handler>,
  ): void => {
    TheCall()(target, key, 0);
    const path = route.path.replaceAll(/\{(\w+)\}/g, ':$1');
    RequestMapping({ path, method: RequestMethod[route.method] })(target, key, descriptor);
    HttpCode(successStatus(route))(target, key, descriptor);
    RouteConfig({ route })(target, key, descriptor);
  };
}

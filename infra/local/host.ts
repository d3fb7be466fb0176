import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import { setTimeout as sleep } from 'node:timers/promises';
import { LOCAL_TEMPLATE } from '../build/paths';
import { frontDoor, isFromThisMachine, type Interceptor } from './front-door';
import { sendJson } from './http';
import type { Host, HostOptions, Service } from './service';
import { NAMINGS, SERVICES } from './services';
import { Template } from './template';

export interface RunningHost extends Host {
  interceptors: Set<Interceptor>;
  /** Resolves once no function runs and no message waits. */
  settle(): Promise<void>;
  stop(): Promise<void>;
}

/** Runs the synthesized stack in this process, on one port of 127.0.0.1. */
export async function startHost(options: HostOptions): Promise<RunningHost> {
  let answer = async (_request: IncomingMessage, response: ServerResponse): Promise<unknown> =>
    sendJson(response, 503, { message: 'Starting' });
  // Idle connections stay open, or a client may reuse one just as it is closed.
  const server = createServer({ keepAliveTimeout: 0 }, (request, response) => {
    answer(request, response).catch((error: unknown) => {
      if (request.socket.destroyed) return;
      options.print(`The local host failed: ${error instanceof Error ? error.stack : error}`);
      if (!response.headersSent) sendJson(response, 500, { message: 'Internal Server Error' });
    });
  });
  await once(server.listen(options.port, '127.0.0.1'), 'listening');
  const address = server.address();
  const port = typeof address === 'object' && address ? address.port : options.port;
  const origin = `http://127.0.0.1:${port}`;

  const services: Service[] = [];
  const stop = async () => {
    server.close();
    for (const service of services.splice(0).reverse()) await service.stop?.();
    server.closeAllConnections();
  };
  const settle = async () => {
    for (let quiet = 0; quiet < 2; await sleep(10)) {
      quiet = services.some((service) => service.isBusy?.()) ? 0 : quiet + 1;
    }
  };

  try {
    const template = new Template(LOCAL_TEMPLATE, NAMINGS, origin);
    const interceptors = new Set<Interceptor>();
    const host = { ...options, port, origin, template, interceptors, settle, stop };
    for (const definition of SERVICES) services.push(await definition.create(host));
    answer = frontDoor(host, services, interceptors);
    server.on('upgrade', (request, socket, head) => {
      const service = services.find((each) => each.upgrade);
      if (service && isFromThisMachine(request, origin)) service.upgrade?.(request, socket, head);
      else socket.destroy();
    });
    for (const service of services) await service.start?.();
    return host;
  } catch (error) {
    await stop();
    throw error;
  }
}

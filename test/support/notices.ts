import { once } from 'node:events';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';
import { afterAll } from 'vitest';
import { MINUTE } from '#shared/time/durations';
import { mailTo } from './mail';

/** A webhook receiver on this machine. Set `status` to change its answer. */
export async function useReceiver() {
  const { receiver, close } = await startReceiver();
  afterAll(close);
  return receiver;
}

/** A path that ends in `/down` always gets 503. */
export async function startReceiver() {
  const receiver = { status: 200, connections: 0, requests: [], origin: '', port: 0 };
  const server = createServer(async (request, response) => {
    receiver.requests.push({
      url: request.url,
      headers: request.headers,
      body: await text(request),
    });
    const status = request.url.endsWith('/down') ? 503 : receiver.status;
    response.writeHead(status, { location: '/elsewhere' }).end();
  });
  server.on('connection', () => receiver.connections++);
  await once(server.listen(0, '127.0.0.1'), 'listening');
  receiver.port = Reflect.get(Object(server.address()), 'port');
  receiver.origin = `http://127.0.0.1:${receiver.port}`;
  return { receiver, close: () => void server.close() };
}

/** Lets minutes pass, with telemetry read and notices checked after each step. */
export async function runChecks(portal, ...steps) {
  for (const minutes of steps) {
    await portal.passTime(minutes * MINUTE);
    await portal.fire('notices');
  }
}

/** Each call gives the notices mailed to the address since the call before. */
export function inboxOf(portal, address) {
  const read = new Set();
  return () => {
    const fresh = mailTo(portal, address).filter((mail) => !read.has(mail));
    for (const mail of fresh) read.add(mail);
    return fresh.map((mail) => ({
      ...mail,
      subject: mail.subject.replace('Starlink Portal: ', ''),
    }));
  };
}

import { functions } from './functions';
import { sendJson } from './http';
import { defineService, type Service } from './service';

/** In place of Lambda's `Invoke`, for `starlink-portal doctor --local`. */
export const doctor = defineService({}, (host): Service => ({
  http: {
    // Not a GET, which any web page could make a browser send.
    '/_doctor': async (request, response) =>
      request.method === 'POST'
        ? sendJson(response, 200, await functions.of(host).invoke('doctor', {}))
        : sendJson(response, 405, { message: 'Use POST' }),
  },
}));

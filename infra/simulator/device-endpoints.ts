import * as z from 'zod';
import { MINUTE } from '#shared/time/durations';
import { silenceDevice } from './conditions';
import { ok, ownRecord, refusal, type Endpoints } from './endpoint';
import { lines, terminals } from './records';
import { ipPolicyChanges } from './telemetry/readings';

const RESTART_TIME = 2 * MINUTE;

export const deviceEndpoints: Endpoints = {
  'POST /user-terminals/{}/reboot'(request) {
    const { userTerminalId } = ownRecord(request, terminals);
    silenceDevice(request.store, userTerminalId, request.now(), request.now() + RESTART_TIME);
    return ok();
  },

  'POST /routers/{}/reboot'(request) {
    const {
      store,
      params: [routerId = ''],
    } = request;
    const terminal = terminals(store)
      .all()
      .find(({ routers }) => routers.some((router) => router.routerId === routerId));
    if (!terminal) return refusal('not_found');
    ownRecord(request, terminals, terminal.userTerminalId);
    silenceDevice(store, routerId, request.now(), request.now() + RESTART_TIME);
    return ok();
  },

  'PUT /service-lines/{}/public-ip'(request) {
    const { publicIp } = z.object({ publicIp: z.boolean() }).parse(request.body);
    const line = ownRecord(request, lines);
    if (line.publicIp !== publicIp) {
      lines(request.store).put(line.serviceLineNumber, { ...line, publicIp });
      ipPolicyChanges(request.store).put(line.serviceLineNumber, { at: request.now() });
    }
    return ok();
  },
};

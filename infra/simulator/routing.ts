import * as z from 'zod';
import { billingEndpoints } from './billing-endpoints';
import { deviceEndpoints } from './device-endpoints';
import { Rejection, type Endpoints, type SimReply, type SimRequest } from './endpoint';
import { fleetEndpoints } from './fleet-endpoints';
import { planEndpoints } from './plan-endpoints';
import { applyDueChanges } from './plans';
import { poolEndpoints } from './pool-endpoints';
import { provisioningEndpoints } from './provisioning-endpoints';
import { routerEndpoints } from './router-endpoints';
import { latestEndpoints } from './telemetry/latest';
import { streamEndpoints } from './telemetry/stream';
import { usageEndpoints } from './usage-endpoints';

const endpoints: Endpoints = {
  ...fleetEndpoints,
  ...streamEndpoints,
  ...latestEndpoints,
  ...provisioningEndpoints,
  ...planEndpoints,
  ...usageEndpoints,
  ...poolEndpoints,
  ...billingEndpoints,
  ...routerEndpoints,
  ...deviceEndpoints,
};

const routes = Object.entries(endpoints)
  .sort(([a], [b]) => a.split('{}').length - b.split('{}').length)
  .map(([key, handle]) => ({
    pattern: new RegExp(`^${key.replaceAll('{}', '([^/]+)')}$`),
    handle,
  }));

export async function answer(call: string, request: Omit<SimRequest, 'params'>): Promise<SimReply> {
  applyDueChanges(request.store, request.now());
  for (const { pattern, handle } of routes) {
    const params = pattern.exec(call)?.slice(1).map(decodeURIComponent);
    if (!params) continue;
    try {
      return await handle({ ...request, params });
    } catch (error) {
      if (error instanceof Rejection) return error.reply;
      if (error instanceof z.ZodError) return { status: 400 };
      throw error;
    }
  }
  return { status: 404 };
}

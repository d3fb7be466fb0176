import * as z from 'zod';
import { ok, ownRecord, ownRecords, page, refusal, Rejection } from './endpoint';
import type { Endpoints, SimRequest } from './endpoint';
import { Random, seedOf } from './random';
import { terminals } from './records';
import { defineCollection, type Store } from './store';

interface SimRouterConfig {
  accountNumber: string;
  configId: string;
  nickname: string;
  routerConfigJson: string;
}

export const routerConfigs = defineCollection<SimRouterConfig>('routerConfigs');
/** By account number. */
export const defaultConfigs = defineCollection<{ configId: string }>('defaultRouterConfigs');

export function addRouterConfig(
  store: Store,
  config: Omit<SimRouterConfig, 'configId'>,
): SimRouterConfig {
  const random = new Random(seedOf(config.accountNumber), routerConfigs(store).all().length);
  let configId: string;
  // After a deletion, the count is one that an earlier config was seeded with.
  do configId = random.id('DVC_CFG-99999-99999-99');
  while (routerConfigs(store).get(configId));
  return routerConfigs(store).put(configId, { ...config, configId });
}

const configRequestSchema = z.strictObject({
  nickname: z.string().nullish(),
  routerConfigJson: z.string().min(1),
});

const serviceSetSchema = z.object({ band: z.enum(['RF_2GHZ', 'RF_5GHZ', 'RF_5GHZ_HIGH']) });
const documentSchema = z.object({
  networks: z
    .array(z.object({ basicServiceSets: z.array(serviceSetSchema).default([]) }))
    .default([]),
});

function parseDocument(json: string) {
  try {
    return documentSchema.parse(JSON.parse(json));
  } catch {
    throw new Rejection(refusal('The router config is not valid'));
  }
}

function readConfig({ body }: SimRequest) {
  const { nickname, routerConfigJson } = configRequestSchema.parse(body);
  if (nickname && nickname.length >= 100) {
    throw new Rejection(refusal('The nickname must be less than 100 characters'));
  }
  for (const { basicServiceSets } of parseDocument(routerConfigJson).networks) {
    if (new Set(basicServiceSets.map((each) => each.band)).size < basicServiceSets.length) {
      throw new Rejection(refusal('A network may have only one SSID on each band'));
    }
  }
  return { nickname: nickname ?? '', routerConfigJson };
}

function presentConfig({ accountNumber: _account, ...config }: SimRouterConfig) {
  return config;
}

/** Ids are matched exactly. An unknown router is a 403, as an integrator saw on assigning. */
function ownRouters(request: SimRequest, routerIds: string[]) {
  const routers = new Map(
    ownRecords(request, terminals).flatMap(({ userTerminalId, routers }) =>
      routers.map((router) => [router.routerId, { ...router, userTerminalId }] as const),
    ),
  );
  return routerIds.map((routerId) => {
    const router = routers.get(routerId);
    if (!router) throw new Rejection({ status: 403 });
    return router;
  });
}

export const routerEndpoints: Endpoints = {
  'GET /routers/{}'(request) {
    const [router] = ownRouters(request, request.params);
    return ok({ ...router, hardwareVersion: null, lastBonded: null });
  },

  'GET /routers/configs': (request) =>
    page(request, ownRecords(request, routerConfigs), presentConfig),

  'GET /routers/configs/{}': (request) => ok(presentConfig(ownRecord(request, routerConfigs))),

  'POST /routers/configs'(request) {
    const { store, accountNumber } = request;
    return ok(
      presentConfig(addRouterConfig(store, { accountNumber, ...readConfig(request) })),
      201,
    );
  },

  'PUT /routers/configs/{}'(request) {
    const config = { ...ownRecord(request, routerConfigs), ...readConfig(request) };
    return ok(presentConfig(routerConfigs(request.store).put(config.configId, config)));
  },

  'PUT /routers/configs/assign'(request) {
    const { routerIds, ...body } = z
      .strictObject({ configId: z.string().nullish(), routerIds: z.array(z.string()) })
      .parse(request.body);
    const configId = body.configId
      ? ownRecord(request, routerConfigs, body.configId).configId
      : null;
    for (const { userTerminalId } of ownRouters(request, routerIds)) {
      const terminal = ownRecord(request, terminals, userTerminalId);
      const routers = terminal.routers.map((router) =>
        routerIds.includes(router.routerId) ? { ...router, configId } : router,
      );
      terminals(request.store).put(userTerminalId, { ...terminal, routers });
    }
    return ok();
  },

  'GET /routers/configs/default': ({ store, accountNumber }) =>
    ok({ configId: defaultConfigs(store).get(accountNumber)?.configId ?? null }),

  'PUT /routers/configs/default'(request) {
    const { store, accountNumber } = request;
    const { configId } = z.strictObject({ configId: z.string() }).parse(request.body);
    if (configId === '') defaultConfigs(store).delete(accountNumber);
    else {
      ownRecord(request, routerConfigs, configId);
      defaultConfigs(store).put(accountNumber, { configId });
    }
    return ok();
  },
};

import { checkRollout, startRollout } from '#shared/rollouts/contracts';
import { listKits, updateKit } from '#shared/stock/contracts';
import { DAY, toIso } from '#shared/time/durations';
import { addSpareKit } from '../simulator/demo/spare-kits';
import type { DemoStep } from './demo';
import { ensureClient } from './fleet-steps';

const SHELVES = [
  { search: 'KIT00000003', state: 'in_stock', place: 'Example depot', note: '' },
  { search: 'KIT00000004', state: 'reserved', place: 'Van 2', note: 'For an example trade fair' },
  { search: 'KIT00000005', state: 'faulty', place: 'Repair shelf', note: 'Does not power on' },
] as const;

const shelveKits: DemoStep = {
  name: 'kit-stock',
  async run({ call }) {
    for (const { search, ...fields } of SHELVES) {
      const [kit] = (await call(listKits, { search })).items;
      if (kit) await call(updateKit, { ...kit, ...fields, ownerId: undefined });
    }
  },
};

/** Scheduled, which leaves the fleet at its stated size. */
const scheduleRollout: DemoStep = {
  name: 'rollout',
  async run(demo) {
    const { call, host, simulator } = demo;
    const clientId = await ensureClient(demo, 'Demo Schools Trust');
    const sites = [1, 2, 3].map((number) => ({
      rowNumber: number + 1,
      name: `Example School ${number}`,
      address: `${number} Sample Road, Harare, Zimbabwe`,
      latitude: -17.8 + number / 50,
      longitude: 31.1,
      kitId: addSpareKit(simulator.store, `KIT0000010${number}`).kitSerialNumber,
      product: 'demo-business-fixed-1tb-usd',
    }));
    const { monthlyCost } = await call(checkRollout, { sites, clientId });
    if (monthlyCost.length === 0) return;
    const goLiveDate = toIso(host.clock.now() + 14 * DAY).slice(0, 10);
    const rollout = { name: 'Example Schools', clientId, sites, goLiveDate, monthlyCost };
    await call(startRollout, { requestId: 'demo-rollout', ...rollout });
  },
};

export const stockSteps = [shelveKits, scheduleRollout];

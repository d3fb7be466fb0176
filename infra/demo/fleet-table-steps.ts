import { startBatch } from '#shared/batches/contracts';
import { saveFleetView, updateLineDetails } from '#shared/fleet-table/contracts';
import { customerOf } from '../simulator/demo/fleet';
import { lines } from '../simulator/records';
import type { DemoStep } from './demo';

const COST_CENTRES = ['Operations', 'Field Services', 'Head Office'];

/** Site details on some lines, a tag given in bulk, and a saved view of the tagged lines. */
export const describeSites: DemoStep = {
  name: 'site-details',
  async run({ call, simulator }) {
    const fleet = lines(simulator.store)
      .all()
      .map((line) => line.serviceLineNumber);
    const numbers = fleet.slice(0, 24);
    for (const [position, serviceLineNumber] of numbers.slice(0, 12).entries()) {
      await call(updateLineDetails, {
        serviceLineNumber,
        addTags: [position % 3 === 0 ? 'Backup link' : 'Primary link'],
        costCentre: COST_CENTRES[position % COST_CENTRES.length],
        siteContact: `Site office, site${position + 1}@example.com`,
        externalId: `EXAMPLE-${1001 + position}`,
      });
    }
    // The first client's service report is split by these.
    const ofFirstClient = fleet.filter((_, position) => customerOf(position) === customerOf(0));
    for (const [position, serviceLineNumber] of ofFirstClient.entries()) {
      const costCentre = position % 3 === 0 ? 'Operations' : 'Guest Services';
      await call(updateLineDetails, { serviceLineNumber, costCentre });
    }
    await call(startBatch, {
      requestId: 'demo-solar-tags',
      command: { type: 'change_tags', add: ['Solar'] },
      serviceLineNumbers: numbers.filter((_, position) => position % 4 === 0),
    });
    await call(saveFleetView, {
      name: 'Solar sites',
      query: 'tags=Solar&columns=status,clientName,usedGb,tags,costCentre,siteContact',
    });
  },
};

import { describe, expect, it } from 'vitest';
import { fetchUsage } from '../starlink/usage-resources';
import { extrasOf } from './extras';
import { reportedUsage } from './reported-usage';

const serviceLineNumber = 'SL-1-2-3';
const march = { startDate: '2027-03-01T00:00:00', endDate: '2027-04-01T00:00:00.000000+00:00' };

async function read(record) {
  const starlink = { all: async () => [{ serviceLineNumber, ...record }] };
  const { readable } = await fetchUsage(starlink, [serviceLineNumber], 1);
  return reportedUsage(readable.get(serviceLineNumber));
}

describe("Starlink's usage record", () => {
  it('may lack its plan, its lists and its totals', async () => {
    expect(await read({ billingCycles: null, servicePlan: null })).toEqual({
      cycles: [],
      plan: null,
    });
    const dailyDataUsage = [
      { date: '2027-03-02T00:00:00Z', priorityGB: 0.2, standardGB: null },
      { date: '2027-03-01T00:00:00Z', priorityGB: 0.1 },
    ];
    const { cycles } = await read({
      billingCycles: [{ ...march, dailyDataUsage, overageLines: null }],
    });
    expect(cycles).toMatchObject([
      { start: Date.UTC(2027, 2), totals: [0.3, 0, 0, 0], allowanceGb: null },
    ]);
    expect(cycles[0].days.map(([, amounts]) => amounts[0])).toEqual([0.1, 0.2]);
  });

  it('keeps prices as exact decimals, and marks a block that other lines share', async () => {
    const block = { blocksCount: 3, totalAmountGB: 150, perBlockPrice: 0.1, totalPrice: 0.1 * 3 };
    const dataBlocks = [
      { ...block, serviceLineUsage: [{ serviceLineNumber }, { serviceLineNumber: 'SL-4-5-6' }] },
      { ...block, blocksCount: 0 },
    ];
    const { cycles, plan } = await read({
      billingCycles: [
        {
          ...march,
          dataPoolUsage: [{ dataBlocks }],
          overageLines: [{ pricePerGB: 0.125, overagePrice: 0.1 + 0.2 }],
        },
      ],
      servicePlan: { productId: 'plan' },
    });
    expect(plan).toMatchObject({ family: 'blocks', sharesPool: true });
    expect(cycles[0]).toMatchObject({
      allowanceGb: 150,
      blocks: [{ totalPrice: '0.3', isShared: true }],
      overageLines: [{ pricePerGb: '0.125', price: '0.3' }],
    });
  });

  it('takes the price per GB from the plan while nothing is charged', async () => {
    const servicePlan = { overageLine: { pricePerGB: 2, usageLimitGB: 50 } };
    const { cycles } = await read({ billingCycles: [march], servicePlan });
    expect(cycles[0]).toMatchObject({
      allowanceGb: 50,
      overageLines: [{ pricePerGb: '2', price: '0' }],
    });
  });

  it('tells top-ups from overage, and leaves recurring blocks out of both', async () => {
    const dataBlocks = [
      { dataBlockType: 'RecurringPerBillingCycle', totalAmountGB: 500, totalPrice: 125 },
      { dataBlockType: 'OneTimePurchase', totalAmountGB: 100, totalPrice: 50 },
      { dataBlockType: 'Overage', totalAmountGB: 50, totalPrice: 0.2 },
    ];
    const overageLines = [{ overageAmountGB: 4, overagePrice: 0.1 }];
    const { cycles } = await read({
      billingCycles: [{ ...march, overageLines, dataPoolUsage: [{ dataBlocks }] }],
    });
    expect(extrasOf(cycles[0])).toEqual({ topUpGb: 100, overageGb: 54, overageCost: '0.3' });
  });
});

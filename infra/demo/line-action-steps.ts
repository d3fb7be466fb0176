import { changePackage } from '#shared/catalog/contracts';
import { endService, setOverage, topUpLine } from '#shared/line-actions/contracts';
import { findProduct } from '../simulator/plans';
import { lines, type SimLine } from '../simulator/records';
import type { DemoStep } from './demo';

const offersTopUp = (line: SimLine) => Boolean(findProduct(line.productReferenceId)?.topUp);

/** A top-up, an opt-in to overage, a pending downgrade, and a line that ends with its cycle. */
export const actOnLines: DemoStep = {
  name: 'line-actions',
  async run({ call, simulator }) {
    // The lines before these are the odd ones, and those after them have the requests.
    const ordinary = lines(simulator.store).all().slice(12, 24);
    const toppedUp = ordinary.find(offersTopUp);
    const [optedIn, ending] = ordinary.filter((line) => !offersTopUp(line));
    if (toppedUp) {
      const { serviceLineNumber } = toppedUp;
      await call(topUpLine, { serviceLineNumber, purchaseId: 'demo-top-up-4001', count: 2 });
    }
    if (optedIn && !optedIn.optInProductId) {
      await call(setOverage, { serviceLineNumber: optedIn.serviceLineNumber, isOptedIn: true });
    }
    const downgraded = ordinary.findLast((line) => line.productReferenceId.includes('1tb'));
    if (downgraded) {
      await call(changePackage, {
        serviceLineNumber: downgraded.serviceLineNumber,
        productId: 'demo-business-fixed-40gb-usd',
        recurringDataBlocks: [],
        applies: 'next_bill_date',
        changeId: '5d1c0de0-0000-4000-8000-000000004002',
      });
    }
    if (ending && !ending.endDate) {
      const { serviceLineNumber } = ending;
      const reason = 'The example site closes for the season';
      await call(endService, { serviceLineNumber, endNow: false, reason });
    }
  },
};

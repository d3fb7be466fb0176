import { assignLines, unassignLine } from '#shared/clients/contracts';
import { updateLineDetails } from '#shared/fleet-table/contracts';
import { renameLine } from '#shared/line-actions/contracts';
import { saveOrganisation } from '#shared/organisation/contracts';
import { setPaymentLink } from '#shared/payments/contracts';
import { HOUR, MINUTE, toIso } from '#shared/time/durations';
import { functions } from '../../infra/local/functions';
import { restartLine } from '../../infra/simulator/billing/controls';
import { silenceLine } from '../../infra/simulator/conditions';
import { lines } from '../../infra/simulator/records';
import { setUsage } from '../../infra/simulator/usage/controls';
import { ORGANISATION, setUpBilling } from './invoices';
import { LOCAL } from './rules';

export const MONTH_PORTAL = { lines: 3, connected: false, now: '2027-03-11T12:00:00Z' };
export const february = (day, hour = 0) => Date.UTC(2027, 1, day, hour);

export const BRAND = {
  ...ORGANISATION,
  colour: '#0f9d8a',
  supportEmail: 'help@example.com',
  supportPhone: '+1 555 555 0100',
  bankDetails: [{ currency: 'USD', details: 'Example Bank\nAccount 000 111 222' }],
};

/** Each has 100 GB a month from the 1st. Gigabytes by day in 2027, and outages as start and hours. */
const SITES = {
  clinic: {
    nickname: 'Hill Clinic',
    costCentre: 'Health',
    used: { '01-31': 7, '02-01': 10, '02-28': 20.5, '03-02': 90 },
    outages: [[february(28, 23), 3, 'thermal_shutdown']],
  },
  depot: {
    nickname: '=River Depot',
    costCentre: 'Stores',
    used: { '02-05': 40, '03-03': 5 },
    outages: [],
  },
  moved: {
    nickname: 'Old Quarry',
    costCentre: 'Stores',
    used: { '02-03': 1, '02-15': 2, '02-20': 4, '03-04': 8 },
    outages: [[february(15, 10), 5, 'power_disconnect_detected']],
  },
};

function stock(portal, serviceLineNumber, { nickname, used }) {
  const blocks = [{ productId: LOCAL.blocks[0].productId, count: 2 }];
  const at = Date.UTC(2026, 11, 1);
  restartLine(portal.store, serviceLineNumber, { productId: LOCAL.productReferenceId, blocks, at });
  const line = lines(portal.store).get(serviceLineNumber);
  lines(portal.store).put(serviceLineNumber, { ...line, nickname, billDay: 1 });
  const days = Object.entries(used).map(([day, priorityGB]) => [`2027-${day}`, { priorityGB }]);
  setUsage(portal.store, serviceLineNumber, Object.fromEntries(days));
}

/**
 * Alpha has three sites, monitored since 2 February. One went to Beta at noon on the 15th, in the
 * middle of an outage. The depot has just gone down. For a portal started with `MONTH_PORTAL`.
 */
export async function setUpMonth(portal) {
  const sites = Object.values(SITES).map((site, position) => ({
    ...site,
    serviceLineNumber: portal.lines[position].serviceLineNumber,
  }));
  for (const site of sites) stock(portal, site.serviceLineNumber, site);
  const [clinic, depot, moved] = sites.map(({ serviceLineNumber }) => ({ serviceLineNumber }));
  await portal.connect();
  await portal.passTime(MINUTE);
  const outages = sites.flatMap(({ serviceLineNumber, outages }) =>
    outages.map(([start, hours, cause]) => {
      return { serviceLineNumber, kind: 'offline', start, end: start + hours * HOUR, cause };
    }),
  );
  const history = { accountNumber: portal.accountNumber, knownFrom: february(2), outages };
  await functions.of(portal.host).invoke('outage-import', history);

  const { clientId: alpha } = await portal.addClient('Alpha Mining');
  const { clientId: beta } = await portal.addClient('Beta Farms');
  await portal.admin(assignLines, {
    clientId: alpha,
    serviceLineNumbers: sites.map((site) => site.serviceLineNumber),
    effectiveAt: '2027-01-01T00:00:00Z',
  });
  for (const { serviceLineNumber, costCentre } of sites) {
    await portal.admin(updateLineDetails, { serviceLineNumber, costCentre });
  }
  const effectiveAt = toIso(february(15, 12));
  await portal.admin(unassignLine, { clientId: alpha, ...moved, effectiveAt });
  const serviceLineNumbers = [moved.serviceLineNumber];
  await portal.admin(assignLines, { clientId: beta, serviceLineNumbers, effectiveAt });
  await portal.admin(renameLine, { ...moved, nickname: 'Beta Orchard' });
  await portal.admin(updateLineDetails, { ...moved, costCentre: 'Beta Fruit' });

  await setUpBilling(portal, alpha, { legalName: 'Alpha Mining Ltd' });
  await setUpBilling(portal, beta, { legalName: 'Beta Farms Ltd' });
  await portal.admin(saveOrganisation, BRAND);
  await portal.admin(setPaymentLink, { template: 'https://pay.example.com/{number}?a={amount}' });
  await portal.addUser('alpha@example.com', 'client', [alpha], 'manager');
  await portal.addUser('beta@example.com', 'client', [beta], 'manager');

  silenceLine(portal.store, depot.serviceLineNumber, portal.clock.now());
  await portal.passTime(10 * MINUTE);
  return { alpha, beta, clinic, depot, moved };
}

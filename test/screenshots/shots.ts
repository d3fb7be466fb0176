import { paths } from '../../web/src/lib/paths';

/** By file name: the demo's user, the page, and optionally `onPhone` and `prepare(page)`. */
export const SHOTS = {
  overview: {
    user: 'admin',
    path: paths.home,
    prepare: (page) => page.getByText(/\d on the map/).waitFor(),
  },
  'needs-attention': { user: 'admin', path: paths.attention },
  verdict: {
    user: 'tech',
    path: `${paths.attention}?kind=down`,
    prepare: async (page) => {
      await page.getByRole('link', { name: 'Diagnose' }).first().click();
      await page.getByText('Tell the caller').waitFor();
    },
  },
  incident: {
    user: 'admin',
    path: paths.incidents,
    prepare: (page) => page.getByRole('link', { name: /^Outage near/ }).click(),
  },
  'month-end': { user: 'admin', path: paths.monthEnd },
  billing: { user: 'admin', path: paths.billingHome },
  'customer-home': { user: 'manager', path: paths.home },
  'customer-site-down': {
    user: 'manager',
    path: paths.home,
    onPhone: true,
    prepare: async (page) => {
      await page.getByRole('region', { name: 'Down Now' }).getByRole('link').first().click();
      await page.getByText('What to do').waitFor();
    },
  },
  'customer-buy-data': {
    user: 'manager',
    path: paths.home,
    onPhone: true,
    prepare: (page) => page.getByRole('button', { name: 'Buy Data' }).first().click(),
  },
  'customer-invoices': { user: 'manager', path: paths.ownInvoices },
  'customer-report': { user: 'manager', path: paths.serviceReport },
};

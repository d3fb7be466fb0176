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
  'service-requests': { user: 'admin', path: paths.asks },
};

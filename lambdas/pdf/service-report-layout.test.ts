import { expect, it } from 'vitest';
import { HOUR, MINUTE } from '#shared/time/durations';
import { invoiceOf, lineOf, readFonts } from '../../test/support/invoice-snapshot';
import { hasPoppler, pagesOf } from '../../test/support/pdf';
import { drawServiceReport } from './service-report-layout';

const figures = {
  totalGb: 1234.5,
  upMs: 660 * HOUR,
  downMs: 2 * HOUR,
  unknownMs: 10 * HOUR,
  expectedMs: 0,
  outageCount: 6,
  uptimePercent: 99.697,
  meetsTarget: false,
};
const CENTRES = ['Operations', 'Guest services', null];
const sites = Array.from({ length: 42 }, (_, at) => ({
  ...figures,
  serviceLineNumber: `SL-1234567-12345-${at}`,
  name: at === 1 ? 'A site with a very long name '.repeat(3) : `Site ${at}`,
  costCentre: CENTRES[at % 3],
}));
const outages = Array.from({ length: 250 }, (_, at) => ({
  site: `Site ${at % 42}`,
  start: Date.UTC(2027, 1, 1, at),
  downMs: (at + 1) * MINUTE,
  kind: 'offline',
  cause: at % 2 ? 'thermal_shutdown' : null,
}));

it.skipIf(!hasPoppler)(
  'lists every site over its pages, and says which outages it left out',
  async () => {
    const report = {
      month: '2027-02',
      isComplete: true,
      totals: { ...figures, siteCount: 42 },
      costCentres: CENTRES.map((costCentre) => ({ ...figures, costCentre, siteCount: 14 })),
      sites,
      outages,
      seller: invoiceOf([lineOf()]).seller,
      logo: null,
      clientName: 'Example Mines',
      madeOn: '2027-03-02',
    };
    const bytes = await drawServiceReport(report, readFonts());
    const text = pagesOf(bytes).join('');
    expect(text.match(/SL-1234567-12345-\d+/g)).toHaveLength(42);
    expect(text).toContain('The 200 longest of 250 outages');
    expect(text.match(/Feb 2027, \d\d:00/g)).toHaveLength(200);
    expect(text).not.toContain('3 Feb 2027, 01:00');
    expect(text).toContain('3 Feb 2027, 02:00');
  },
);

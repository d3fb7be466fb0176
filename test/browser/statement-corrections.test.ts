import { it } from 'vitest';
import { draftStatements, finaliseStatements } from '#shared/statements/contracts';
import { decideCorrections, listCorrections, setMarkup } from '#shared/statements/terms-contracts';
import { DAY, toIso } from '#shared/time/durations';
import { lines } from '../../infra/simulator/records';
import { checkPage, expect, useBrowser } from '../support/browser';
import { ADMIN } from '../support/portal';
import { useUpgradedPortal } from '../support/released';
import { calculate, rowsOf } from '../support/statements';

const portal = useUpgradedPortal();
const browser = useBrowser(portal);

it('a month that the release finalised stands, and only an accepted correction is charged', async () => {
  const february = await rowsOf(portal, '2026-02');
  const [accepted, dismissed] = february.filter(
    (row) => row.kind === 'plan' && row.daysHeld >= 28 && Number(row.amount) > 0,
  );
  // The release billed a line's first cycle whole, however late in it the line had started.
  for (const { serviceLineNumber, firstDay } of [accepted, dismissed]) {
    const startDate = toIso(Date.parse(firstDay) + 10 * DAY);
    const line = lines(portal.store).get(serviceLineNumber);
    lines(portal.store).put(serviceLineNumber, {
      ...line,
      startDate,
      billDay: new Date(firstDay).getUTCDate(),
    });
  }
  portal.clock.set(Date.parse('2026-04-01T06:00Z'));
  await portal.sync();
  await portal.fire('usage-round');
  await portal.admin(setMarkup, { percent: '10' });

  const month = '2026-03';
  const charged = async (ofMonth) =>
    (await rowsOf(portal, ofMonth)).filter(
      (row) => row.lastDay < month && Number(row.amount) !== 0,
    );
  await calculate(portal, draftStatements, month);
  expect(await charged(month)).toEqual([]);
  const offered = await portal.admin(listCorrections, {
    month,
    search: accepted.serviceLineNumber,
  });
  expect(offered.items).toMatchObject([{ decision: null, isIncluded: false }]);

  const page = await browser.openAs(ADMIN, `/configs/statements?month=${month}`);
  const rowOf = ({ serviceLineNumber }) =>
    page
      .getByRole('table', { name: 'Corrections' })
      .getByRole('row')
      .filter({ hasText: serviceLineNumber });
  const search = page.getByPlaceholder('Search corrections...');
  await search.fill(accepted.serviceLineNumber);
  await rowOf(accepted).getByRole('button', { name: 'Accept' }).click();
  await expect(rowOf(accepted)).toContainText('On the next calculation');
  await search.fill(dismissed.serviceLineNumber);
  await rowOf(dismissed).getByRole('button', { name: 'Dismiss' }).click();
  await expect(rowOf(dismissed)).toContainText('Dismissed');
  await checkPage(page, 'statement-corrections');

  const { flagsDigest } = await calculate(portal, draftStatements, month);
  await calculate(portal, finaliseStatements, month, { acceptedFlags: flagsDigest });
  const { items } = await portal.admin(listCorrections, {
    month,
    search: accepted.serviceLineNumber,
  });
  const amounts = (rows) => rows.map((row) => row.amount).sort();
  expect(amounts(await charged(month))).toEqual(amounts(items[0].changes));
  expect(await charged(month)).toContainEqual(
    expect.objectContaining({ kind: 'plan', daysCharged: -10 }),
  );
  const undo = { month, correctionIds: [items[0].correctionId], decision: 'dismissed' };
  await expect(portal.admin(decideCorrections, undo)).rejects.toThrow('was billed');

  await calculate(portal, draftStatements, '2026-04');
  expect(await charged('2026-04')).toEqual([]);
  expect(await rowsOf(portal, '2026-02')).toEqual(february);
}, 180_000);

import { acknowledgeRow, listAttention } from '#shared/attention/contracts';
import {
  addEmailRecipient,
  listRecipients,
  muteLine,
  sendTestNotice,
} from '#shared/notices/contracts';
import type { NoticeKind } from '#shared/notices/notice';
import { DAY, toIso } from '#shared/time/durations';
import { customerOf, ODD_LINES } from '../simulator/demo/fleet';
import { lines } from '../simulator/records';
import type { Demo, DemoStep } from './demo';
import { ensureClient } from './fleet-steps';

const [CLOSED_SITE = 0] = ODD_LINES.offline;

async function acknowledgeSome({ call, host, simulator }: Demo): Promise<void> {
  const [obstructed] = (await call(listAttention, { kind: 'obstructed' })).items;
  if (obstructed) {
    const note = 'The customer is having the trees cut back next week.';
    await call(acknowledgeRow, { rowId: obstructed.rowId, note, snoozeHours: 7 * 24 });
  }
  const closed = lines(simulator.store).all()[CLOSED_SITE];
  const search = closed?.serviceLineNumber;
  const [down] = (await call(listAttention, { kind: 'down', search })).items;
  if (down?.serviceLineNumber) {
    const { rowId, serviceLineNumber } = down;
    await call(acknowledgeRow, { rowId, note: 'The site is closed for building work.' });
    await call(muteLine, { serviceLineNumber, until: toIso(host.clock.now() + 14 * DAY) });
  }
}

/** The demo prints its e-mail, so the recipients are few, and staff leave usage to the client. */
async function addRecipients(demo: Demo): Promise<void> {
  const { call } = demo;
  const { items } = await call(listRecipients, {});
  const isMissing = (address: string) => !items.some((each) => each.address === address);
  if (isMissing('operations@example.com')) {
    const kinds: NoticeKind[] = ['offline', 'recovered', 'request_failed'];
    const { recipientId } = await call(addEmailRecipient, {
      address: 'operations@example.com',
      kinds,
    });
    await call(sendTestNotice, { recipientId });
  }
  if (isMissing('client@example.com')) {
    const clientId = await ensureClient(demo, customerOf(0) ?? '');
    await call(addEmailRecipient, { address: 'client@example.com', clientId, offlineMinutes: 30 });
  }
}

export const noticeSteps: DemoStep[] = [
  { name: 'attention', run: acknowledgeSome },
  { name: 'notices', run: addRecipients },
];

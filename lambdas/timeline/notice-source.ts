import { listSent, type SentNotice } from '../notices/sent-store';
import { floorOf, ROWS_PER_READ, type Source } from './merge';
import { isFor, rangeOf, type View } from './view';

const idOf = ({ at, deliveryId }: SentNotice) => `${at}#${deliveryId}`;

export function noticeSource(view: View, about: 'line' | 'client', id: string): Source {
  return {
    kinds: ['notice'],
    async read(before) {
      const notices = await listSent(about, id, rangeOf(view, before), ROWS_PER_READ);
      const entries = notices
        .filter((sent) => isFor(view, sent.clientId))
        .map((sent) => ({
          id: idOf(sent),
          kind: 'notice' as const,
          at: sent.at,
          title: view.onlyOf === null ? `Notice sent to ${sent.to}` : 'Notice sent',
          detail: sent.subject,
        }));
      return { entries, floor: floorOf(notices, idOf) };
    },
  };
}

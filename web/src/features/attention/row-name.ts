import type { AttentionRow } from '#shared/attention/contracts';
import { lineName } from '../../lib/format';

/** An order goes by its site's name, as it does under Orders. */
export function rowName({ subject, nickname }: Pick<AttentionRow, 'subject' | 'nickname'>): string {
  if (subject.type === 'line') return lineName({ nickname });
  return subject.type === 'request' ? (nickname ?? subject.name) : subject.name;
}

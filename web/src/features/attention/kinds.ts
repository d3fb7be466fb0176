import type { AttentionKind, AttentionRow } from '#shared/attention/contracts';
import { paths } from '../../lib/paths';
import type { Tone } from '../../ui/badge';

export const KINDS: Record<AttentionKind, { label: string; tone: Tone; action: string }> = {
  down: { label: 'Down', tone: 'bad', action: 'Diagnose' },
  throttled: { label: 'Throttled', tone: 'warn', action: 'Review Line' },
  approval: { label: 'Awaiting Approval', tone: 'info', action: 'Review Request' },
  request_failed: { label: 'Failed Request', tone: 'bad', action: 'Review Request' },
  overage: { label: 'Overage', tone: 'warn', action: 'Review Data' },
  obstructed: { label: 'Obstructed', tone: 'warn', action: 'See Obstruction' },
  no_terminal: { label: 'No Terminal', tone: 'neutral', action: 'Add Terminal' },
  no_traffic: { label: 'No Traffic', tone: 'neutral', action: 'Review Service' },
  no_client: { label: 'No Client', tone: 'neutral', action: 'Assign Client' },
};

const REQUEST_LISTS = {
  activation: paths.automatedActivations,
  unlocking: paths.automatedUnlocking,
  address_change: paths.automatedAddressChanges,
};

/** The page on which the row can be put right, or its line's page if the user cannot open that. */
export function actionLink(
  { kind, request, serviceLineNumber }: AttentionRow,
  canOpenSubscriptions: boolean,
): { label: string; to: string } {
  const label = KINDS[kind].action;
  if (request) {
    const id = encodeURIComponent(request.requestId);
    return { label, to: `${REQUEST_LISTS[request.type]}/workflow/${id}` };
  }
  const search = serviceLineNumber ?? '';
  if (kind !== 'no_terminal') return { label, to: paths.line(search) };
  return canOpenSubscriptions
    ? { label, to: `${paths.subscriptions}?${new URLSearchParams({ search })}` }
    : { label: 'Review Line', to: paths.line(search) };
}

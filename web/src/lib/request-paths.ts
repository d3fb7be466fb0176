import type { RequestType } from '#shared/requests/messages';
import { paths } from './paths';

export const REQUEST_NOUNS: Record<RequestType, string> = {
  activation: 'Activation',
  unlocking: 'Unlocking',
  address_change: 'Address change',
};

export const LIST_PATHS: Record<RequestType, string> = {
  activation: paths.automatedActivations,
  unlocking: paths.automatedUnlocking,
  address_change: paths.automatedAddressChanges,
};

export function workflowPath({ type, requestId }: { type: RequestType; requestId: string }) {
  return `${LIST_PATHS[type]}/workflow/${encodeURIComponent(requestId)}`;
}

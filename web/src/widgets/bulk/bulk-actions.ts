import type { BulkCommand } from '#shared/bulk/commands';

export interface BulkAction {
  label: string;
  /** Comes before the number of lines, on the button that starts it. */
  verb: string;
  initial: BulkCommand;
  isDangerous?: boolean;
}

export const BULK_ACTIONS: BulkAction[] = [
  { label: 'Top Up', verb: 'Top up', initial: { type: 'top_up', count: 1 } },
  {
    label: 'Change Package',
    verb: 'Change',
    initial: { type: 'change_package', productId: '', blocks: [] },
  },
  {
    label: 'Recurring Data',
    verb: 'Change',
    initial: { type: 'set_recurring_data', blocks: [], applyNow: false },
  },
  { label: 'Overage', verb: 'Change', initial: { type: 'set_overage', isOptedIn: false } },
  { label: 'Resume', verb: 'Resume', initial: { type: 'resume' } },
  { label: 'Reboot', verb: 'Reboot', initial: { type: 'reboot' } },
  { label: 'IP Policy', verb: 'Change', initial: { type: 'set_ip_policy', publicIp: false } },
  {
    label: 'Router Configuration',
    verb: 'Configure',
    initial: { type: 'assign_config', configId: '', allowSharing: false },
  },
  { label: 'Tags', verb: 'Change', initial: { type: 'change_tags', add: [], remove: [] } },
  { label: 'Move to Client', verb: 'Move', initial: { type: 'set_client', clientId: '' } },
  {
    label: 'Unassign',
    verb: 'Unassign',
    initial: { type: 'set_client', clientId: null },
    isDangerous: true,
  },
  {
    label: 'Cancel Service',
    verb: 'Cancel',
    initial: { type: 'cancel', endNow: false },
    isDangerous: true,
  },
];

import type { AuditAction } from '#shared/audit/actions';
import type { AuditRow } from '#shared/audit/contracts';

type Value = (name: 'email' | 'level' | 'address' | 'nickname' | 'name') => string;

/** A row can hold costs and staff's notes, so only these actions are told, and by named values. */
const WORDING = new Map<string, (value: Value) => string>([
  ['invitation.sent', (value) => `Invited ${value('email')} as ${value('level')}`],
  ['invitation.withdrawn', (value) => `Withdrew the invitation to ${value('email')}`],
  ['invitation.accepted', (value) => `Joined as ${value('level')}`],
  ['user.level_changed', (value) => `Set ${value('email')} to ${value('level')}`],
  ['user.unassigned', (value) => `Removed ${value('email')}`],
  ['notice_recipient.added', (value) => `Started notices to ${value('address')}`],
  ['notice_recipient.updated', (value) => `Changed the notices to ${value('address')}`],
  ['notice_recipient.removed', (value) => `Stopped notices to ${value('address')}`],
  ['api_key.created', (value) => `Made the API key "${value('name')}"`],
  ['api_key.revoked', (value) => `Revoked the API key "${value('name')}"`],
  ['line.rename_sent', (value) => `Renamed the site to "${value('nickname')}"`],
  ['line.details_changed', () => "Changed the site's tags or details"],
  ['line.ip_policy_changed', () => 'Changed the IP policy'],
  ['line.topped_up', () => 'Bought a top-up'],
  ['line.package_changed', () => 'Changed the plan'],
  ['line.recurring_data_changed', () => 'Changed the recurring data'],
  ['data_rule.set', () => 'Set a data rule'],
  ['data_rule.removed', () => 'Removed a data rule'],
  ['ask.made', () => 'Made a service request'],
  ['ask.replied', () => 'Replied to a service request'],
  ['ask.withdrawn', () => 'Withdrew a service request'],
  ['usage.synced', () => 'Refreshed the usage'],
  ['terminal.rebooted', () => 'Rebooted the dish'],
  ['router.rebooted', () => 'Rebooted a router'],
  ['router_config.created', () => 'Made new WiFi settings'],
  ['router_config.updated', () => 'Changed the WiFi settings'],
  ['router_config.assigned', () => 'Gave a router its WiFi settings'],
  ['router_config.removed', () => "Removed a router's WiFi settings"],
  ['router_config.password_viewed', () => 'Viewed the WiFi password'],
] satisfies [AuditAction, (value: Value) => string][]);

/** Null for a row that a client's managers are not shown. */
export function describeActivity({ action, before, after }: AuditRow): string | null {
  const values = { ...before, ...after };
  return WORDING.get(action)?.((name) => String(values[name] ?? '')) ?? null;
}

/** What can be done to each kind of thing. Stored rows keep their action, so none is renamed. */
interface Verbs {
  account: 'credentials_saved';
  address: 'created' | 'updated';
  api_key: 'created' | 'revoked';
  ask: 'made' | 'replied' | 'withdrawn' | 'approved' | 'declined' | 'progressed';
  attention: 'acknowledged' | 'assigned' | 'reopened';
  accounting_export: 'made' | 'codes_changed';
  billing_mail: 'attempted';
  bank_layout: 'saved';
  batch: 'started' | 'cancelled';
  billing_profile: 'set';
  buying_limits: 'set';
  client: 'created' | 'updated' | 'deletion_started' | 'deleted';
  client_price: 'set' | 'removed';
  client_terms: 'set' | 'removed';
  correction: 'accepted' | 'dismissed';
  credit: 'added' | 'removed';
  debt: 'written_off';
  data_budget: 'set' | 'removed';
  data_rule: 'set' | 'removed' | 'paused' | 'resumed' | 'reached' | 'held';
  default_item: 'set' | 'removed';
  exchange_rate: 'set' | 'removed';
  finding: 'accepted' | 'reopened';
  incident: 'opened' | 'assigned' | 'updated' | 'ended';
  invitation: 'sent' | 'accepted' | 'declined' | 'withdrawn';
  invoice: 'issued' | 'credited';
  kit: 'adopted' | 'marked' | 'replacement_dropped';
  kit_batch: 'started';
  line:
    | 'assigned'
    | 'assignment_corrected'
    | 'assignment_voided'
    | 'cancelled'
    | 'created'
    | 'details_changed'
    | 'ip_policy_changed'
    | 'item_attached'
    | 'item_ended'
    | 'item_removed'
    | 'maintenance_ended'
    | 'maintenance_planned'
    | 'mobility_changed'
    | 'named'
    | 'overage_changed'
    | 'package_changed'
    | 'pool_joined'
    | 'protection_changed'
    | 'recurring_data_changed'
    | 'rename_sent'
    | 'renamed'
    | 'resumed'
    | 'schedule_set'
    | 'suspended'
    | 'suspension_ended'
    | 'topped_up'
    | 'unassigned';
  markup: 'set' | 'removed';
  note: 'added' | 'shared' | 'unshared' | 'deleted';
  notice_mute: 'set' | 'ended';
  notice_recipient: 'added' | 'updated' | 'removed' | 'tested';
  organisation: 'updated';
  payment: 'recorded' | 'reversed';
  payment_link: 'set';
  pool: 'top_up_switched';
  price_item: 'created' | 'updated' | 'deleted';
  reminders: 'schedule_set' | 'hold_set';
  request: 'created' | 'approved' | 'cancelled' | 'resumed';
  router: 'config_assigned' | 'rebooted';
  router_config: 'created' | 'updated' | 'assigned' | 'removed' | 'password_viewed';
  service_report: 'subscribed' | 'unsubscribed' | 'mail_attempted';
  statement_settings: 'set' | 'removed';
  statements: 'drafted' | 'finalised';
  suspension: 'rules_set' | 'opened' | 'warned' | 'approved' | 'lifted' | 'ended';
  terminal:
    | 'added'
    | 'adopted'
    | 'attach_requested'
    | 'attach_sent'
    | 'detach_requested'
    | 'detach_sent'
    | 'partially_removed'
    | 'rebooted'
    | 'released'
    | 'removal_abandoned'
    | 'removed';
  usage: 'synced' | 'round_started' | 'round_reset' | 'system_reset';
  user:
    | 'assigned'
    | 'authenticator_reset'
    | 'disabled'
    | 'enabled'
    | 'grants_changed'
    | 'invitation_resent'
    | 'invited'
    | 'level_changed'
    | 'role_changed'
    | 'signed_up'
    | 'unassigned'
    | 'view_only_changed';
  view: 'saved' | 'deleted';
  webhook: 'added' | 'updated' | 'removed' | 'tested' | 'replayed';
}

export type AuditVerb<Noun extends keyof Verbs> = Verbs[Noun];

/** `noun.verb`, such as `client.created`. */
export type AuditAction = { [Noun in keyof Verbs]: `${Noun}.${Verbs[Noun]}` }[keyof Verbs];

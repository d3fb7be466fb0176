import type { RequestType, UnlockingAction } from './messages';

export const STEP_LABELS = {
  geocode_address: 'Geocode Address',
  create_address: 'Create Starlink Address',
  create_service_line: 'Create Service Line',
  find_terminal: 'Find Terminal',
  assign_terminal: 'Assign Terminal',
  update_nickname: 'Update Nickname',
  configure_terminal: 'Configure Terminal',
  check_line: 'Check Service Line',
  save_final_usage: 'Save Final Usage',
  cancel_line: 'Cancel Service Line',
  detach_terminals: 'Detach Terminals',
  remove_terminals: 'Remove Terminals from Account',
  verify_release: 'Verify Release',
  resume_line: 'Resume Service',
  verify_service: 'Verify Service',
  update_address: 'Update Starlink Address',
  verify_address: 'Verify Address',
};
export type StepName = keyof typeof STEP_LABELS;

export type Workflow = Exclude<RequestType, 'unlocking'> | UnlockingAction;

/** The state machines, the stored steps and the pages all come from this. */
export const WORKFLOW_STEPS: Record<Workflow, StepName[]> = {
  activation: [
    'geocode_address',
    'create_address',
    'create_service_line',
    'find_terminal',
    'assign_terminal',
    'update_nickname',
    'configure_terminal',
  ],
  release_kit: [
    'check_line',
    'save_final_usage',
    'cancel_line',
    'detach_terminals',
    'remove_terminals',
    'verify_release',
  ],
  resume_service: ['check_line', 'resume_line', 'verify_service'],
  address_change: ['check_line', 'geocode_address', 'update_address', 'verify_address'],
};

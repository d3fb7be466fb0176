import { unmonitored } from './account-conditions';
import { openAsk } from './ask-conditions';
import type { Condition } from './condition';
import { allowance, forecast, outOfData, runningOut } from './data-conditions';
import { incident, incidentUpdate } from './incident-conditions';
import { mailBounced } from './mail-conditions';
import { farFromAddress } from './position-conditions';
import { approval, requestFailed } from './request-conditions';
import { down, obstructed, throttled } from './service-conditions';
import { noCeiling, ruleHeld, ruleReached } from './spending-conditions';
import { starlinkInvoiceDue } from './starlink-invoice-conditions';
import { notRestored, suspensionProposed, suspensionStuck } from './suspension-conditions';
import { noClient, noTerminal, noTraffic } from './waste-conditions';

/** Most urgent first, which is their order in Needs Attention and in a digest. */
export const CONDITIONS: Condition[] = [
  unmonitored,
  incident,
  incidentUpdate,
  down,
  notRestored,
  throttled,
  starlinkInvoiceDue,
  approval,
  requestFailed,
  openAsk,
  suspensionProposed,
  suspensionStuck,
  ruleHeld,
  mailBounced,
  outOfData,
  allowance,
  ruleReached,
  forecast,
  obstructed,
  farFromAddress,
  runningOut,
  noTerminal,
  noTraffic,
  noClient,
  noCeiling,
];

import { applyAdviceBatch } from '../adviser/apply-batch';
import { assignBatch } from '../assignments/assign-batch';
import { bulkKinds } from '../bulk/bulk-kinds';
import { deleteClientBatch } from '../client-management/delete-batch';
import { importBatch } from '../imports/import-batch';
import { sendAllInvoicesBatch, sendInvoiceBatch } from '../invoice-mail/send-batch';
import { issueBatch } from '../invoices/issue-batch';
import { kitBatch } from '../kit-batches/kit-batch';
import { offboardBatch } from '../offboarding/offboard-batch';
import { rolloutBatch, stopRolloutBatch } from '../rollouts/rollout-batch';
import { attachBatch } from '../statements/attach-batch';

/** Apart from `batches/`, which every kind imports. */
export const batchKinds = [
  ...bulkKinds,
  applyAdviceBatch,
  assignBatch,
  attachBatch,
  deleteClientBatch,
  importBatch,
  issueBatch,
  kitBatch,
  sendAllInvoicesBatch,
  sendInvoiceBatch,
  offboardBatch,
  rolloutBatch,
  stopRolloutBatch,
];

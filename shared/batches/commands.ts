import * as z from 'zod';
import { bulkCommandSchema } from '#shared/bulk/commands';
import { applyAdviceCommand } from '#shared/adviser/contracts';
import { assignLines, deleteClient } from '#shared/clients/contracts';
import { sendAllInvoicesCommand, sendInvoiceCommand } from '#shared/invoice-mail/contracts';
import { attachItem } from '#shared/statements/price-contracts';

export const assignLinesCommand = assignLines.input
  .omit({ serviceLineNumbers: true })
  .extend({ type: z.literal('assign_lines') });

export const attachItemCommand = attachItem.input
  .omit({ serviceLineNumbers: true })
  .extend({ type: z.literal('attach_item') });

export const deleteClientCommand = deleteClient.input.extend({ type: z.literal('delete_client') });

export const importClientsCommand = z.object({ type: z.literal('import_clients') });

/** What `POST /batches` can be asked to do. */
export const batchCommandSchema = z.discriminatedUnion('type', [
  applyAdviceCommand,
  assignLinesCommand,
  attachItemCommand,
  deleteClientCommand,
  importClientsCommand,
  ...bulkCommandSchema.options,
  sendAllInvoicesCommand,
  sendInvoiceCommand,
]);

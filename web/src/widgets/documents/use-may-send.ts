import { createInvoice } from '#shared/invoices/contracts';
import { useCanCall } from '../../lib/session';

/** Sending is a batch, whose permission is that of issuing and not that of `POST /batches`. */
export const useMaySend = () => useCanCall(createInvoice);

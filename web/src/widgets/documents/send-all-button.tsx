import { Send } from 'lucide-react';
import { useState } from 'react';
import { listInvoiceMail } from '#shared/invoice-mail/contracts';
import { NO_SENDER } from '#shared/invoice-mail/mailing';
import { formatCount } from '../../lib/format';
import { useRead } from '../../lib/queries';
import { Button } from '../../ui/button';
import { Dialog } from '../../ui/dialog';
import { Notice } from '../../ui/notice';
import { SendDialog } from './send-dialog';
import { useMaySend } from './use-may-send';

/** Shown while any invoice or credit note is waiting to be sent. */
export function SendAllButton() {
  const [isOpen, setOpen] = useState(false);
  const maySend = useMaySend();
  const { data } = useRead(listInvoiceMail, { limit: 1 }, { enabled: maySend });
  if (!data) return null;
  const { ready, no_address: unaddressed } = data.counts;
  const close = () => setOpen(false);
  return (
    <>
      {ready > 0 && (
        <Button variant="primary" icon={Send} onClick={() => setOpen(true)}>
          Send All ({formatCount(ready)})
        </Button>
      )}
      {isOpen && !data.canSendMail && (
        <Dialog title="Send All" onClose={close}>
          <Notice tone="warn">{NO_SENDER}</Notice>
        </Dialog>
      )}
      {isOpen && data.canSendMail && (
        <SendDialog
          title="Send All"
          confirmLabel={`Send ${formatCount(ready)}`}
          command={{ type: 'send_all_invoices', count: ready }}
          onClose={close}
        >
          <p>
            Each unsent invoice and credit note of this month and the two before is e-mailed once,
            with its PDF, to the client&apos;s billing addresses.
          </p>
          {unaddressed > 0 && (
            <Notice tone="warn">
              {formatCount(unaddressed)} more cannot be sent, for lack of a billing address.
            </Notice>
          )}
        </SendDialog>
      )}
    </>
  );
}

import { Send } from 'lucide-react';
import { useState } from 'react';
import { getInvoiceExports, SYSTEM_LABELS } from '#shared/accounting-export/contracts';
import { getInvoiceMail } from '#shared/invoice-mail/contracts';
import { NO_ADDRESS, NO_SENDER, type Mailing } from '#shared/invoice-mail/mailing';
import { useRead } from '../../lib/queries';
import { Badge } from '../../ui/badge';
import { Button } from '../../ui/button';
import { Card } from '../../ui/card';
import { DateTime } from '../../ui/date-time';
import { QueryState } from '../../ui/query-state';
import { MailBadge } from './mail-badge';
import { SendDialog } from './send-dialog';
import { useMaySend } from './use-may-send';

interface SendProps {
  invoiceId: string;
  mailing: Mailing | null;
  to: string[];
}

function SendButton({ invoiceId, mailing, to }: SendProps) {
  const [isOpen, setOpen] = useState(false);
  const mayHaveLeft = mailing !== null && mailing.status !== 'failed';
  const label = mayHaveLeft ? 'Send Again' : 'Send';
  return (
    <>
      <Button icon={Send} onClick={() => setOpen(true)}>
        {label}
      </Button>
      {isOpen && (
        <SendDialog
          title={label}
          confirmLabel="Send E-mail"
          command={{ type: 'send_invoice', invoiceId, againAfter: mailing?.attempt }}
          onClose={() => setOpen(false)}
        >
          <p className="wrap-anywhere">The PDF goes to {to.join(', ')}.</p>
          {mayHaveLeft && <p>Whoever received the last e-mail will have two copies.</p>}
        </SendDialog>
      )}
    </>
  );
}

function Exports({ invoiceId }: { invoiceId: string }) {
  const { data } = useRead(getInvoiceExports, { invoiceId });
  return data?.exports.map(({ system, fileName, madeAt }) => (
    <p key={system}>
      <Badge tone="info">Exported for {SYSTEM_LABELS[system]}</Badge> in {fileName},{' '}
      <DateTime at={madeAt} />
    </p>
  ));
}

/** Where an invoice or credit note has gone: to the client, and into the books. */
export function InvoiceMail({ invoiceId }: { invoiceId: string }) {
  const query = useRead(getInvoiceMail, { invoiceId });
  const maySend = useMaySend();
  const { mailing = null, billingEmails = [], canSendMail } = query.data ?? {};
  const isSendable = maySend && canSendMail && billingEmails.length > 0;
  return (
    <Card
      title="Delivery"
      actions={
        isSendable && <SendButton invoiceId={invoiceId} mailing={mailing} to={billingEmails} />
      }
    >
      <QueryState query={query} errorTitle="Failed to load the e-mail">
        {() => (
          <div className="grid gap-2 wrap-anywhere">
            <p>
              <MailBadge mailing={mailing} />{' '}
              {mailing && (
                <>
                  {mailing.to.join(', ')}, <DateTime at={mailing.at} />
                </>
              )}
            </p>
            {mailing?.problem && <p>{mailing.problem}</p>}
            {!canSendMail && <p className="text-muted">{NO_SENDER}</p>}
            {canSendMail && billingEmails.length === 0 && (
              <p className="text-muted">{NO_ADDRESS}</p>
            )}
            <Exports invoiceId={invoiceId} />
          </div>
        )}
      </QueryState>
    </Card>
  );
}

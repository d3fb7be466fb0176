import { useState } from 'react';
import type { RecurringBlocks } from '#shared/catalog/product';
import { endService, renameLine, resumeService } from '#shared/line-actions/contracts';
import { useCommand } from '../../lib/queries';
import { Checkbox, TextField } from '../../ui/field';
import { Notice } from '../../ui/notice';
import { RecurringBlocksPicker } from '../../widgets/plans/recurring-blocks-picker';
import { ActionDialog, billDate, type ActionProps } from './action-dialog';
import { NotOffered, perMonth } from './data-dialogs';

export function RenameDialog({ line, onClose }: ActionProps) {
  const [nickname, setNickname] = useState(line.nickname ?? '');
  const command = useCommand(renameLine, { success: 'Service line renamed' });
  return (
    <ActionDialog
      title="Rename Service Line"
      confirmLabel="Rename"
      price="No charge"
      effective="Now"
      input={nickname.trim() ? { serviceLineNumber: line.serviceLineNumber, nickname } : null}
      {...{ line, command, onClose }}
    >
      <TextField
        label="Service Line Name"
        maxLength={200}
        value={nickname}
        onChange={(event) => setNickname(event.target.value)}
      />
    </ActionDialog>
  );
}

export function EndServiceDialog({ line, plan, onClose }: ActionProps) {
  const [endNow, setEndNow] = useState(false);
  const [reason, setReason] = useState('');
  const command = useCommand(endService, { success: 'Service line cancelled' });
  const saving = plan.product
    ? ` It then saves ${perMonth(plan.product, plan.currentBlocks)}.`
    : '';
  return (
    <ActionDialog
      title="Cancel Service"
      confirmLabel="End Service"
      isDangerous
      price={`Expect to pay for this cycle in full.${saving}`}
      effective={endNow ? 'Now' : `At the cycle's end, on ${billDate(plan.nextBillDate)}`}
      input={{ serviceLineNumber: line.serviceLineNumber, endNow, reason }}
      {...{ line, command, onClose }}
    >
      <TextField
        label="Reason"
        hint="Optional. Starlink sees it."
        maxLength={200}
        value={reason}
        onChange={(event) => setReason(event.target.value)}
      />
      <Checkbox
        label="End it now, not at the cycle's end"
        checked={endNow}
        onChange={(event) => setEndNow(event.target.checked)}
      />
      {endNow && <Notice tone="warn">The site loses its connection at once.</Notice>}
    </ActionDialog>
  );
}

export function ResumeDialog({ line, plan, purchaseId, onClose }: ActionProps) {
  const [blocks, setBlocks] = useState<RecurringBlocks>(plan.currentBlocks);
  const command = useCommand(resumeService, { success: 'Service resumed' });
  const { product } = plan;
  if (!product) return <NotOffered title="Resume Service" plan={plan} onClose={onClose} />;
  return (
    <ActionDialog
      title="Resume Service"
      confirmLabel="Resume"
      price={`${product.name}: ${perMonth(product, blocks)}`}
      effective={plan.active ? `Now: it will no longer end on ${billDate(plan.endDate)}` : 'Now'}
      input={{ serviceLineNumber: line.serviceLineNumber, purchaseId, blocks }}
      {...{ line, command, onClose }}
    >
      {product.dataBlocks.length > 0 && (
        <RecurringBlocksPicker product={product} value={blocks} onChange={setBlocks} />
      )}
    </ActionDialog>
  );
}

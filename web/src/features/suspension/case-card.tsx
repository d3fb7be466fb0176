import { useState, type ComponentType } from 'react';
import { Link } from 'react-router-dom';
import { approveSuspension, type SuspensionCase } from '#shared/suspension/contracts';
import { amountsText, chargesText } from '#shared/suspension/wording';
import { formatUtcDate } from '../../lib/format';
import { paths } from '../../lib/paths';
import { useCanCall } from '../../lib/session';
import { Badge } from '../../ui/badge';
import { Button, buttonClass } from '../../ui/button';
import { Card } from '../../ui/card';
import { Notice } from '../../ui/notice';
import { ApproveDialog, LiftDialog, WarningDialog, type CaseDialogProps } from './case-dialogs';

const STAGES = {
  unwarned: { label: 'Not warned', tone: 'warn' },
  warned: { label: 'Warned', tone: 'info' },
  proposed: { label: 'Proposed', tone: 'warn' },
  approved: { label: 'Approved', tone: 'warn' },
  suspended: { label: 'Suspended', tone: 'bad' },
} as const;

function progressText({ stage, approvedBy, ...dates }: SuspensionCase): string {
  const warnedOn = dates.warnedOn && formatUtcDate(dates.warnedOn);
  const cutOn = dates.cutOn && formatUtcDate(dates.cutOn);
  if (stage === 'unwarned') return 'Nothing is cut until the customer has been warned.';
  if (stage === 'suspended') return `Cut on ${cutOn}. Paying restores service.`;
  if (stage === 'approved') return `Approved by ${approvedBy}, to be cut on ${cutOn}.`;
  return `Warned on ${warnedOn}. It can be cut from ${cutOn}.`;
}

function Sites({ label, sites }: { label: string; sites: SuspensionCase['sites'] }) {
  if (sites.length === 0) return null;
  return (
    <div className="grid gap-1">
      <h3 className="text-xs font-medium text-muted">
        {label} ({sites.length})
      </h3>
      <ul aria-label={label} className="flex max-h-32 flex-wrap gap-x-4 gap-y-1 overflow-auto">
        {sites.map(({ serviceLineNumber, name }) => (
          <li key={serviceLineNumber}>
            <Link
              to={paths.line(serviceLineNumber)}
              className="inline-flex min-h-6 items-center text-accent hover:underline"
            >
              {name}
            </Link>
          </li>
        ))}
      </ul>
    </div>
  );
}

interface OpenDialog {
  Dialog: ComponentType<CaseDialogProps>;
  shown: SuspensionCase;
}

export function CaseCard({ item }: { item: SuspensionCase }) {
  const { clientId, clientName, stage, unpaid, invoiceNumbers, problem } = item;
  const mayDecide = useCanCall(approveSuspension);
  const [open, setOpen] = useState<OpenDialog | null>(null);
  const opens = (Dialog: OpenDialog['Dialog']) => () => setOpen({ Dialog, shown: item });
  const isSuspended = stage === 'suspended';
  return (
    <Card
      title={
        <span className="flex flex-wrap items-center gap-2">
          {clientName} <Badge tone={STAGES[stage].tone}>{STAGES[stage].label}</Badge>
        </span>
      }
      description={`${amountsText(unpaid)} unpaid on ${invoiceNumbers.join(', ')}. ${progressText(item)}`}
      actions={
        <>
          <Link to={paths.clientAccount(clientId)} className={buttonClass()}>
            Open Account
          </Link>
          {stage === 'unwarned' && <Button onClick={opens(WarningDialog)}>Record Warning</Button>}
          {mayDecide && (
            <Button onClick={opens(LiftDialog)}>
              {isSuspended ? 'Restore Service' : 'Give More Time'}
            </Button>
          )}
          {mayDecide && stage === 'proposed' && (
            <Button variant="danger" onClick={opens(ApproveDialog)}>
              Approve Suspension
            </Button>
          )}
        </>
      }
    >
      {problem && <Notice tone="warn">{problem}</Notice>}
      <Sites label={isSuspended ? 'Sites cut' : 'Sites to be cut'} sites={item.sites} />
      <Sites label="Protected, never cut" sites={item.protectedSites} />
      <p className="text-muted">{chargesText(item)}</p>
      {open && <open.Dialog shown={open.shown} onClose={() => setOpen(null)} />}
    </Card>
  );
}

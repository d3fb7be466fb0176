import { Pencil } from 'lucide-react';
import { useState } from 'react';
import { KIND_LABELS } from '#shared/notices/notice';
import {
  CLIENT_NOTICE_KINDS,
  listNoticeChoices,
  setNoticeChoice,
  type NoticeChoice,
} from '#shared/team/contracts';
import { useRead } from '../../lib/queries';
import { Badge } from '../../ui/badge';
import { Button } from '../../ui/button';
import { DataTable, type Column } from '../../ui/data-table';
import { Notice } from '../../ui/notice';
import { QueryState } from '../../ui/query-state';
import { CheckboxGroup } from '../../widgets/form/checkbox-group';
import { FormDialog } from '../../widgets/form/form';
import { NumberInput } from '../../widgets/form/inputs';
import { useField, useForm } from '../../widgets/form/use-form';

const HINTS: Record<NoticeChoice['kinds'][number], string> = {
  offline: 'A site has been down for the minutes below.',
  allowance: 'A site has used that much of its data.',
  forecast: 'A site is likely to run out of data before it renews.',
  recovered: 'A site that was down is back.',
};

const KINDS = CLIENT_NOTICE_KINDS.options.map((value) => ({
  value,
  label: KIND_LABELS[value],
  hint: HINTS[value],
}));

interface ChoiceDialogProps {
  clientId: string;
  choice: NoticeChoice;
  onClose(): void;
}

function ChoiceDialog({ clientId, choice, onClose }: ChoiceDialogProps) {
  const { address, kinds, offlineMinutes, isMember } = choice;
  const form = useForm(setNoticeChoice, {
    initial: { clientId, address, kinds, offlineMinutes },
    success: 'Notices saved',
    onDone: onClose,
  });
  const field = useField(form, 'kinds');
  return (
    <FormDialog
      form={form}
      title="Choose Notices"
      description={
        isMember ? address : `${address}. With none chosen, only your provider can add it again.`
      }
      submitLabel="Save"
      onClose={onClose}
    >
      <CheckboxGroup label="Notices" options={KINDS} {...field} />
      <NumberInput form={form} name="offlineMinutes" label="Minutes offline before a notice" />
    </FormDialog>
  );
}

function Chosen({ kinds, offlineMinutes }: NoticeChoice) {
  if (kinds.length === 0) return <span className="text-muted">None</span>;
  return (
    <div className="flex flex-wrap gap-1 py-1">
      {kinds.map((kind) => (
        <Badge key={kind}>
          {kind === 'offline' ? `Offline for ${offlineMinutes} min` : KIND_LABELS[kind]}
        </Badge>
      ))}
    </div>
  );
}

export function NoticeChoices({ clientId }: { clientId: string }) {
  const choices = useRead(listNoticeChoices, { clientId });
  const [edited, setEdited] = useState<NoticeChoice | null>(null);
  const lacksSender = choices.data?.canSendMail === false;
  const columns: Column<NoticeChoice>[] = [
    {
      header: 'Address',
      cell: ({ address, isMember }) => (
        <div className="py-1 wrap-anywhere">
          <p className="font-medium">{address}</p>
          {!isMember && <p className="text-xs text-muted">Not in the team</p>}
        </div>
      ),
    },
    { header: 'Notices', cell: (row) => <Chosen {...row} /> },
    {
      header: 'Actions',
      align: 'right',
      cell: (row) => (
        <Button
          icon={Pencil}
          aria-label={`Choose notices for ${row.address}`}
          disabled={lacksSender && row.kinds.length === 0}
          onClick={() => setEdited(row)}
        />
      ),
    },
  ];
  return (
    <>
      {lacksSender ? (
        <Notice tone="warn" title="E-mail is not set up">
          The portal cannot send notices until your provider sets it up.
        </Notice>
      ) : (
        <p className="text-muted">Who is e-mailed when a site goes down or runs low on data.</p>
      )}
      <QueryState query={choices} errorTitle="Failed to load the notices">
        {({ items }) => (
          <DataTable
            label="Notices"
            columns={columns}
            rows={items}
            rowKey={(row) => row.address}
            empty="Nobody is in this team yet"
          />
        )}
      </QueryState>
      {edited && (
        <ChoiceDialog clientId={clientId} choice={edited} onClose={() => setEdited(null)} />
      )}
    </>
  );
}

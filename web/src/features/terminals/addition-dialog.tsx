import { type Addition } from '#shared/terminals/contracts';
import { formatDateTime } from '../../lib/format';
import { CopyId } from '../../ui/copy-id';
import { Dialog } from '../../ui/dialog';
import { Facts } from '../../ui/stat';
import { AdditionBadge, resultOf } from './addition-status';

function starlinkAnswer({ status, starlinkStatus, sentDeviceId }: Addition): string {
  if (starlinkStatus !== null) return `HTTP ${starlinkStatus}`;
  if (status === 'completed') return 'Accepted';
  return sentDeviceId ? 'No answer' : 'Not asked';
}

export function AdditionDialog({ addition, onClose }: { addition: Addition; onClose(): void }) {
  const { initiatedBy, terminal, completedAt, sentDeviceId } = addition;
  const id = (value?: string | null) => (value ? <CopyId id={value} /> : 'Not known');
  return (
    <Dialog title="Addition Details" description={addition.device} width={560} onClose={onClose}>
      <Facts
        facts={[
          ['Status', <AdditionBadge key="status" status={addition.status} />],
          ['Result', resultOf(addition)],
          ['Account', id(addition.accountNumber)],
          ['Initiated by', [...new Set([initiatedBy.name, initiatedBy.email])].join(', ')],
          ['Created', formatDateTime(addition.createdAt)],
          ['Finished', completedAt ? formatDateTime(completedAt) : 'Not yet'],
          [
            'Request',
            sentDeviceId ? (
              <code key="request" className="text-xs">
                {JSON.stringify({ deviceId: sentDeviceId })}
              </code>
            ) : (
              'Not sent'
            ),
          ],
          ["Starlink's answer", starlinkAnswer(addition)],
          ['Terminal ID', id(terminal?.terminalId)],
          ['Kit serial', id(terminal?.kitSerial)],
          ['Dish serial', id(terminal?.dishSerial)],
        ]}
      />
    </Dialog>
  );
}

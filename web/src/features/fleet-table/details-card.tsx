import { Pencil } from 'lucide-react';
import { useState } from 'react';
import { getLineDetails, updateLineDetails } from '#shared/fleet-table/contracts';
import type { LineDetail } from '#shared/fleet/contracts';
import type { LineDetails } from '#shared/fleet/line-details';
import { useRead } from '../../lib/queries';
import { useCanCall, useCanFor } from '../../lib/session';
import { Button } from '../../ui/button';
import { Card } from '../../ui/card';
import { QueryState } from '../../ui/query-state';
import { Facts } from '../../ui/stat';
import { DetailsDialog } from './details-dialog';
import { RenameSiteButton } from './rename-site-button';

function KnownDetails({ details }: { details: LineDetails }) {
  const facts: [string, string | null][] = [
    ['Tags', details.tags.join(', ')],
    ['Cost Centre', details.costCentre],
    ['Site Contact', details.siteContact],
    ['External ID', details.externalId],
  ];
  const known = facts.filter(([, value]) => value);
  if (known.length > 0) return <Facts facts={known} />;
  return <p className="text-muted">No tags, cost centre, site contact or external ID.</p>;
}

export function DetailsCard({ line }: { line: LineDetail }) {
  const query = useRead(getLineDetails, { serviceLineNumber: line.serviceLineNumber });
  const [isEditing, setEditing] = useState(false);
  const isStaff = useCanCall(updateLineDetails);
  const canEdit = useCanFor('sites:manage', line.clientId) || isStaff;
  const edit = (
    <>
      {!isStaff && <RenameSiteButton line={line} />}
      <Button icon={Pencil} aria-label="Edit site details" onClick={() => setEditing(true)} />
    </>
  );
  return (
    <Card title="Site Details" actions={canEdit && query.data && edit}>
      <QueryState query={query} errorTitle="Failed to load the site details">
        {(details) => <KnownDetails details={details} />}
      </QueryState>
      {isEditing && query.data && (
        <DetailsDialog line={line} details={query.data} onClose={() => setEditing(false)} />
      )}
    </Card>
  );
}

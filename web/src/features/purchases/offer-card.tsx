import { useState } from 'react';
import { getOffer, type AdviceOffer, type Offer } from '#shared/purchases/contracts';
import { counted } from '../../lib/format';
import { useRead } from '../../lib/queries';
import { useCan, useCanFor } from '../../lib/session';
import { Button } from '../../ui/button';
import { Card } from '../../ui/card';
import { Notice } from '../../ui/notice';
import { QueryState } from '../../ui/query-state';
import type { Site } from '../../widgets/asks/ask-dialog';
import { BuyDataButton } from '../../widgets/purchases/buy-data-button';
import { formatSum } from '../../widgets/purchases/outcome';
import { AdviceDialog } from './advice-dialog';
import { OwnRuleDialog, StopOwnRule } from './own-rule-dialog';

function describeRule({ rule, isRuleManaged, isOn, areRulesPaused }: Offer): string {
  if (isRuleManaged) return "Your provider manages this site's automatic top-ups.";
  if (!rule) return isOn ? 'Automatic top-up is off.' : 'Each purchase needs approval.';
  if (!isOn || areRulesPaused) return 'Your provider has paused the automatic top-up.';
  const most = counted(rule.maxBlocksPerCycle, 'block');
  return `Tops up at ${rule.atPercent}%, up to ${most} a cycle at ${formatSum(rule.blockPrice)} each.`;
}

function OwnRule({ serviceLineNumber, offer }: { serviceLineNumber: string; offer: Offer }) {
  const [isEditing, setEditing] = useState(false);
  const [first] = offer.topUps;
  const block = !offer.isRuleManaged && first?.total && { gb: first.gb, total: first.total };
  return (
    <div className="flex flex-wrap items-center gap-2">
      <p className="grow basis-48">{offer.noTopUps ?? describeRule(offer)}</p>
      {offer.rule && <StopOwnRule serviceLineNumber={serviceLineNumber} />}
      {block && <Button onClick={() => setEditing(true)}>Set Automatic Top-Up</Button>}
      {block && isEditing && (
        <OwnRuleDialog {...{ serviceLineNumber, offer, block }} onClose={() => setEditing(false)} />
      )}
    </div>
  );
}

/** What a client's manager can buy for a site: data now, data by rule, and a better plan. */
export function OfferCard({ line }: { line: Site }) {
  const { serviceLineNumber } = line;
  const isStaff = useCan('fleet:read');
  const isShown = useCanFor('data:buy', line.clientId) && !isStaff;
  const query = useRead(getOffer, { serviceLineNumber }, { enabled: isShown });
  // Held here, as ordering the plan ends the advice before the dialog has heard the reply.
  const [reviewed, review] = useState<AdviceOffer | null>(null);
  if (!isShown) return null;
  return (
    <Card
      title="Extra Data and Plan"
      description={
        query.data?.left && `${formatSum(query.data.left)} of this month's limit is left.`
      }
      actions={query.data?.noTopUps === null && <BuyDataButton line={line} />}
    >
      <QueryState query={query} errorTitle="Failed to load the prices">
        {(offer) => (
          <>
            <OwnRule serviceLineNumber={serviceLineNumber} offer={offer} />
            {offer.advice && (
              <Notice
                title="Recommended plan"
                action={<Button onClick={() => review(offer.advice)}>Review</Button>}
              >
                {offer.advice.advisedLabel}.{' '}
                {offer.advice.saving &&
                  `On past usage it saves about ${formatSum(offer.advice.saving)} a month.`}
              </Notice>
            )}
          </>
        )}
      </QueryState>
      {reviewed && (
        <AdviceDialog
          serviceLineNumber={serviceLineNumber}
          advice={query.data?.advice ?? reviewed}
          onClose={() => review(null)}
        />
      )}
    </Card>
  );
}

import { useState } from 'react';
import { buyTopUp, getOffer, type Offer } from '#shared/purchases/contracts';
import { formatCount } from '../../lib/format';
import { useRead } from '../../lib/queries';
import { useCanFor } from '../../lib/session';
import { Button } from '../../ui/button';
import { Dialog, DialogActions } from '../../ui/dialog';
import { Notice } from '../../ui/notice';
import { QueryState } from '../../ui/query-state';
import { Facts } from '../../ui/stat';
import { AskDialog, type Site } from '../asks/ask-dialog';
import { Form, SubmitButton } from '../form/form';
import { SelectInput } from '../form/inputs';
import { useForm } from '../form/use-form';
import { ObstacleNotice } from './obstacle-notice';
import { formatSum, usePurchaseOutcome } from './outcome';

interface BuyProps {
  line: Site;
  onClose(): void;
}

function BuyForm({ line, offer, onClose }: BuyProps & { offer: Offer }) {
  const { serviceLineNumber } = line;
  const topUpOf = (count: number) => offer.topUps.find((each) => each.count === count);
  const form = useForm(buyTopUp, {
    initial: { count: 1 },
    toInput: ({ count }: { count: number }, requestId) => ({
      serviceLineNumber,
      requestId,
      count,
      shown: topUpOf(count)?.total ?? null,
    }),
    ...usePurchaseOutcome((price) => `Data bought for ${price}`, onClose),
  });
  const { total, obstacle } = topUpOf(form.values.count) ?? {};
  const facts: [string, string][] = [
    ['Price', total ? `${formatSum(total)} once, before tax` : 'Ask your provider'],
    ['Lasts', "Until the site's next bill date"],
  ];
  if (offer.left) facts.push(['Limit', `${formatSum(offer.left)} left this month`]);
  const actions = (
    <DialogActions>
      <Button onClick={onClose}>Cancel</Button>
      <SubmitButton form={form}>
        {total && !obstacle ? `Buy for ${formatSum(total)}` : 'Send Request'}
      </SubmitButton>
    </DialogActions>
  );

  return (
    <Form form={form} actions={actions}>
      <SelectInput
        form={form}
        name="count"
        label="Extra data"
        options={offer.topUps.map(({ count, gb }) => ({
          value: count,
          label: `${formatCount(gb)} GB`,
        }))}
      />
      <div className="rounded-lg bg-raised p-3">
        <Facts facts={facts} />
      </div>
      {!form.isPending && <ObstacleNotice obstacle={obstacle} />}
    </Form>
  );
}

function OfferDialog({ line, onClose }: BuyProps) {
  const { serviceLineNumber, nickname } = line;
  const query = useRead(getOffer, { serviceLineNumber }, { staleMs: 0 });
  const [wantsPlan, setWantsPlan] = useState(false);
  if (wantsPlan) return <AskDialog kind="plan_change" {...{ line, onClose }} />;
  const askForPlan = <Button onClick={() => setWantsPlan(true)}>Request a Plan Change</Button>;
  return (
    <Dialog title="Buy Data" description={nickname ?? serviceLineNumber} onClose={onClose}>
      <QueryState query={query} errorTitle="Failed to load the prices">
        {(offer) =>
          offer.noTopUps ? (
            <Notice action={askForPlan}>{offer.noTopUps}</Notice>
          ) : (
            <BuyForm {...{ line, offer, onClose }} />
          )
        }
      </QueryState>
    </Dialog>
  );
}

/** A manager buys. Anyone else sees no price, and asks. */
export function BuyDataDialog(props: BuyProps) {
  const mayBuy = useCanFor('data:buy', props.line.clientId);
  return mayBuy ? <OfferDialog {...props} /> : <AskDialog kind="top_up" {...props} />;
}

/** What the user's way to more data is called, or null if they have none. */
export function useBuyLabel({ clientId }: Site): string | null {
  const mayBuy = useCanFor('data:buy', clientId);
  const mayAsk = useCanFor('asks:make', clientId);
  if (mayBuy) return 'Buy Data';
  return mayAsk ? 'Ask for Data' : null;
}

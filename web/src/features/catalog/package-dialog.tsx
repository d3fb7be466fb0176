import { useQuery } from '@tanstack/react-query';
import type * as z from 'zod';
import { ApiError } from '#shared/api/errors';
import {
  changePackage,
  getLinePackage,
  listProducts,
  type LineProduct,
  type ListedProduct,
} from '#shared/catalog/contracts';
import { CANCELLED_LINE } from '#shared/catalog/package-change';
import type { RecurringBlocks } from '#shared/catalog/product';
import { formatMoney } from '#shared/money/money';
import { callApi } from '../../lib/api';
import { formatUtcDate } from '../../lib/format';
import { useRead } from '../../lib/queries';
import { toastError } from '../../lib/toasts';
import { Badge } from '../../ui/badge';
import { Button } from '../../ui/button';
import { Dialog, DialogActions } from '../../ui/dialog';
import { Notice } from '../../ui/notice';
import { PoolNotice } from '../../widgets/plans/pool-notice';
import { RecurringBlocksPicker } from '../../widgets/plans/recurring-blocks-picker';
import {
  formatPrice,
  useCommandPlan,
  type CommandPlan,
} from '../../widgets/plans/use-command-plan';
import { EmptyState, QueryState } from '../../ui/query-state';
import { Facts } from '../../ui/stat';
import { Form, SubmitButton } from '../../widgets/form/form';
import { useForm } from '../../widgets/form/use-form';
import { planType } from './plan-text';

type PackagedLine = Pick<LineProduct, 'serviceLineNumber' | 'accountNumber' | 'nickname'>;
type Held = z.output<typeof getLinePackage.output>;

/** The blocks that the line already has with this product, so that none is dropped unseen. */
function startingBlocks(held: Held, { productId, dataBlocks }: ListedProduct): RecurringBlocks {
  const isUpcoming = productId === (held.pendingProductId ?? held.productId);
  return (isUpcoming ? held.nextBlocks : held.currentBlocks).filter((block) =>
    dataBlocks.some((offered) => offered.productId === block.productId),
  );
}

function TimingNotice({ held, preview: { plan, problem } }: { held: Held; preview: CommandPlan }) {
  if (!plan) return problem && <Notice tone="warn">{problem}</Notice>;
  if (plan.isUnchanged) {
    return (
      <Notice>
        {held.pendingProductId
          ? 'This change is already pending.'
          : 'The line already has this package.'}
      </Notice>
    );
  }
  const replaces = held.pendingProductId && ' The pending change is called off.';
  if (plan.applies === 'now') {
    return (
      <Notice tone="warn" title="Applies now">
        Starlink charges for it from today.{replaces}
      </Notice>
    );
  }
  const date = plan.effectiveAt ? `, ${formatUtcDate(plan.effectiveAt)}` : '';
  return (
    <Notice title={`Applies on the next bill date${date}`}>
      Until then the line keeps its current package and data.{replaces}
    </Notice>
  );
}

interface PackageListProps {
  products: ListedProduct[];
  held: Held;
  picked?: ListedProduct;
  onPick(product: ListedProduct): void;
}

function PackageList({ products, held, picked, onPick }: PackageListProps) {
  if (products.length === 0) return <EmptyState title="No data packages found." />;
  return (
    <div
      role="radiogroup"
      aria-label="Data packages"
      className="max-h-64 divide-y overflow-y-auto rounded-lg border"
    >
      {products.map((product) => (
        <label
          key={product.productId}
          className="flex cursor-pointer items-center gap-3 px-3 py-2 hover:bg-raised/40"
        >
          <input
            type="radio"
            name="package"
            checked={product.productId === picked?.productId}
            onChange={() => onPick(product)}
            className="size-4 shrink-0 accent-action"
          />
          <span className="min-w-0 flex-1 font-medium">
            {product.name} {product.productId === held.productId && <Badge>Current</Badge>}
            {product.productId === held.pendingProductId && <Badge tone="warn">Pending</Badge>}
          </span>{' '}
          {formatMoney(product.price, product.currency)}
        </label>
      ))}
    </div>
  );
}

interface PackageFormProps {
  line: PackagedLine;
  held: Held;
  products: ListedProduct[];
  onOutdated(): void;
  onClose(): void;
}

function PackageForm({ line, held, products, onOutdated, onClose }: PackageFormProps) {
  const { serviceLineNumber } = line;
  const productOf = (productId: string) => products.find((each) => each.productId === productId);
  const form = useForm(changePackage, {
    initial: { serviceLineNumber, productId: '', recurringDataBlocks: [] },
    toInput: (values, changeId) => ({
      ...values,
      changeId,
      applies: values.shown?.applies ?? 'now',
    }),
    ignoresEnter: true,
    success: (_, { productId }) =>
      `Successfully updated package to "${productOf(productId)?.name}" for service line ${line.nickname ?? serviceLineNumber}`,
    failure: (error) => {
      toastError(`Failed to update the package: ${error.message}`);
      if (error instanceof ApiError && error.status === 409) {
        onOutdated();
        preview.refetch();
      }
    },
    onDone: onClose,
  });
  const product = productOf(form.values.productId);
  const choice = product && { product, blocks: form.values.recurringDataBlocks };
  const command = choice
    ? ({
        type: 'change_package',
        productId: choice.product.productId,
        blocks: choice.blocks,
      } as const)
    : null;
  const preview = useCommandPlan(form, serviceLineNumber, command);
  const pick = (picked: ListedProduct) => {
    form.set('productId', picked.productId);
    form.set('recurringDataBlocks', startingBlocks(held, picked));
  };
  const actions = (
    <DialogActions>
      <Button onClick={onClose}>Cancel</Button>
      <SubmitButton
        form={form}
        busyLabel="Updating..."
        disabled={!preview.plan || preview.plan.isUnchanged}
      >
        Apply Package
      </SubmitButton>
    </DialogActions>
  );

  return (
    <Form form={form} actions={actions}>
      <fieldset disabled={form.isPending} className="grid min-w-0 grid-cols-1 gap-4">
        <PackageList products={products} held={held} picked={choice?.product} onPick={pick} />
        {choice && (
          <>
            <Facts
              facts={[
                ['Selected', choice.product.name],
                ['Price', formatMoney(choice.product.price, choice.product.currency)],
                ['Type', planType(choice.product.isMobile)],
                [
                  'Product ID',
                  <span key="id" className="font-mono text-xs">
                    {choice.product.productId}
                  </span>,
                ],
              ]}
            />
            <RecurringBlocksPicker
              product={choice.product}
              value={choice.blocks}
              price={preview.plan?.isUnchanged ? undefined : formatPrice(preview.plan?.price)}
              onChange={(blocks) => form.set('recurringDataBlocks', blocks)}
            />
            <PoolNotice dataPoolId={held.dataPoolId} {...choice} />
            <TimingNotice held={held} preview={preview} />
          </>
        )}
      </fieldset>
    </Form>
  );
}

export function PackageDialog({ line, onClose }: { line: PackagedLine; onClose(): void }) {
  const { serviceLineNumber, accountNumber } = line;
  const products = useRead(listProducts, { accountNumber });
  // Never from the cache: the price and the timing shown must rest on the line as it is now.
  const current = useQuery({
    queryKey: [getLinePackage.id, serviceLineNumber],
    queryFn: () => callApi(getLinePackage, { serviceLineNumber }),
    gcTime: 0,
  });
  return (
    <Dialog
      title="Select Data Package"
      description={`${line.nickname ?? 'Unnamed'} (${serviceLineNumber})`}
      width={540}
      onClose={onClose}
    >
      <QueryState query={current} errorTitle="The line's package could not be read from Starlink">
        {(held) =>
          held.isCancelled ? (
            <Notice tone="warn">{CANCELLED_LINE}</Notice>
          ) : (
            <QueryState query={products} errorTitle="Failed to fetch available products">
              {({ items }) => (
                <PackageForm
                  line={line}
                  held={held}
                  products={items}
                  onOutdated={() => void current.refetch()}
                  onClose={onClose}
                />
              )}
            </QueryState>
          )
        }
      </QueryState>
    </Dialog>
  );
}

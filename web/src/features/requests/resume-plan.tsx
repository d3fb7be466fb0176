import { useEffect } from 'react';
import { getLinePlan } from '#shared/line-actions/contracts';
import { useRead } from '../../lib/queries';
import { Notice } from '../../ui/notice';
import { QueryState } from '../../ui/query-state';
import { RecurringBlocksPicker } from '../../widgets/plans/recurring-blocks-picker';
import type { Draft } from './draft';

/** What resuming a line costs. The request names the product and blocks that are shown here. */
export function ResumePlan({ form }: Pick<Draft, 'form'>) {
  const { values, set } = form;
  const query = useRead(getLinePlan, { serviceLineNumber: values.serviceLineNumber.trim() });
  const plan = query.data;
  useEffect(() => {
    set('productId', plan?.product?.productId ?? '');
    set('recurringDataBlocks', plan?.currentBlocks ?? []);
    return () => set('productId', '');
  }, [plan, set]);

  return (
    <QueryState query={query} errorTitle="Failed to load the line's price">
      {({ product }) =>
        product ? (
          <>
            <p className="font-medium">{product.name}</p>
            <RecurringBlocksPicker
              product={product}
              value={values.recurringDataBlocks}
              onChange={(blocks) => set('recurringDataBlocks', blocks)}
            />
          </>
        ) : (
          <Notice tone="warn">
            The price of this line's package is not known. Refresh the products first.
          </Notice>
        )
      }
    </QueryState>
  );
}

import { lazy, Suspense, type ComponentProps } from 'react';

// These bring their forms with them, which the answer should not wait for.
const BuyDataButton = lazy(async () => ({
  default: (await import('../../widgets/purchases/buy-data-button')).BuyDataButton,
}));
const AskButton = lazy(async () => ({
  default: (await import('../../widgets/asks/ask-button')).AskButton,
}));

export function BuyData(props: ComponentProps<typeof BuyDataButton>) {
  return (
    <Suspense>
      <BuyDataButton {...props} />
    </Suspense>
  );
}

export function Ask(props: ComponentProps<typeof AskButton>) {
  return (
    <Suspense>
      <AskButton {...props} />
    </Suspense>
  );
}

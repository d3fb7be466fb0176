import { CircleAlert } from 'lucide-react';
import { useEffect, useState, type ReactNode } from 'react';
import { SECOND } from '#shared/time/durations';
import { Button } from '../ui/button';
import { Loading } from '../ui/query-state';

const SLOW_AFTER = 15 * SECOND;

export function ReloadButton() {
  return <Button onClick={() => location.reload()}>Reload Page</Button>;
}

export function FullPageLoading({ text }: { text?: string }) {
  const [isSlow, setIsSlow] = useState(false);
  useEffect(() => {
    const timer = setTimeout(() => setIsSlow(true), SLOW_AFTER);
    return () => clearTimeout(timer);
  }, []);
  return (
    <main className="grid min-h-dvh content-center justify-items-center gap-3">
      <Loading text={text} />
      {isSlow && (
        <>
          <p role="status">This is taking longer than expected...</p>
          <ReloadButton />
        </>
      )}
    </main>
  );
}

interface FailureProps {
  title: string;
  message: string;
  detail?: string;
  /** The buttons. */
  children: ReactNode;
}

export function Failure({ title, message, detail, children }: FailureProps) {
  return (
    <div className="mx-auto grid min-h-[80dvh] max-w-md content-center justify-items-center gap-4 p-4 text-center">
      <CircleAlert aria-hidden className="size-8 text-bad" />
      <div role="alert" className="grid gap-1 wrap-anywhere">
        <h1 className="text-xl font-semibold tracking-tight">{title}</h1>
        <p>{message}</p>
        {detail && <p className="text-muted">{detail}</p>}
      </div>
      <div className="flex flex-wrap justify-center gap-2">{children}</div>
    </div>
  );
}

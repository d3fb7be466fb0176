import { Inbox, LoaderCircle } from 'lucide-react';
import type { ReactNode } from 'react';
import { ApiError } from '#shared/api/errors';
import { Button } from './button';
import { Notice } from './notice';

export function Loading({ text = 'Loading...' }: { text?: string }) {
  return (
    <p role="status" className="flex items-center justify-center gap-2 p-10 text-muted">
      <LoaderCircle aria-hidden className="size-4 animate-spin" />
      {text}
    </p>
  );
}

export function EmptyState({ title, children }: { title: string; children?: ReactNode }) {
  return (
    <div className="mx-auto flex max-w-xl flex-col items-center gap-2 px-4 py-10 text-center text-muted">
      <Inbox aria-hidden className="size-6" />
      <p className="font-medium text-ink">{title}</p>
      {children}
    </div>
  );
}

export interface QueryStateProps<Data> {
  query: { data: Data | undefined; error: Error | null; refetch(): unknown };
  /** Shown above the server's reason. */
  errorTitle: string;
  loadingText?: string;
  children(data: Data): ReactNode;
}

/** The loading, error and stale states of a read. A failed refetch keeps the last result on screen. */
export function QueryState<Data>({
  query,
  errorTitle,
  loadingText,
  children,
}: QueryStateProps<Data>) {
  const { data, error } = query;
  const retry = <Button onClick={() => void query.refetch()}>Try Again</Button>;
  const accessEnded = error instanceof ApiError && [403, 404].includes(error.status);
  if (error && (data === undefined || accessEnded)) {
    return (
      <Notice tone="bad" title={errorTitle} action={retry}>
        {error.message}
      </Notice>
    );
  }
  if (data === undefined) return <Loading text={loadingText} />;
  return (
    <>
      {error && (
        <Notice tone="warn" title="This may be out of date" action={retry}>
          {error.message}
        </Notice>
      )}
      {children(data)}
    </>
  );
}

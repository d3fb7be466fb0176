import { useEffect, useState } from 'react';
import { SECOND } from '#shared/time/durations';
import { Button } from '../../ui/button';
import { Notice } from '../../ui/notice';
import { Loading } from '../../ui/query-state';

/** A browser tells a page nothing of another origin's failure, so silence is the only sign of one. */
const LOAD_LIMIT_MS = 60 * SECOND;

export function EmbeddedReport({ url }: { url: string }) {
  const [state, setState] = useState<'loading' | 'loaded' | 'failed'>('loading');
  useEffect(() => {
    if (state !== 'loading') return;
    const timer = setTimeout(() => setState('failed'), LOAD_LIMIT_MS);
    return () => clearTimeout(timer);
  }, [state]);

  if (state === 'failed') {
    return (
      <Notice
        tone="bad"
        title="Failed to Load Dashboard"
        action={<Button onClick={() => setState('loading')}>Try Again</Button>}
      >
        {'There was an error loading the analytics dashboard. Please try refreshing the page.'}
      </Notice>
    );
  }
  return (
    <div className="relative overflow-hidden rounded-lg border bg-surface">
      <iframe
        title="Analytics report"
        src={url}
        allowFullScreen
        // The report may sign its viewer in and export, but not navigate the portal away.
        sandbox="allow-scripts allow-same-origin allow-forms allow-popups allow-popups-to-escape-sandbox allow-downloads"
        onLoad={() => setState('loaded')}
        className="block h-[calc(100dvh-200px)] min-h-[700px] w-full"
      />
      {state === 'loading' && (
        <div className="absolute inset-0 grid place-items-center bg-surface">
          <Loading text="Loading analytics dashboard..." />
        </div>
      )}
    </div>
  );
}

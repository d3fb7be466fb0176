import { Eye, EyeOff } from 'lucide-react';
import { useEffect } from 'react';
import { revealWifiPassword } from '#shared/routers/contracts';
import { MINUTE } from '#shared/time/durations';
import { useCommand } from '../../lib/queries';
import { useCanCall } from '../../lib/session';
import { Button } from '../../ui/button';

interface WifiPasswordProps {
  routerId: string;
  config: { hasPassword: boolean; canReadPassword: boolean };
}

/** The password is fetched when it is asked for. It is dropped after a minute, as it may change. */
export function WifiPassword({ routerId, config }: WifiPasswordProps) {
  const reveal = useCommand(revealWifiPassword, { failure: 'Failed to show the password' });
  const { data: shown, reset } = reveal;
  useEffect(() => {
    if (!shown) return;
    const timer = setTimeout(reset, MINUTE);
    return () => clearTimeout(timer);
  }, [shown, reset]);
  const canOperate = useCanCall(revealWifiPassword);
  if (!config.hasPassword) return <span className="text-muted">None</span>;
  if (!config.canReadPassword) return <span className="text-muted">Managed by your provider</span>;
  return (
    <span className="inline-flex flex-wrap items-center gap-x-2">
      <span className="font-mono whitespace-pre-wrap">
        {shown ? (shown.password ?? 'None') : '••••••••'}
      </span>
      {shown?.password5Ghz && (
        <span className="font-mono whitespace-pre-wrap">5GHz: {shown.password5Ghz}</span>
      )}
      {canOperate && (
        <Button
          variant="ghost"
          icon={shown ? EyeOff : Eye}
          aria-label={shown ? 'Hide password' : 'Show password'}
          onClick={() => (shown ? reset() : reveal.mutate({ routerId }))}
          className="-my-1.5"
        />
      )}
    </span>
  );
}

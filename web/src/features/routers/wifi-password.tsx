import { Eye, EyeOff } from 'lucide-react';
import { revealWifiPassword } from '#shared/routers/contracts';
import { useCommand } from '../../lib/queries';
import { useCan } from '../../lib/session';
import { Button } from '../../ui/button';

interface WifiPasswordProps {
  routerId: string;
  config: { hasPassword: boolean; canReadPassword: boolean };
}

/** The password is fetched when it is asked for, and dropped when it is hidden again. */
export function WifiPassword({ routerId, config }: WifiPasswordProps) {
  const reveal = useCommand(revealWifiPassword, { failure: 'Failed to show the password' });
  const canOperate = useCan('lines:operate');
  if (!config.hasPassword) return <span className="text-muted">None</span>;
  if (!config.canReadPassword) return <span className="text-muted">Managed by your provider</span>;
  const shown = reveal.data;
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
          onClick={() => (shown ? reveal.reset() : reveal.mutate({ routerId }))}
          className="-my-1.5"
        />
      )}
    </span>
  );
}

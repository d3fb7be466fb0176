import { useState } from 'react';
import { config } from '../lib/config';

export function Logo({ className }: { className: string }) {
  const [hasFailed, setHasFailed] = useState(false);
  const source = (!hasFailed && config().logoUrl) || '/logo.svg';
  return <img src={source} alt="" onError={() => setHasFailed(true)} className={className} />;
}

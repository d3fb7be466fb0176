import clsx from 'clsx';
import { Circle, CircleCheck } from 'lucide-react';
import { useState } from 'react';
import { Link } from 'react-router-dom';
import * as z from 'zod';
import { getSetUp, type SetUp } from '#shared/home/contracts';
import { readStored, store } from '../../lib/browser-storage';
import { paths, withNewDialog } from '../../lib/paths';
import { useRead } from '../../lib/queries';
import { useCanCall, useSession } from '../../lib/session';
import { Button } from '../../ui/button';
import { Card } from '../../ui/card';

const STEPS: { step: keyof SetUp; label: string; to: string }[] = [
  { step: 'lines', label: 'Sync your lines from Starlink', to: paths.accounts },
  { step: 'clients', label: 'Add a client', to: withNewDialog(paths.clients) },
  { step: 'assignments', label: 'Assign its lines', to: paths.clients },
  { step: 'notices', label: 'Choose who hears of outages', to: paths.notices },
  {
    step: 'users',
    label: 'Invite a colleague or customer',
    to: withNewDialog(paths.userManagement),
  },
  { step: 'prices', label: 'Set a markup or prices', to: paths.subscriptionPlans },
  { step: 'organisation', label: 'Enter your company details', to: paths.billingSettings },
  { step: 'billingProfiles', label: 'Give a client a billing profile', to: paths.billingProfiles },
];

/** For an admin, until every step is done or they hide it. */
export function SetUpChecklist() {
  const key = `set-up-hidden:${useSession().profile.userId}`;
  const [isHidden, setIsHidden] = useState(() => readStored(key, z.boolean()) ?? false);
  const isShown = useCanCall(getSetUp) && !isHidden;
  const { data } = useRead(getSetUp, {}, { enabled: isShown, staleMs: 0 });
  const doneCount = STEPS.filter(({ step }) => data?.[step]).length;
  if (!isShown || !data || doneCount === STEPS.length) return null;

  const hide = () => {
    store(key, true);
    setIsHidden(true);
  };
  return (
    <Card
      title="Set up your portal"
      description={`${doneCount} of ${STEPS.length} steps done`}
      actions={
        <Button variant="ghost" onClick={hide}>
          Hide
        </Button>
      }
    >
      <ol className="grid gap-x-4 gap-y-1 sm:grid-cols-2 lg:grid-cols-4">
        {STEPS.map(({ step, label, to }) => (
          <li
            key={step}
            className={clsx('flex items-center gap-2', data[step] && 'text-muted max-sm:hidden')}
          >
            {data[step] ? (
              <>
                <CircleCheck role="img" aria-label="Done" className="size-4 shrink-0 text-good" />
                <span className="py-1">{label}</span>
              </>
            ) : (
              <>
                <Circle aria-hidden className="size-4 shrink-0 text-muted" />
                <Link to={to} className="py-1 font-medium text-accent hover:underline">
                  {label}
                </Link>
              </>
            )}
          </li>
        ))}
      </ol>
    </Card>
  );
}

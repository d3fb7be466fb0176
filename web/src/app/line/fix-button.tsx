import { Link } from 'react-router-dom';
import type { LineDetail } from '#shared/fleet/contracts';
import type { Fix, LineContact } from '#shared/verdict/contracts';
import { RebootRouter, RebootTerminal } from '../../features/telemetry/reboot-button';
import { contactLink } from '../../features/verdict/contact-link';
import { paths } from '../../lib/paths';
import { useCan } from '../../lib/session';
import { Button, buttonClass } from '../../ui/button';
import type { LineActions } from './use-line-actions';

interface FixProps {
  line: LineDetail;
  fix: Fix;
  contact: LineContact;
  lineActions: LineActions;
}

const ACTION_OF: Partial<Record<Fix['action'], keyof LineActions['actions']>> = {
  top_up: 'topUp',
  opt_in: 'overage',
  change_package: 'changePackage',
  resume: 'resume',
  move: 'move',
  replace_dish: 'replaceDish',
  add_dish: 'addDish',
};

/** Where the menu's own word says too little outside it. */
const LABELS: Partial<Record<Fix['action'], string>> = {
  opt_in: 'Opt In to Overage',
  move: 'Move the Service',
};

function Reboot({ line, fix }: Pick<FixProps, 'line' | 'fix'>) {
  const { terminals } = line;
  const terminal = terminals.find(({ terminalId }) => terminalId === fix.targetId);
  if (terminal) return <RebootTerminal label="Reboot Dish" {...{ line, terminal }} />;
  const routers = terminals.flatMap((each) => each.routers);
  const router = routers.find(({ routerId }) => routerId === fix.targetId);
  return router && <RebootRouter label="Reboot That Router" {...{ line, router }} />;
}

function ReachSite({ contact }: Pick<FixProps, 'contact'>) {
  const { label, href } = contactLink(contact) ?? { label: 'Add a Site Contact', href: '#site' };
  return (
    <a href={href} className={buttonClass('primary')}>
      {label}
    </a>
  );
}

function usePageOf({ line, fix }: FixProps) {
  const suspensions = `${paths.suspensions}?${new URLSearchParams({ search: line.clientName ?? '' })}`;
  const pages: Partial<Record<Fix['action'], false | { label: string; to: string }>> = {
    settle_account: useCan('billing:read') && { label: 'Review the Suspension', to: suspensions },
    check_account: useCan('accounts:manage') && { label: 'Check the Account', to: paths.accounts },
    open_incident: { label: 'Open Incident', to: paths.incident(fix.targetId ?? '') },
    check_collection: useCan('system:read') && { label: 'Check Collection', to: paths.health },
  };
  return pages[fix.action];
}

export function FixButton(props: FixProps) {
  const { fix, lineActions } = props;
  const isStaff = useCan('fleet:read');
  const page = usePageOf(props);
  const name = ACTION_OF[fix.action];
  const own = name && lineActions.actions[name];
  const action = own
    ? { ...own, label: LABELS[fix.action] ?? own.label }
    : lineActions.asks.fixes[fix.action];

  if (fix.action.startsWith('reboot_')) return <Reboot {...props} />;
  if (fix.action === 'contact' && isStaff) return <ReachSite {...props} />;
  if (page) {
    return (
      <Link to={page.to} className={buttonClass('primary')}>
        {page.label}
      </Link>
    );
  }
  if (action) {
    return (
      <Button variant="primary" busy={lineActions.isOpening} onClick={action.onSelect}>
        {action.label}
      </Button>
    );
  }
  return null;
}

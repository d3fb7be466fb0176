import type { ReactNode } from 'react';
import { Link } from 'react-router-dom';
import { dataOf } from '#shared/asks/ask';
import type { AskDetail } from '#shared/asks/contracts';
import { OBSTACLES } from '#shared/purchases/limits';
import { paths } from '../../lib/paths';
import { useCan } from '../../lib/session';
import { Card } from '../../ui/card';
import { Facts } from '../../ui/stat';
import { formatSum } from '../../widgets/purchases/outcome';

export const LINK = 'text-accent underline';

export function describePrice({ price, plan }: AskDetail): string | undefined {
  return price && `${formatSum(price)} ${plan ? 'a month' : 'once'}, before tax`;
}

function Verdict({ headline, evidence }: NonNullable<AskDetail['verdict']>) {
  return (
    <>
      <p className="font-medium">{headline}</p>
      <ul className="list-disc pl-4 marker:text-muted">
        {[...new Set(evidence)].map((fact) => (
          <li key={fact}>{fact}</li>
        ))}
      </ul>
    </>
  );
}

export function AskDetails({ ask, workflowLink }: { ask: AskDetail; workflowLink: ReactNode }) {
  const { serviceLineNumber, siteName, clientId, clientName, obstacle, verdict } = ask;
  const isStaff = useCan('clients:read');
  const linked = (to: string | false | null, text: string | null) =>
    to ? (
      <Link to={to} className={LINK}>
        {text}
      </Link>
    ) : (
      text
    );
  const seesLine = isStaff || ask.isLineTheirs;
  const facts: [string, ReactNode][] = [
    ['Site', linked(seesLine && serviceLineNumber && paths.line(serviceLineNumber), siteName)],
    ['Client', linked(isStaff && clientId && paths.client(clientId), clientName)],
    [serviceLineNumber ? 'New address' : 'Address', ask.address],
    ['Kit', ask.kitId],
    ['Extra data', dataOf(ask)],
    ['Plan', ask.plan?.label],
    ['Price', describePrice(ask)],
    ['Why it needs approval', ask.status === 'open' && obstacle && OBSTACLES[obstacle]],
    ['What the portal saw', verdict && <Verdict {...verdict} />],
    ['Progress', workflowLink],
  ];
  return (
    <Card title="Details">
      <Facts facts={facts.filter(([, value]) => value)} />
    </Card>
  );
}

import type { Account } from '#shared/accounts/contracts';
import { collectionProblem } from '#shared/fleet/status';
import { READ_FAILURE_TITLES } from '#shared/health/read-failure';
import { formatUtc } from '#shared/outages/uptime-text';
import { toIso } from '#shared/time/durations';
import { listAccounts } from '../accounts/account-store';
import { findReadFailure } from '../telemetry/read-failure';
import {
  defineCondition,
  oncePerMoment,
  type About,
  type Moment,
  type Occurrence,
} from './condition';
import { readVectorAt } from './moment-vectors';

async function readAccount({ accountNumber: id, name }: Account, moment: Moment) {
  const [vector, failure] = await Promise.all([readVectorAt(moment, id), findReadFailure(id)]);
  const subject = { type: 'account', id, name: name ?? id } as const;
  const about: About = { subject, clientId: null, serviceLineNumber: null };
  return { about, vector, failure, isBehind: collectionProblem(vector, Date.now()) !== null };
}
type AccountFacts = Awaited<ReturnType<typeof readAccount>>;

const readAccounts = oncePerMoment(async (moment) =>
  Promise.all((await listAccounts()).map((account) => readAccount(account, moment))),
);

function causeOf({ vector, failure }: AccountFacts): string | null {
  if (failure) return `${READ_FAILURE_TITLES[failure.kind]}. Last error: ${failure.lastError}`;
  return vector?.silence === 'unexplained' ? 'Starlink answers, but sends no telemetry' : null;
}

/** A few failed reads lose nothing, so it begins when the lines' statuses turn unknown. */
function occurrenceOf(facts: AccountFacts): Occurrence | null {
  const { about, vector, failure, isBehind } = facts;
  const cause = causeOf(facts);
  if (!isBehind || !cause) return null;
  const start = vector?.readThrough ?? Date.parse(failure?.since ?? '');
  const since = toIso(start);
  const detail = `${cause}. Until telemetry returns, no line of this account is reported down.`;
  const text = `No telemetry since ${formatUtc(since)}. ${detail}`;
  return { about, detail, since: start, news: { text, details: { since } } };
}

export const unmonitored = defineCondition({
  kind: 'unmonitored',
  isForClients: false,
  permission: 'system:read',
  row: {
    label: 'Not monitored',
    severity: 'bad',
    action: () => ({ label: 'System Health', to: '/configs/health' }),
  },
  notice: { kind: 'unmonitored', choice: null, noun: 'account', state: 'not monitored' },
  read: readAccounts,
  find: (accounts) => accounts.flatMap((account) => occurrenceOf(account) ?? []),
  ending: {
    kind: 'monitored',
    choice: null,
    noun: 'account',
    state: 'monitored again',
    text: (since) => `Telemetry is arriving again. There had been none since ${formatUtc(since)}.`,
    standingOf: (accounts, accountNumber) => {
      const account = accounts.find(({ about }) => about.subject.id === accountNumber);
      return account ? { about: account.about, isOver: !account.isBehind, visibleFrom: 0 } : null;
    },
  },
});

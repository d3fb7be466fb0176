import clsx from 'clsx';
import { CircleAlert, CircleCheck, Info, TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import type { LineVerdict } from '#shared/verdict/contracts';
import { useCan } from '../../lib/session';
import { SupportContact } from '../../widgets/brand/support-contact';

const TONES = {
  good: { Icon: CircleCheck, frame: 'border-l-good', text: 'text-good' },
  info: { Icon: Info, frame: 'border-l-accent', text: 'text-accent' },
  warn: { Icon: TriangleAlert, frame: 'border-l-warn', text: 'text-warn' },
  bad: { Icon: CircleAlert, frame: 'border-l-bad', text: 'text-bad' },
};

/** The fix follows the headline, so that a phone shows both without scrolling. */
export function VerdictCard({ verdict, fix }: { verdict: LineVerdict; fix: ReactNode }) {
  const { Icon, frame, text } = TONES[verdict.tone];
  const isStaff = useCan('fleet:read');
  return (
    <section
      aria-label="Verdict"
      className={clsx('flex flex-col gap-3 rounded-lg border border-l-4 bg-surface p-4', frame)}
    >
      <div className="flex flex-wrap items-start justify-between gap-x-6 gap-y-3">
        <h2 className="flex min-w-0 flex-1 basis-80 gap-2 text-base font-semibold wrap-anywhere sm:text-lg">
          <Icon aria-hidden className={clsx('mt-0.5 size-5 shrink-0 sm:mt-1', text)} />
          {verdict.headline}
        </h2>
        <div
          role="group"
          aria-label="Fix"
          className="flex flex-wrap items-center gap-2 empty:hidden"
        >
          {fix}
        </div>
      </div>
      <div className="grid grid-cols-1 gap-x-8 gap-y-3 wrap-anywhere sm:pl-7 md:grid-cols-2">
        <div>
          <h3 className="mb-0.5 text-xs text-muted">Evidence</h3>
          <ul className="list-disc pl-4 marker:text-muted">
            {[...new Set(verdict.evidence)].map((fact) => (
              <li key={fact}>{fact}</li>
            ))}
          </ul>
        </div>
        <div>
          <h3 className="mb-0.5 text-xs text-muted">
            {isStaff ? 'Tell the caller' : 'What to do'}
          </h3>
          <p>{verdict.advice}</p>
          {!isStaff && verdict.tone !== 'good' && <SupportContact />}
        </div>
      </div>
    </section>
  );
}

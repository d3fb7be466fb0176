import type { ReactNode } from 'react';
import type { LineContact } from '#shared/verdict/contracts';
import { mailHref, phoneHref } from './contact-link';

export function SummaryItem({ label, children }: { label: string; children: ReactNode }) {
  return (
    <div role="group" aria-label={label} className="min-w-0 wrap-anywhere">
      <p className="mb-0.5 text-xs text-muted">{label}</p>
      {children}
    </div>
  );
}

export function LineSummary({ children }: { children: ReactNode }) {
  return (
    <section
      aria-label="At a glance"
      className="grid grid-cols-1 gap-x-8 gap-y-3 rounded-lg border bg-surface p-4 sm:grid-cols-2 lg:grid-cols-4"
    >
      {children}
    </section>
  );
}

export function PlanName(plan: { planName: string | null; pendingPlanName: string | null }) {
  return (
    <>
      <p className="font-medium">{plan.planName ?? 'Not known'}</p>
      {plan.pendingPlanName && (
        <p className="text-muted">{plan.pendingPlanName} from the next bill date</p>
      )}
    </>
  );
}

export function Contacts({ contact: { site, phone, email } }: { contact: LineContact }) {
  const ways = [
    { who: 'Site', text: site, href: phoneHref(site) ?? mailHref(site) },
    { who: 'Client', text: phone ?? email, href: phone ? phoneHref(phone) : mailHref(email) },
  ].filter(({ text }) => text);
  if (ways.length === 0) return <p className="text-muted">None recorded</p>;
  return ways.map(({ who, text, href }) => (
    <p key={who} className="leading-6">
      <span className="text-muted">{who}: </span>
      {href ? (
        <a href={href} className="underline decoration-muted underline-offset-2 hover:text-accent">
          {text}
        </a>
      ) : (
        text
      )}
    </p>
  ));
}

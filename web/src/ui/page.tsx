import { ArrowLeft } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link } from 'react-router-dom';
import { config } from '../lib/config';

interface PageProps {
  title: string;
  /** Beside the title, such as badges. */
  beside?: ReactNode;
  description?: ReactNode;
  back?: { to: string; label: string } | { onClick(): void; label: string };
  actions?: ReactNode;
  children: ReactNode;
}

function Back({ back }: { back: NonNullable<PageProps['back']> }) {
  const className = 'mb-1 inline-flex min-h-6 items-center gap-1 text-muted hover:text-ink';
  const content = (
    <>
      <ArrowLeft aria-hidden className="size-4" />
      {back.label}
    </>
  );
  return 'to' in back ? (
    <Link to={back.to} className={className}>
      {content}
    </Link>
  ) : (
    <button type="button" onClick={back.onClick} className={className}>
      {content}
    </button>
  );
}

/** The frame of every signed-in page: its heading, its tab title, and even spacing below. */
export function Page({ title, beside, description, back, actions, children }: PageProps) {
  return (
    <div className="flex flex-col gap-4">
      <title>{`${title} · ${config().brandName} Portal`}</title>
      <div className="flex flex-wrap items-end justify-between gap-3">
        <div className="min-w-0 max-sm:grow max-sm:basis-56">
          {back && <Back back={back} />}
          <div className="flex flex-wrap items-center gap-2">
            <h1 className="text-xl font-semibold tracking-tight wrap-anywhere">{title}</h1>
            {beside}
          </div>
          {description && <div className="mt-0.5 text-muted">{description}</div>}
        </div>
        {actions && <div className="flex flex-wrap items-center gap-2">{actions}</div>}
      </div>
      {children}
    </div>
  );
}

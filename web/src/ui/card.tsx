import clsx from 'clsx';
import { useId, type ReactNode } from 'react';

interface CardProps {
  title?: ReactNode;
  description?: ReactNode;
  actions?: ReactNode;
  className?: string;
  children?: ReactNode;
}

/** With a title it is a named region, so it can be found by role. */
export function Card({ title, description, actions, className, children }: CardProps) {
  const titleId = useId();
  return (
    <section
      aria-labelledby={title ? titleId : undefined}
      className={clsx(
        'card flex min-w-0 flex-col gap-4 rounded-lg border bg-surface p-4',
        className,
      )}
    >
      {title && (
        <div className="flex flex-wrap items-center justify-between gap-2">
          <div className={clsx('min-w-0', description && 'max-sm:grow max-sm:basis-56')}>
            <h2 id={titleId} className="text-base font-semibold wrap-anywhere">
              {title}
            </h2>
            {description && <p className="mt-0.5 text-muted">{description}</p>}
          </div>
          {actions && <div className="flex flex-wrap items-center gap-2">{actions}</div>}
        </div>
      )}
      {children}
    </section>
  );
}

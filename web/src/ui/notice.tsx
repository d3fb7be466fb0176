import clsx from 'clsx';
import { CircleAlert, CircleCheck, Info, TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';

const TONES = {
  info: { Icon: Info, frame: 'border-accent/30 bg-accent/5', text: 'text-accent' },
  good: { Icon: CircleCheck, frame: 'border-good/30 bg-good/5', text: 'text-good' },
  warn: { Icon: TriangleAlert, frame: 'border-warn/30 bg-warn/5', text: 'text-warn' },
  bad: { Icon: CircleAlert, frame: 'border-bad/30 bg-bad/5', text: 'text-bad' },
};

interface NoticeProps {
  tone?: keyof typeof TONES;
  title?: string;
  action?: ReactNode;
  children?: ReactNode;
}

export function Notice({ tone = 'info', title, action, children }: NoticeProps) {
  const { Icon, frame, text } = TONES[tone];
  return (
    <div
      role={tone === 'bad' ? 'alert' : 'status'}
      className={clsx('flex flex-wrap items-start gap-2.5 rounded-lg border p-3', frame)}
    >
      <Icon aria-hidden className={clsx('mt-0.5 size-4 shrink-0', text)} />
      <div className="min-w-0 flex-1 basis-48 wrap-anywhere">
        {title && <p className={clsx('font-medium', text)}>{title}</p>}
        {children}
      </div>
      {action}
    </div>
  );
}

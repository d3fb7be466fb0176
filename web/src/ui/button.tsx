import clsx from 'clsx';
import { LoaderCircle, type LucideIcon } from 'lucide-react';
import type { ComponentProps } from 'react';
import { Tooltip } from './tooltip';

const VARIANTS = {
  primary: 'bg-action text-on-action enabled:hover:brightness-110',
  secondary: 'border bg-surface not-disabled:hover:bg-raised',
  ghost: 'text-muted not-disabled:hover:bg-raised not-disabled:hover:text-ink',
  danger: 'bg-destructive text-on-action enabled:hover:brightness-110',
};

type Variant = keyof typeof VARIANTS;

/** For a link that looks like a button. */
export function buttonClass(variant: Variant = 'secondary', isIconOnly = false): string {
  return clsx(
    'inline-flex h-8 shrink-0 items-center justify-center gap-1.5 rounded-md font-medium whitespace-nowrap disabled:opacity-55',
    isIconOnly ? 'w-8' : 'px-3',
    VARIANTS[variant],
  );
}

interface ButtonProps extends ComponentProps<'button'> {
  variant?: Variant;
  /** With no children, the button needs an `aria-label`. */
  icon?: LucideIcon;
  /** Shows a spinner and takes no clicks. */
  busy?: boolean;
  /** Disables the button, and says why in a tooltip. */
  disabledReason?: string | false;
}

export function Button({
  variant,
  icon,
  busy,
  disabledReason,
  className,
  children,
  ...props
}: ButtonProps) {
  const Icon = busy ? LoaderCircle : icon;
  const button = (
    <button
      type="button"
      title={props['aria-label']}
      {...props}
      disabled={props.disabled || busy || Boolean(disabledReason)}
      className={clsx(buttonClass(variant, !children), className)}
    >
      {Icon && <Icon aria-hidden className={clsx('size-4', busy && 'animate-spin')} />}
      {children}
    </button>
  );
  if (!disabledReason) return button;
  return (
    <Tooltip text={disabledReason}>
      {/* A disabled button takes neither the focus nor the pointer. */}
      <span tabIndex={0} className="inline-flex rounded-md *:pointer-events-none">
        {button}
      </span>
    </Tooltip>
  );
}

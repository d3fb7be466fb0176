import clsx from 'clsx';
import { ChevronDown, Ellipsis } from 'lucide-react';
import { DropdownMenu } from 'radix-ui';
import { Button } from './button';

interface ActionMenuProps {
  label: string;
  /** Shows the label. Otherwise the button is three dots, and the label only names it. */
  showLabel?: boolean;
  items: { label: string; onSelect(): void; disabled?: boolean; isDangerous?: boolean }[];
}

export function ActionMenu({ label, showLabel, items }: ActionMenuProps) {
  return (
    // Not modal, so that a dialog opened from it gets the focus and the pointer.
    <DropdownMenu.Root modal={false}>
      <DropdownMenu.Trigger asChild>
        {showLabel ? (
          <Button>
            {label}
            <ChevronDown aria-hidden className="size-4 text-muted" />
          </Button>
        ) : (
          <Button variant="ghost" icon={Ellipsis} aria-label={label} />
        )}
      </DropdownMenu.Trigger>
      <DropdownMenu.Portal>
        <DropdownMenu.Content
          align="end"
          sideOffset={4}
          collisionPadding={8}
          className="z-40 min-w-44 rounded-lg border bg-surface p-1 shadow-lg"
        >
          {items.map((item) => (
            <DropdownMenu.Item
              key={item.label}
              disabled={item.disabled}
              onSelect={item.onSelect}
              className={clsx(
                'cursor-default rounded px-2.5 py-1.5 outline-none data-disabled:opacity-55 data-highlighted:bg-raised',
                item.isDangerous && 'text-bad',
              )}
            >
              {item.label}
            </DropdownMenu.Item>
          ))}
        </DropdownMenu.Content>
      </DropdownMenu.Portal>
    </DropdownMenu.Root>
  );
}

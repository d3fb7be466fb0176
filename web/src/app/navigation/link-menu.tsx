import { DropdownMenu } from 'radix-ui';
import type { ReactElement } from 'react';
import { Link } from 'react-router-dom';

interface LinkMenuProps {
  links: { to: string; label: string }[];
  current?: string;
  /** The button that opens it. */
  children: ReactElement;
}

export function LinkMenu({ links, current, children }: LinkMenuProps) {
  return (
    // Not modal, so that a dialog opened from it gets the focus and the pointer.
    <DropdownMenu.Root modal={false}>
      <DropdownMenu.Trigger asChild>{children}</DropdownMenu.Trigger>
      <DropdownMenu.Portal>
        <DropdownMenu.Content
          align="end"
          sideOffset={4}
          collisionPadding={8}
          className="z-40 max-h-(--radix-dropdown-menu-content-available-height) min-w-48 overflow-y-auto rounded-lg border bg-surface p-1 shadow-lg"
        >
          {links.map(({ to, label }) => (
            <DropdownMenu.Item key={to} asChild>
              <Link
                to={to}
                aria-current={to === current ? 'page' : undefined}
                className="block rounded px-2.5 py-1.5 outline-none data-highlighted:bg-raised aria-[current=page]:font-semibold max-lg:py-2.5"
              >
                {label}
              </Link>
            </DropdownMenu.Item>
          ))}
        </DropdownMenu.Content>
      </DropdownMenu.Portal>
    </DropdownMenu.Root>
  );
}

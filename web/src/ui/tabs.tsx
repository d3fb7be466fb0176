import clsx from 'clsx';
import { Tabs as Radix } from 'radix-ui';
import type { ReactNode } from 'react';

interface TabsProps<Value> {
  label: string;
  tabs: readonly { value: Value; label: ReactNode }[];
  /** Null while none is picked. */
  value: Value | null;
  onChange(value: Value): void;
  /** The picked tab's contents. */
  children: ReactNode;
}

export function Tabs<Value extends string>({
  label,
  tabs,
  value,
  onChange,
  children,
}: TabsProps<Value>) {
  const pick = (picked: string) => {
    const tab = tabs.find((each) => each.value === picked);
    if (tab) onChange(tab.value);
  };
  return (
    <Radix.Root value={value ?? ''} onValueChange={pick} className="flex min-w-0 flex-col gap-4">
      <Radix.List
        aria-label={label}
        className={clsx(
          'gap-x-1 border-b',
          tabs.length > 6 ? 'grid grid-cols-2 sm:grid-cols-3 lg:grid-cols-6' : 'flex flex-wrap',
        )}
      >
        {tabs.map((tab) => (
          <Radix.Trigger
            key={tab.value}
            value={tab.value}
            className="-mb-px border-b-2 border-transparent px-3 py-2 font-medium text-muted hover:text-ink aria-selected:border-accent aria-selected:text-ink"
          >
            {tab.label}
          </Radix.Trigger>
        ))}
      </Radix.List>
      {value === null ? (
        children
      ) : (
        <Radix.Content value={value} className="flex flex-col gap-4">
          {children}
        </Radix.Content>
      )}
    </Radix.Root>
  );
}

import { useSyncExternalStore, type ReactNode } from 'react';
import { Group, Panel, Separator, useDefaultLayout } from 'react-resizable-panels';

const wideScreen = matchMedia('(min-width: 64rem)');

function watchWidth(onChange: () => void) {
  wideScreen.addEventListener('change', onChange);
  return () => wideScreen.removeEventListener('change', onChange);
}

/** Side by side where there is room. On a phone the details come first, where they are seen. */
export function SplitView({ list, details }: { list: ReactNode; details: ReactNode }) {
  const isWide = useSyncExternalStore(watchWidth, () => wideScreen.matches);
  const { defaultLayout, onLayoutChange } = useDefaultLayout({
    id: 'clients',
    debounceSaveMs: 100,
  });
  if (!isWide) {
    return (
      <>
        {details}
        {list}
      </>
    );
  }
  return (
    <Group
      // Each side scrolls by itself, so a client picked far down the list shows beside it.
      style={{ height: 'calc(100dvh - 10rem)' }}
      defaultLayout={defaultLayout}
      onLayoutChange={onLayoutChange}
      resizeTargetMinimumSize={{ coarse: 15, fine: 5 }}
    >
      <Panel id="client-list" defaultSize="35%" minSize="30%" className="py-1 pr-3 pl-1">
        {list}
      </Panel>
      <Separator
        aria-label="Width of the client list"
        className="w-1 rounded bg-line hover:bg-accent"
      />
      <Panel id="client-details" defaultSize="65%" minSize="30%" className="py-1 pl-3">
        {details}
      </Panel>
    </Group>
  );
}

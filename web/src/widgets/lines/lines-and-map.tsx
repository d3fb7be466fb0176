import type { ComponentProps } from 'react';
import type { LineFilter } from '#shared/fleet/contracts';
import { FleetMap, type MapLoading } from './fleet-map';
import { LineList, useLines } from './line-list';

type Props = Omit<ComponentProps<typeof LineList>, 'query'> & {
  filter: Partial<LineFilter>;
  mapLoads?: MapLoading;
};

/** The lines that pass a filter, as cards beside a map. */
export function LinesAndMap({ filter, mapLoads, ...list }: Props) {
  const columns = list.action
    ? 'lg:grid-cols-[minmax(0,36rem)_minmax(0,1fr)]'
    : 'lg:grid-cols-[minmax(0,26rem)_minmax(0,1fr)]';
  return (
    <div className={`grid grid-cols-1 items-start gap-4 ${columns}`}>
      <div className="flex flex-col gap-2 lg:h-[700px]">
        <LineList isBesideMap query={useLines(filter)} {...list} />
      </div>
      <FleetMap filter={filter} loads={mapLoads} />
    </div>
  );
}

import type { Kit } from '#shared/terminals/contracts';

export function kitName(kit: Kit): string {
  return kit.kitSerial ?? kit.terminalId;
}

/** The serial that is printed on the box, above the id that Starlink uses. */
export function KitName({ kit }: { kit: Kit }) {
  return (
    <span className="grid min-w-0 text-left font-mono text-xs">
      {kit.kitSerial && <span className="font-medium">{kit.kitSerial} </span>}
      <span className="truncate text-muted">{kit.terminalId}</span>
    </span>
  );
}

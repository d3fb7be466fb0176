import { linesOfAccount, perFleet, type Fleet } from '../lines/read-model';

/** A device's stay on a line. It is flat, as each row of the stream looks one up. */
interface Stay {
  lineIndex: number;
  slot: number;
  from: number;
  to: number | null;
  earlier: Stay | undefined;
}

/** Each device's newest stay in an account, by normalised device id. */
export type Directory = Map<string, Stay>;

function buildDirectory(fleet: Fleet, accountNumber: string): Directory {
  const links = linesOfAccount(fleet, accountNumber)
    .flatMap(({ index, links }) => links.map((link, slot) => ({ index, slot, link })))
    .sort((a, b) => a.link.from - b.link.from);
  const directory: Directory = new Map();
  for (const { index, slot, link } of links) {
    const { deviceId, from, to } = link;
    const earlier = directory.get(deviceId);
    directory.set(deviceId, { lineIndex: index, slot, from, to, earlier });
  }
  return directory;
}

const directories = perFleet(() => new Map<string, Directory>());

export function directoryOf(fleet: Fleet, accountNumber: string): Directory {
  const directory = directories(fleet).get(accountNumber) ?? buildDirectory(fleet, accountNumber);
  directories(fleet).set(accountNumber, directory);
  return directory;
}

/** Where a device was at a time. Its first line also gets the readings from before we knew it. */
export function placeAt(directory: Directory, deviceId: string, at: number): Stay | undefined {
  let stay = directory.get(deviceId);
  while (stay?.earlier && stay.from > at) stay = stay.earlier;
  return stay && (stay.to === null || at < stay.to) ? stay : undefined;
}

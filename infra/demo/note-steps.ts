import { getLine } from '#shared/fleet/contracts';
import { addClientNote, addLineNote } from '#shared/notes/contracts';
import { lines } from '../simulator/records';
import type { DemoStep } from './demo';

const LINE_NOTES = [
  { position: 0, isShared: false, text: 'The roof key is at reception. A visit needs two people.' },
  { position: 0, isShared: true, text: 'We replaced the dish cable and sealed the wall entry.' },
  { position: 12, isShared: false, text: 'Runs on a generator at weekends. Expect short drops.' },
  { position: 13, isShared: true, text: 'The dish was moved to the north mast for a clearer sky.' },
];

const CLIENT_NOTES = [
  { isShared: false, text: 'Their contract renews in June. They asked about two more sites.' },
  { isShared: true, text: 'Our technician visits your sites in the first week of each quarter.' },
];

/** Internal and shared notes, on a few lines and on the first line's client. */
export const writeNotes: DemoStep = {
  name: 'notes',
  async run({ call, simulator }) {
    const fleet = lines(simulator.store).all();
    for (const [number, { position, text, isShared }] of LINE_NOTES.entries()) {
      const serviceLineNumber = fleet[position]?.serviceLineNumber;
      if (!serviceLineNumber) continue;
      const { clientId } = await call(getLine, { serviceLineNumber });
      if (!clientId) continue;
      const requestId = `demo-line-note-${number}`;
      await call(addLineNote, { serviceLineNumber, requestId, text, isShared });
      const ofClient = position === 0 ? CLIENT_NOTES[number] : undefined;
      if (ofClient) {
        await call(addClientNote, {
          clientId,
          requestId: `demo-client-note-${number}`,
          ...ofClient,
        });
      }
    }
  },
};

import { deflateRawSync, inflateRawSync } from 'node:zlib';

/** Whole numbers from 0 up, seven bits a byte, then deflated. */
export function packIntegers(values: number[]): Uint8Array {
  const bytes: number[] = [];
  for (let value of values) {
    // Arithmetic, not shifts: those stop at 32 bits.
    for (; value >= 128; value = Math.floor(value / 128)) bytes.push((value % 128) + 128);
    bytes.push(value);
  }
  return deflateRawSync(Buffer.from(bytes));
}

/** Returns a function that gives the next number each time it is called. */
export function integerReader(packed: Uint8Array): () => number {
  const bytes = inflateRawSync(packed);
  let position = 0;
  return () => {
    let value = 0;
    for (let scale = 1; ; scale *= 128) {
      const byte = bytes[position++];
      if (byte === undefined) throw new Error('Packed telemetry ends too early');
      value += (byte % 128) * scale;
      if (byte < 128) return value;
    }
  };
}

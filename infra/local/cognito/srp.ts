import { createHash, createHmac, getDiffieHellman, hkdfSync, randomBytes } from 'node:crypto';

// Cognito's SRP-6a: the 3072-bit group of RFC 3526, with SHA-256.
const N = BigInt(`0x${getDiffieHellman('modp15').getPrime('hex')}`);
const G = 2n;

const fromHex = (hex: string) => BigInt(`0x${hex}`);

/** Big-endian two's complement, as Cognito's clients write numbers before hashing them. */
function toBytes(value: bigint): Buffer {
  const digits = value.toString(16);
  const even = digits.length % 2 ? `0${digits}` : digits;
  return Buffer.from(/^[89a-f]/.test(even) ? `00${even}` : even, 'hex');
}

function hash(...parts: Buffer[]): bigint {
  return fromHex(createHash('sha256').update(Buffer.concat(parts)).digest('hex'));
}

function power(base: bigint, exponent: bigint): bigint {
  let result = 1n;
  for (let square = base % N, rest = exponent; rest > 0n; rest >>= 1n) {
    if (rest & 1n) result = (result * square) % N;
    square = (square * square) % N;
  }
  return result;
}

const K = hash(toBytes(N), toBytes(G));

export interface Verifier {
  salt: string;
  verifier: string;
}

/** `identity` is the pool id's second half followed by the user's id. */
export function makeVerifier(
  identity: string,
  password: string,
  salt = randomBytes(16).toString('hex'),
): Verifier {
  const secret = createHash('sha256').update(`${identity}:${password}`).digest();
  return { salt, verifier: power(G, hash(toBytes(fromHex(salt)), secret)).toString(16) };
}

/** The server's half of one exchange. */
export function beginExchange(identity: string, stored: Verifier, clientPublicHex: string) {
  const A = fromHex(clientPublicHex);
  const v = fromHex(stored.verifier);
  const b = fromHex(randomBytes(32).toString('hex'));
  const B = (K * v + power(G, b)) % N;

  const isProof = (secretBlock: string, timestamp: string, signature: string) => {
    const u = hash(toBytes(A), toBytes(B));
    const S = power(A * power(v, u), b);
    const key = hkdfSync('sha256', toBytes(S), toBytes(u), 'Caldera Derived Key', 16);
    const expected = createHmac('sha256', Buffer.from(key))
      .update(identity)
      .update(Buffer.from(secretBlock, 'base64'))
      .update(timestamp)
      .digest('base64');
    return A % N !== 0n && expected === signature;
  };
  return { serverPublicHex: B.toString(16), isProof };
}

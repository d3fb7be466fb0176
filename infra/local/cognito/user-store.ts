import { randomUUID } from 'node:crypto';
import * as z from 'zod';
import { SavedFile } from '../saved-file';
import { AwsError } from '../service';
import { REGION } from '../template';
import { makeVerifier } from './srp';

export const POOL_NAME = 'localPool';
export const POOL_ID = `${REGION}_${POOL_NAME}`;

const userSchema = z.object({
  sub: z.string(),
  email: z.string(),
  status: z.enum(['UNCONFIRMED', 'FORCE_CHANGE_PASSWORD', 'CONFIRMED']),
  enabled: z.boolean(),
  password: z.object({ salt: z.string(), verifier: z.string() }),
  /** Hashes of the refresh tokens in use, with their expiry. */
  sessions: z.record(z.string(), z.number()),
  /** The last code e-mailed for a sign-up or a reset. */
  code: z
    .object({ value: z.string(), until: z.number(), failures: z.int() })
    .nullable()
    .default(null),
  offeredTotpSecret: z.string().nullable().default(null),
  totpSecret: z.string().nullable().default(null),
  usesTotp: z.boolean().default(false),
});
export type User = z.infer<typeof userSchema>;

export function attributesOf(user: User) {
  return [
    { Name: 'sub', Value: user.sub },
    { Name: 'email', Value: user.email },
    { Name: 'email_verified', Value: String(user.status !== 'UNCONFIRMED') },
  ];
}

export function describeUser(user: User) {
  const factor = 'SOFTWARE_TOKEN_MFA';
  return {
    Username: user.sub,
    UserStatus: user.status,
    UserAttributes: attributesOf(user),
    ...(user.usesTotp && { UserMFASettingList: [factor], PreferredMfaSetting: factor }),
  };
}

export function wrongPassword(): AwsError {
  return new AwsError('NotAuthorizedException', 'Incorrect username or password.');
}

export class UserStore {
  private readonly file: SavedFile<User[]>;

  constructor(
    path: string,
    readonly minPasswordLength: number,
  ) {
    this.file = new SavedFile(path, z.array(userSchema), () => []);
  }

  get all(): readonly User[] {
    return this.file.value;
  }

  /** By id or e-mail address. */
  find(name: string): User | undefined {
    return this.all.find((user) => user.sub === name || user.email === name.toLowerCase());
  }

  require(name: string): User {
    const user = this.find(name);
    if (!user) throw new AwsError('UserNotFoundException', 'User does not exist.');
    return user;
  }

  create(email: string, password: string, status: User['status']): User {
    if (!z.email().safeParse(email).success) {
      throw new AwsError('InvalidParameterException', 'Username should be an email.');
    }
    if (this.find(email)) {
      throw new AwsError(
        'UsernameExistsException',
        'An account with the given email already exists.',
      );
    }
    const sub = randomUUID();
    const user = userSchema.parse({
      sub,
      email: email.toLowerCase(),
      status,
      enabled: true,
      password: this.verifierOf(sub, password),
      sessions: {},
    });
    this.file.value.push(user);
    this.file.save();
    return user;
  }

  update(user: User, changes: Partial<User>): void {
    Object.assign(user, changes);
    this.file.save();
  }

  remove(user: User): void {
    this.file.value = this.all.filter((each) => each !== user);
    this.file.save();
  }

  setPassword(user: User, password: string, status: User['status'] = 'CONFIRMED'): void {
    this.update(user, { password: this.verifierOf(user.sub, password), status, code: null });
  }

  hasPassword({ sub, password }: User, tried: string): boolean {
    return makeVerifier(POOL_NAME + sub, tried, password.salt).verifier === password.verifier;
  }

  private verifierOf(sub: string, password: string) {
    if (password.length < this.minPasswordLength) {
      const message = 'Password does not conform to policy: Password not long enough';
      throw new AwsError('InvalidPasswordException', message);
    }
    return makeVerifier(POOL_NAME + sub, password);
  }
}

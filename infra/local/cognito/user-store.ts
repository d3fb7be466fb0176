import { randomUUID } from 'node:crypto';
import * as z from 'zod';
import { SavedFile } from '../saved-file';
import { AwsError } from '../service';
import { makeVerifier } from './srp';

export const POOL_NAME = 'localPool';

const userSchema = z.object({
  sub: z.string(),
  email: z.string(),
  status: z.enum(['FORCE_CHANGE_PASSWORD', 'CONFIRMED']),
  enabled: z.boolean(),
  password: z.object({ salt: z.string(), verifier: z.string() }),
  /** Hashes of the refresh tokens in use, with their expiry. */
  sessions: z.record(z.string(), z.number()),
});
export type User = z.infer<typeof userSchema>;

export function attributesOf(user: User) {
  return [
    { Name: 'sub', Value: user.sub },
    { Name: 'email', Value: user.email },
    { Name: 'email_verified', Value: 'true' },
  ];
}

export class UserStore {
  private readonly file: SavedFile<User[]>;

  constructor(
    path: string,
    private readonly minPasswordLength: number,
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
    if (this.find(email)) throw new AwsError('UsernameExistsException', 'User already exists');
    const sub = randomUUID();
    const user = {
      sub,
      email: email.toLowerCase(),
      status,
      enabled: true,
      password: this.verifierOf(sub, password),
      sessions: {},
    };
    this.file.value.push(user);
    this.file.save();
    return user;
  }

  update(user: User, changes: Partial<User>): void {
    Object.assign(user, changes);
    this.file.save();
  }

  setPassword(user: User, password: string): void {
    this.update(user, { password: this.verifierOf(user.sub, password), status: 'CONFIRMED' });
  }

  private verifierOf(sub: string, password: string) {
    if (password.length < this.minPasswordLength) {
      const message = 'Password does not conform to policy: Password not long enough';
      throw new AwsError('InvalidPasswordException', message);
    }
    return makeVerifier(POOL_NAME + sub, password);
  }
}

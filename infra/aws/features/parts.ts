import type { Api } from '../api';
import type { Backbone } from '../backbone';
import type { Background } from '../background';
import type { Hosting } from '../hosting';
import type { Settings } from '../settings';
import type { SignIn } from '../sign-in';

/** The core of the stack, which each feature adds its own resources and grants to. */
export interface Parts {
  settings: Settings;
  backbone: Backbone;
  signIn: SignIn;
  api: Api;
  background: Background;
  hosting: Hosting;
}

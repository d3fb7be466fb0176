export { buildForLocalHost as setup } from '../../infra/build/local-build';

import { openApiDocument } from '#shared/api/openapi';
import { operations } from '#shared/api/operations';
import { getOpenApi, getWebConfig } from '#shared/system/contracts';
import { publicRoute } from '../platform/route';
import { optionalSetting, setting } from '../platform/settings';

export const systemRoutes = [
  publicRoute(getOpenApi, async () => openApiDocument(operations)),

  publicRoute(getWebConfig, async () => ({
    apiOrigin: setting('API_ORIGIN'),
    brandName: setting('BRAND_NAME'),
    logoUrl: optionalSetting('LOGO_URL'),
    passwordMinLength: Number(setting('PASSWORD_MIN_LENGTH')),
    signUpEnabled: setting('SIGN_UP') === 'true',
    emailSignInEnabled: setting('EMAIL_SIGN_IN') === 'true',
    userPoolId: setting('USER_POOL_ID'),
    userPoolClientId: setting('USER_POOL_CLIENT_ID'),
    userPoolEndpoint: optionalSetting('USER_POOL_ENDPOINT'),
  })),
];

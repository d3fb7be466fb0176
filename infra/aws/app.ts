import { App, Validations } from 'aws-cdk-lib';
import { AwsSolutionsChecks } from 'cdk-nag';
import { buildAssets } from '../build/assets';
import { PortalStack } from './portal-stack';
import { localSettings } from './settings';

await buildAssets();

const app = new App();
Validations.of(app).addPlugins(new AwsSolutionsChecks(app));
new PortalStack(app, localSettings);

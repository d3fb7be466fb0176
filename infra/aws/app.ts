import { buildAssets } from '../build/assets';
import { checkedApp } from './checked-app';
import { localSettings } from './settings';

await buildAssets();
checkedApp(localSettings);

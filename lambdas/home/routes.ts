import { getMoneyFigures, getSetUp } from '#shared/home/contracts';
import { route } from '../platform/route';
import { moneyFigures } from './money-figures';
import { readSetUp } from './set-up';

export const homeRoutes = [route(getMoneyFigures, moneyFigures), route(getSetUp, readSetUp)];

import { defineService } from '../service';

export const stepFunctions = defineService({}, () => ({}));

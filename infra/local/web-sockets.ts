import { defineService } from './service';

export const webSockets = defineService({}, () => ({}));

import { defineService } from './service';

export const places = defineService({}, () => ({}));

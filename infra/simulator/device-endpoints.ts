import type { Endpoints } from './endpoint';

export const deviceEndpoints: Endpoints = {};

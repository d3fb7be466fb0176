import type { Endpoints } from './endpoint';

export const routerEndpoints: Endpoints = {};

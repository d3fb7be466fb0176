import type { Endpoints } from './endpoint';

export const provisioningEndpoints: Endpoints = {};

import type { Endpoints } from './endpoint';

export const planEndpoints: Endpoints = {};

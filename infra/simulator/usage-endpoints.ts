import type { Endpoints } from './endpoint';

export const usageEndpoints: Endpoints = {};

export function newZlibGuard(): Int32Array;
export function guardZlib(guard: Int32Array): void;
export function shutOutOfZlib(guard: Int32Array): Promise<void>;

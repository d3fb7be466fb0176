import type { IConstruct } from 'constructs';

/** Every construct of a class below `scope`, in the order of their creation. */
export function findAll<Found extends IConstruct>(
  scope: IConstruct,
  type: abstract new (...args: never[]) => Found,
): Found[] {
  return scope.node.findAll().filter((each): each is Found => each instanceof type);
}

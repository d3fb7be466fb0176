import { readFileSync } from 'node:fs';
import * as z from 'zod';

export const REGION = 'us-east-1';
export const ACCOUNT = '000000000000';

export function arn(service: string, resource: string): string {
  return `arn:aws:${service}:${REGION}:${ACCOUNT}:${resource}`;
}

/** What `Ref` and `Fn::GetAtt` give for a resource. Locally its logical id is its name. */
export type Naming = (id: string, origin: string) => Record<string, string>;

export const plainName: Naming = (id) => ({ Ref: id });

const templateSchema = z.object({
  Resources: z.record(
    z.string(),
    z.object({
      Type: z.string(),
      Properties: z.unknown().optional(),
      Metadata: z.record(z.string(), z.unknown()).default({}),
    }),
  ),
  Outputs: z.record(z.string(), z.object({ Value: z.unknown() })).default({}),
});

const PSEUDO_PARAMETERS: Record<string, string> = {
  'AWS::Region': REGION,
  'AWS::AccountId': ACCOUNT,
  'AWS::Partition': 'aws',
  'AWS::URLSuffix': 'amazonaws.com',
  'AWS::StackName': 'StarlinkPortal-local',
};

const strings = z.array(z.string());

/** The synthesized CloudFormation template, with its references resolved to local names. */
export class Template {
  private readonly document: z.infer<typeof templateSchema>;

  constructor(
    path: string,
    private readonly namings: Record<string, Naming>,
    private readonly origin: string,
  ) {
    this.document = templateSchema.parse(JSON.parse(readFileSync(path, 'utf8')));
    for (const [id, { Type }] of Object.entries(this.document.Resources)) {
      if (!namings[Type]) throw new Error(`The local host does not support ${Type} (${id})`);
    }
  }

  /** The resources of a type, with the properties that `schema` declares. */
  resources<Schema extends z.ZodObject>(type: string, schema: Schema) {
    const ofType = Object.entries(this.document.Resources).filter(([, each]) => each.Type === type);
    return ofType.map(([id, { Properties, Metadata }]) => {
      const properties = Object.entries(Properties ?? {})
        .filter(([name]) => name in schema.shape)
        .map(([name, value]) => [name, this.resolve(value)]);
      return { id, metadata: Metadata, properties: schema.parse(Object.fromEntries(properties)) };
    });
  }

  output(name: string): string {
    return z.string().parse(this.resolve(this.document.Outputs[name]?.Value));
  }

  attribute(id: string, name: string): string {
    const naming = this.namings[this.document.Resources[id]?.Type ?? ''];
    const value = PSEUDO_PARAMETERS[id] ?? naming?.(id, this.origin)[name];
    if (value === undefined) throw new Error(`The local host cannot resolve ${name} of ${id}`);
    return value;
  }

  private resolve(value: unknown): unknown {
    if (Array.isArray(value)) return value.map((each) => this.resolve(each));
    if (typeof value !== 'object' || value === null) return value;
    const entries = Object.entries(value).map(([key, each]) => [key, this.resolve(each)] as const);
    const [key = '', argument] = entries[0] ?? [];
    const isIntrinsic = entries.length === 1 && (key === 'Ref' || key.startsWith('Fn::'));
    return isIntrinsic ? this.intrinsic(key, argument) : Object.fromEntries(entries);
  }

  private intrinsic(name: string, argument: unknown): unknown {
    switch (name) {
      case 'Ref':
        return this.attribute(z.string().parse(argument), 'Ref');
      case 'Fn::GetAtt':
        return this.attribute(...z.tuple([z.string(), z.string()]).parse(argument));
      case 'Fn::Join': {
        const [separator, parts] = z.tuple([z.string(), strings]).parse(argument);
        return parts.join(separator);
      }
      default:
        throw new Error(`The local host does not support ${name}`);
    }
  }
}

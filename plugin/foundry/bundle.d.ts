// `bundle.js` is written when the system is packaged, by `bridge/holdtheline/server/foundry/package.py`.
import type { Description, Json } from "../common/types.js";

declare const bundle: {
  messages: Record<string, Record<string, string>>;
  rulesets: Record<string, { description: Description; catalogue: Record<string, Record<string, Json>> }>;
  macros: { id: string; icon: string; command: string }[];
};
export default bundle;

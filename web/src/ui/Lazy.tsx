import type { ComponentType } from "preact";
import { useLoad } from "../net/hooks";

/** A component whose code is fetched only when it is first shown. */
export function lazy<Props extends object>(load: () => Promise<{ default: ComponentType<Props> }>) {
  return (props: Props) => {
    const { data } = useLoad("code", load);
    return data ? <data.default {...props} /> : null;
  };
}

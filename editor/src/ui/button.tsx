import type { LucideIcon } from "lucide-preact";
import type { ComponentProps, VNode } from "preact";
import "./button.css";

interface Props extends Omit<ComponentProps<"button">, "icon"> {
  readonly icon?: LucideIcon;
  readonly look?: "plain" | "quiet" | "primary";
  /** The second click of a double click is ignored, even if the first has put this button under the pointer. */
  readonly once?: boolean;
}

export function Button({ icon: Icon, look = "plain", once, children, onClick, ...rest }: Props): VNode {
  const click: Props["onClick"] = (event) => (once && event.detail > 1 ? event.preventDefault() : onClick?.(event));
  return (
    <button type="button" class={`button ${look}`} onClick={click} {...rest}>
      {Icon && <Icon />}
      {children}
    </button>
  );
}

export function IconButton({ label, ...rest }: Props & { readonly icon: LucideIcon; readonly label: string }): VNode {
  return <Button look="quiet" aria-label={label} title={label} data-square {...rest} />;
}

import type { LucideIcon } from "lucide-preact";
import type { ComponentProps, VNode } from "preact";
import "./button.css";

interface Props extends Omit<ComponentProps<"button">, "icon"> {
  readonly icon?: LucideIcon;
  readonly look?: "plain" | "quiet" | "primary";
}

export function Button({ icon: Icon, look = "plain", children, ...rest }: Props): VNode {
  return (
    <button type="button" class={`button ${look}`} {...rest}>
      {Icon && <Icon />}
      {children}
    </button>
  );
}

export function IconButton({ label, ...rest }: Props & { readonly icon: LucideIcon; readonly label: string }): VNode {
  return <Button look="quiet" aria-label={label} title={label} data-square {...rest} />;
}

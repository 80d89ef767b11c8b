/** Markup in which whatever is filled in stays text, so that a name cannot become a tag. */

export class Html {
  constructor(readonly text: string) {}
}

type Filling = Html | string | number | false | undefined | readonly Filling[];

function markup(filling: Filling): string {
  if (filling instanceof Html) return filling.text;
  if (Array.isArray(filling)) return filling.map(markup).join("");
  if (filling === false || filling === undefined) return "";
  return String(filling).replace(
    /[&<>"]/g,
    (letter) => `&${{ "&": "amp", "<": "lt", ">": "gt", '"': "quot" }[letter]};`,
  );
}

export function html(parts: TemplateStringsArray, ...fillings: readonly Filling[]): Html {
  return new Html(parts.map((part, index) => part + markup(fillings[index])).join(""));
}

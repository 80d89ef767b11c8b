/** What a word on the command line looks like. */

export const DATA_FILE = /\.(ya?ml|json)$/i;
export const CODE_FILE = /\.[cm]?[jt]sx?$/i;
export const INSTALLED = /[\\/]node_modules[\\/]/;

/** As opposed to a name such as `rpg` or `easy`. */
export const isPath = (name: string): boolean => /[./\\]/.test(name);

/** Splits `wolf.yaml:hard` at the colon. */
export function splitSetting(name: string): [file: string, setting?: string] {
  const [, file = name, setting] = /^(.+\.(?:ya?ml|json)):([^/\\]+)$/i.exec(name) ?? [];
  return [file, setting];
}

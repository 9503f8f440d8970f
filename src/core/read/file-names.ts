export const isGzipName = (name: string): boolean => /\.gz$/i.test(name);

/** A directory is read without its hidden files and folders, such as `.git` and `.DS_Store`. */
export const isHiddenName = (name: string): boolean => name.startsWith('.');

/** The order of the files in a directory: `2.json` is before `10.json`. */
export const compareFileNames = (a: string, b: string): number => a.localeCompare(b, 'en', { numeric: true });

/** One section of a page in `docs/`, converted at build time. */
export interface ManualSection {
  id: string;
  title: string;
  html: string;
}

/** What a run needs of a file system. The package's `#files` import picks Node's, or a refusal elsewhere. */
export interface Files {
  read(path: string | URL): string;
  /** Whether writing there would replace anything. */
  holdsData(path: string): boolean;
  /**
   * Refuses at once a path that cannot be written, or that is the same file as one of the `others`.
   * The function that it gives writes the file whole or not at all.
   */
  writer(path: string, others?: readonly string[]): (text: string) => void;
}

const CAUSES: Readonly<Record<string, string>> = {
  EISDIR: 'it is a folder',
  ENOTDIR: 'a part of the path is no folder',
  EACCES: 'permission is denied',
  EROFS: 'the disk is read-only',
  ENOSPC: 'the disk is full',
  ENAMETOOLONG: 'the name is too long',
};

/** Why a file could not be used, in plain words. `sought` is what may be missing. */
export const causeOf = ({ code = '', message }: NodeJS.ErrnoException, sought: 'file' | 'folder'): string =>
  code === 'ENOENT' ? `there is no such ${sought}` : (CAUSES[code] ?? message);

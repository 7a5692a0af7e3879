let hasFilesToWrite = false;

/** From now on, a reader that leaves does not end the command. */
export function outliveReader(): void {
  hasFilesToWrite = true;
}

/** A reader that has seen enough, such as `head`, closes the pipe. That ends a command which only prints. */
export function allowClosedPipes(): void {
  for (const stream of [process.stdout, process.stderr]) {
    stream.on('error', (error: NodeJS.ErrnoException) => {
      if (error.code !== 'EPIPE') throw error;
      if (stream === process.stdout && !hasFilesToWrite) process.exit();
    });
  }
}

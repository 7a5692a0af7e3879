const LARGEST_BLOCK = 2 ** 16;

/** A list of numbers of unknown length. It grows by blocks, so that no row is copied more than once. */
export class Growing {
  length = 0;
  #full: Float64Array[] = [];
  #block: Float64Array = new Float64Array(16);
  #used = 0;

  push(value: number): void {
    if (this.#used === this.#block.length) {
      this.#full.push(this.#block);
      this.#block = new Float64Array(Math.min(this.length, LARGEST_BLOCK));
      this.#used = 0;
    }
    this.#block[this.#used++] = value;
    this.length++;
  }

  /** All the numbers. The list is spent after this. */
  close(): Float64Array {
    const all = new Float64Array(this.length);
    let end = 0;
    for (const block of [...this.#full.splice(0), this.#block.subarray(0, this.#used)]) {
      all.set(block, end);
      end += block.length;
    }
    return all;
  }
}

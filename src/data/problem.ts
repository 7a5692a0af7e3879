export interface Column {
  readonly name: string;
  readonly values: Float64Array;
}

/** The rows that a search learns from. Plain data, so it crosses threads; every value is finite. */
export interface Problem {
  readonly rows: number;
  readonly inputs: readonly Column[];
  readonly target: Column;
  /** One positive weight for each row. Absent, all rows count alike. */
  readonly weights?: Float64Array;
}

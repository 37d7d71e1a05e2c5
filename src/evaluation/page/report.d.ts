// The data of the report, as report_data.cpp writes it.

interface Totals {
  method: string;
  noise: string | null;
  snr: number | null;
  tested: number;
  right: number;
  /** When this is null, so are the interval and the figures by split. */
  accuracy: number | null;
  low: number;
  high: number;
  refused: number | null;
  unknown_tested: number;
  unknown_refused: number | null;
  split_mean: number;
  split_deviation: number;
  train_seconds: number;
}

interface Part {
  tested: number;
  right: number;
  refused: number;
}

interface MainScore extends Totals {
  classes: (Part & { label: string; recall: number; examples: number })[];
  /** The weakest first. */
  groups: (Part & { group: string; accuracy: number })[];
  group_count: number;
  members: { name: string; weight: number; accuracy: number; only_right: number }[];
}

interface OperatingPoint {
  refused: number;
  wrong: number;
  unknown_accepted: number;
}

type FindingKind = "mislabelled" | "two_labels" | "duplicate" | "trained_on" | "silent" | "clipped";

interface Finding {
  kind: FindingKind;
  exhibit: number;
  best?: string;
  same_as?: string;
}

interface MatrixCell {
  row: number;
  column: number;
  count: number;
  examples: { exhibit: number; confidence: number; refused: boolean }[];
}

interface Exhibit {
  path: string;
  label: string;
  group: string;
  picture?: string;
  sound?: string;
}

interface ReportData {
  title: string;
  protocol: string;
  input: string;
  by_group: boolean;
  splits: number;
  examples: number;
  class_count: number;
  warnings: string[];
  score: MainScore;
  scores: Totals[];
  trade: { curve: OperatingPoint[]; own: OperatingPoint };
  findings: Finding[];
  finding_counts: Partial<Record<FindingKind, number>>;
  matrix: { labels: string[]; cells: MatrixCell[] };
  exhibits: Exhibit[];
}

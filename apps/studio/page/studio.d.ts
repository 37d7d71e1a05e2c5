// The replies of the endpoints, as endpoints.cpp writes them.

type Kind = "sound" | "picture" | "series";

interface ClassListing {
  label: string;
  examples: string[];
}

interface FolderListing {
  folder: string;
  kind: Kind | null;
  input: string;
  most_upload_bytes: number;
  stamp: string;
  classes: ClassListing[];
}

interface ModelSummary {
  stamp: string;
  seconds: number;
  classes: string[];
  examples: number;
  held_out: number;
  held_out_right: number;
  weak_classes: string[];
  warnings: string[];
}

interface WorkStatus {
  task: "train" | "report" | null;
  stage: string;
  done: number;
  error: string | null;
  model: ModelSummary | null;
  report: { stamp: string } | null;
}

interface Prediction {
  label: string | null;
  best: string;
  confidence: number;
  candidates: { label: string; probability: number }[];
}

// The scope of an audio worklet, which TypeScript's own libraries leave out.
declare class AudioWorkletProcessor {
  readonly port: MessagePort;
}
declare function registerProcessor(name: string, processor: new () => AudioWorkletProcessor): void;

// The data that engine/page_data.cpp writes. A board is an SVG document, or empty.

export interface CatalogueEntry {
  name: string;
  heading: string;
  summary: string;
  rules: string;
  notation: string;
  options: string[];
  /** With `position`, an example. */
  game: string;
  position: string;
  board: string;
}

export interface RatedMove {
  /** Whose it is, and after which roll. */
  group: string;
  name: string;
  leadsTo: string;
  /** Where it leads, if that is one position of the same game. */
  position: string | null;
  board: string;
  best: boolean;
  /** For the player who moves. */
  rating: string;
  /** Of the position that it leads to. */
  value: string;
}

export interface Report {
  verdict: string;
  quantity: string;
  findings: [quantity: string, value: string][];
  moves: RatedMove[];
  notes: string[];
  working: string;
}

export interface Solution {
  game: string;
  position: string;
  board: string;
  playable: boolean;
  report?: Report;
  /** Where there is no report, the page adds what the command line prints. */
  text?: string;
}

/** What tools/build.js writes to catalogue.json. */
export interface Catalogue {
  games: CatalogueEntry[];
  /** The manual's example files, by name. */
  examples: Record<string, string>;
}

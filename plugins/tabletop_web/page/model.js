// The types of what the page is sent. tabletop/presentation/model.py says what each field means.

/**
 * @typedef {string} Code A card.
 * @typedef {(string | {card: Code} | {seat: number, name: string})[]} Text
 *
 * @typedef {{card: Code | null, group: number | null, played_by: number | null, tag: string,
 *   is_named: boolean, is_new: boolean, is_turned: boolean, is_stuck: boolean}} TableCard
 * @typedef {{key: string, label: Text, size: number, cards: TableCard[], groups: Text[],
 *   note: Text, value: Text, pips: number | null, is_ordered: boolean, is_numbered: boolean,
 *   is_face_up: boolean, is_thrown: boolean, is_covered: boolean}} Spot
 * @typedef {"hand" | "fan" | "row" | "stack" | "trick" | "columns" | "melds" | "grid" | "dice"
 *   | "sheet" | "line"} Role
 * @typedef {{name: string, label: Text, role: Role, seats: number[], spots: Spot[],
 *   columns: number}} Area
 * @typedef {{name: string, text: Text, seats: number[],
 *   role: "text" | "chips" | "badge" | "dealer" | "out"}} Readout
 * @typedef {{source: string, target: string, cards: (Code | null)[], place: number | null}} Flight
 *
 * @typedef {{kind: "move" | "cards" | "announce" | "emote" | "hand" | "end", text: Text,
 *   seat: number | null, remark: string}} Line
 * @typedef {{title: Text, lines: Line[], cards: Code[], gains: number[]}} Pause
 *
 * @typedef {{label: Text, verb: string, move: string | null, next: Choice | null, note: Text,
 *   question: Text, is_button: boolean, card: Code | null, spot: string | null,
 *   place: number | null, seat: number | null, is_by_picks: boolean}} Branch
 * @typedef {{label: Text, numbers: number[], prefix: string, usual: number,
 *   suggestions: [Text, number][]}} Amounts
 * @typedef {{label: Text, cards: Code[], count: number, move: string | null,
 *   question: Text, prefix: string, dice: string[], spot: string | null, note: Text}} Selection
 * @typedef {Code | number} Pick A card, or the face of a die.
 * @typedef {{picks: Pick[], selections: Selection[], additions: Pick[]}} Verdict
 * @typedef {{prompt: Text, branches: Branch[], amounts: Amounts | null,
 *   selections: Selection[]}} Choice
 * @typedef {{label: Text, meaning: Text, move: string, cards: Code[], dice: number[]}} Hint
 *
 * @typedef {{name: string, symbol: string, emblem: string, ink: string}} Suit
 * @typedef {{name: string, index: string, suit: Suit | null, ink: string, pips: number,
 *   figure: string, caption: string, by_suit: number, by_rank: number, text: string,
 *   printed: [string, string][], image: string, ends: number[]}} Face
 */

/**
 * The frame's choice is `asked`. `totals` and `last_trick` come only when they change.
 * `held` comes while a move of ours waits for its turn, and has that move's cards.
 * @typedef {{areas: Area[], readouts: Readout[], scores: number[], earlier_scores: number[],
 *   lines: Line[], flights: Flight[], beats: number, pause: Pause | null, to_move: number | null,
 *   asked: Choice | null, is_over: boolean, winners: number[], totals?: number[][],
 *   last_trick?: Area | null, held?: Code[]}} Frame
 */

/**
 * A frame as it is sent, in which a number stands for that area of the frame before.
 * @typedef {Omit<Frame, "areas"> & {areas: (Area | number)[]}} Moment
 */

/**
 * @typedef {Record<Code, Face>} Faces
 * @typedef {{type: "welcome", title: string, rules: {title: string, paragraphs: string[]}[],
 *   suits: Suit[], score_name: string, track: number | null, lowest_wins: boolean,
 *   emotes: string[], seat: number | null, pace: number, deck: "plain" | "worded" | "tiles",
 *   seats: {name: string, is_human: boolean, team: number}[], game: number, version: string,
 *   watching?: string, has_lobby?: true}} Welcome `watching` is a link, and comes only in a card
 *   room. `has_lobby` comes only in a static site.
 * @typedef {{type: "update", turn: number[], afresh: boolean, can_undo: boolean, faces: Faces,
 *   made: number, said: number[], moments?: Moment[], log?: Line[], talk?: Line[]}} Update
 * @typedef {{present: number[], watchers: number, host: number | null, gone: number[],
 *   stand_ins: number[], preparing: number | null, levels: string[], level: string | null}} Status
 * @typedef {Welcome | Update | {type: "status"} & Status | {type: "done", id: number}
 *   | {type: "hint", turn: number[], hints: Hint[], faces: Faces}
 *   | {type: "verdict", turn: number[], faces: Faces} & Verdict
 *   | {type: "refusal" | "notice", text: string, words?: Text, faces?: Faces}} Message
 */

export {};

// The shapes of what the desk says. The protocol is private: `src/desk.rs` is its other end.

/** @import { Gesture, Picture } from "./board/picture.js" */

/**
 * @typedef {object} OptionSpec
 * @property {string} name
 * @property {"rule" | "start" | "display" | "solve" | "generate"} scope
 * @property {string} help
 * @property {string | null} value
 * @property {string[]} choices
 * @property {string | null} default
 *
 * @typedef {object} Game
 * @property {string} name
 * @property {string} title
 * @property {string} rules
 * @property {string[]} sides
 * @property {boolean} hides
 * @property {boolean} is_dealt
 * @property {boolean} has_solver
 * @property {OptionSpec[]} options
 * @property {[string, string][]} players
 * @property {string[]} extensions
 * @property {Picture | null} cover
 *
 * @typedef {{games: Game[], has_store: boolean, largest_file: number}} Hello
 * @typedef {{id: string, screen: string, label: {game: string, title: string, detail: string}}} Kept
 * @typedef {{name: string, text: string, dropped: string[]}} Download
 * @typedef {"First" | "Second"} Side
 * @typedef {{Turn?: Side}} Status
 */

/**
 * @template View, Event
 * @typedef {object} Report How a sitting stands. An event that carries nothing has `true`.
 * @property {string} id
 * @property {string} screen
 * @property {number} revision
 * @property {number} serial
 * @property {View & {doing: string | null}} view
 * @property {Event[]} events
 * @property {string | null} refusal
 * @property {boolean} [is_idle]
 */

/**
 * @typedef {object} PlayView
 * @property {string} game
 * @property {Picture} board
 * @property {"person" | "computer" | "paused" | "marking" | "over"} phase
 * @property {Status} status
 * @property {string} summary
 * @property {string[]} players
 * @property {{number: string, shown: string, side: Side}[]} history
 * @property {string[]} dead
 * @property {boolean} can_undo
 * @property {boolean} can_redo
 * @property {string | null} doing
 *
 * @typedef {object} PlayEvent
 * @property {{announcement: string, gesture: Gesture | null}} [moved]
 * @property {{shown: string, reason: string, gesture: Gesture | null} | null} [hint]
 * @property {{summary: string}} [solved]
 * @property {Side} [stuck]
 * @property {true} [endless]
 * @property {true} [stepped]
 * @property {string[]} [marked]
 * @property {string} [ended]
 */

/**
 * @typedef {object} TreeNode
 * @property {number} id
 * @property {number | null} parent
 * @property {number[]} children
 * @property {number} ply
 * @property {string} label
 * @property {string} number
 * @property {boolean} has_comment
 *
 * @typedef {{ply: number, node: number, mark: "inaccuracy" | "mistake" | "blunder" | null}} Judgement
 * @typedef {{side: string, inaccuracies: number, mistakes: number, blunders: number}} Summary
 * @typedef {{move: string, shown: string, result: string, chance: number}} Candidate
 *
 * @typedef {object} ReviewView
 * @property {string} game
 * @property {Picture} board
 * @property {string} summary
 * @property {string | null} turn The side to move, in a game of two.
 * @property {number} node
 * @property {TreeNode[]} nodes
 * @property {string} comment
 * @property {[string, string][]} tags
 * @property {boolean} is_analysing
 * @property {Candidate[]} candidates
 * @property {Judgement[] | null} judged
 * @property {Summary[]} summaries
 * @property {[number, number][]} chances
 * @property {number} remaining
 * @property {{words: string, places: string[], better: string[]} | null} remark
 * @property {string | null} doing
 *
 * @typedef {{moved?: {narration: string, gesture: Gesture | null}, judged?: true, puzzles?: number}} ReviewEvent
 */

/**
 * @typedef {object} ExerciseView
 * @property {Picture} board
 * @property {string} title
 * @property {string} author
 * @property {number} level
 * @property {string} goal
 * @property {string} introduction
 * @property {string} learner
 * @property {"Opening" | "Going" | "Solved" | "Failed"} progress
 * @property {string[]} comments
 * @property {string | null} verdict
 * @property {{step: string, words: string, places: string[]}[]} hints
 *
 * @typedef {object} ExerciseEvent
 * @property {true} [posed]
 * @property {true} [rewound]
 * @property {{narration: string, gesture: Gesture | null, comment: string, board: Picture}} [moved]
 * @property {{words: string}} [hinted]
 * @property {{words: string, comment: string}} [ended]
 *
 * @typedef {{level: number, rating: number, solved: number, puzzles: number, to_next_level: number}} Standing
 * @typedef {{puzzles: number, solved: number, seconds: number}} Run
 *
 * @typedef {object} SolveView A learner's sitting has a profile, and a pack's has a count.
 * @property {string} game
 * @property {ExerciseView | null} exercise
 * @property {string | null} doing
 * @property {string | null} [nothing_left]
 * @property {string} [profile]
 * @property {Standing} [standing]
 * @property {{number: number, run: Run} | null} [run]
 * @property {{rating: number, themes: string[]} | null} [listing]
 * @property {number} [number]
 * @property {number} [count]
 *
 * @typedef {{
 *   exercise?: ExerciseEvent,
 *   recorded?: {rating_change: number},
 *   "level-reached"?: number,
 *   "nothing-left"?: string,
 *   "run-ended"?: {run: Run, best: Run | null},
 * }} SolveEvent
 *
 * @typedef {{id: number, title: string, level: number, collection: string, state?: string}} Entry
 *
 * @typedef {object} Catalogue
 * @property {Entry[]} entries
 * @property {Standing} [standing]
 * @property {number[]} [ratings]
 * @property {{name: string}[]} [weak_themes]
 * @property {Run | null} [best_run]
 */

/**
 * @typedef {object} Draft
 * @property {string} game
 * @property {string} position
 * @property {number} level
 * @property {string} [title]
 * @property {string} [author]
 * @property {string} [collection]
 * @property {string} [goal]
 * @property {string} [comment]
 * @property {string} [idea]
 * @property {Record<string, string>} [terms]
 * @property {{place: string, symbol: string | {Label: string}}[]} [marks]
 *
 * @typedef {object} EditorView
 * @property {Picture} board
 * @property {Draft} puzzle
 * @property {{piece: string, holds: string | null, svg: string | null}[]} palette
 * @property {string[]} sides
 * @property {string | null} turn
 * @property {{moves: string[], right: boolean, comment: string}[]} lines
 * @property {string[]} line
 * @property {number | null} listed_as The line that has just the open line's moves.
 * @property {boolean} is_line_new Whether the open line has a move that no line has.
 * @property {string | null} note
 * @property {NonNullable<Draft["marks"]>} marks
 * @property {string | null} fault
 * @property {{is_sound: boolean, words: string[]} | null} audit
 * @property {boolean} is_saved
 * @property {number | null} stored_as
 * @property {string | null} doing
 *
 * @typedef {{moved?: Gesture | null, clashed?: string, saved?: {id: number, merged: string[], overruled: string | null}}} EditorEvent
 */

export {};

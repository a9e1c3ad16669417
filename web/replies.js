// The fields of the routes' replies that the page reads. openapi.yaml has them all.

/**
 * @typedef {Record<string, string | number | undefined>} Options
 * @typedef {{code: string, message: string, key?: string}} CaseError
 * @typedef {[number, number, number, number]} Bounds
 * @typedef {Place & {what: string}} SetAside
 * @typedef {{cell: string, from: number, to: number}} Edit
 * @typedef {{cells: string[], from: number, to: number}} SumEdit
 * @typedef {{cell: string, digit: number}} Candidate
 * @typedef {{name: string, value: unknown, holds?: string}} Column
 *
 * @typedef {object} Place
 * @property {string} [file]
 * @property {string} [sheet]
 * @property {number} [page]
 * @property {number} [line]
 * @property {string} [number]
 * @property {string} [folio]
 * @property {Bounds} [bounds]
 * @property {number} [turn]
 * @property {string} [heading]
 * @property {number} [table]
 *
 * @typedef {object} Constraint
 * @property {string} type
 * @property {string[]} [cells]
 * @property {number} [sum]
 * @property {number[]} [digits]
 * @property {number} [value]
 * @property {number} [bulb]
 *
 * @typedef {object} Violation
 * @property {string} rule
 * @property {string[]} cells
 * @property {string} message
 * @property {string} key
 * @property {string} name This and the next four are only for the page.
 * @property {boolean} in_answer
 * @property {Place | null} at
 * @property {string | null} remedy What to change in the file, if no edit of the puzzle mends it.
 * @property {string | null} level The level to print.
 * @property {number} [same_as]
 * @property {Place & {id?: string}} [other]
 *
 * @typedef {{cells: string[], digit: number}} LinkEnd
 * @typedef {{from: LinkEnd, to: LinkEnd, kind: "strong" | "weak"}} Link
 *
 * @typedef {object} Step
 * @property {string} technique
 * @property {number} rating
 * @property {Candidate[]} placements
 * @property {Candidate[]} eliminations
 * @property {string[]} cells
 * @property {{cells: string[]}[]} [houses]
 * @property {Link[]} [links]
 * @property {string} text
 *
 * @typedef {object} Solved
 * @property {boolean} valid
 * @property {number} clues
 * @property {string[]} symmetries
 * @property {Violation[]} violations
 * @property {(Violation | CaseError)[]} accepted
 * @property {"unique" | "multiple" | "none" | "clash"} status
 * @property {string | null} solution
 * @property {string} other_solution
 *
 * @typedef {object} Repaired
 * @property {"unchanged" | "repaired" | "impossible"} status
 * @property {Edit[]} edits
 * @property {Edit[][]} alternatives
 * @property {SumEdit[]} sums
 * @property {SumEdit[]} alternative_sums
 * @property {boolean} optimal
 * @property {string} reason
 * @property {string} solution
 *
 * @typedef {object} Fields
 * @property {{}} validate
 * @property {Solved} solve
 * @property {Repaired} repair
 * @property {{rating: number | null, at_least: number, grade: string | null}} rate
 * @property {{steps: Step[], solved: boolean}} explain
 * @property {{solution: string}} generate
 *
 * @typedef {object} AsRead
 * @property {string} [symbols]
 * @property {string} [answer]
 * @property {string} [text]
 * @property {string} [answer_text]
 * @property {Column[]} [columns]
 * @property {boolean} [spare_answer]
 * @property {boolean} [off_page]
 * @property {boolean} [numbers]
 * @property {string} [gist]
 * @property {[string, string]} [round_level]
 * @property {{words?: boolean, doubts?: Bounds[]}} [in_book]
 *
 * @typedef {object} Identity
 * @property {string} [id]
 * @property {string} [level]
 * @property {string} [grid]
 * @property {string} [box]
 * @property {string} [regions]
 * @property {string | string[]} [overlap]
 * @property {Constraint[]} [constraints]
 * @property {string} [ruleset]
 * @property {Place} [answer_at]
 * @property {string[]} [notes]
 * @property {CaseError} [error]
 * @property {AsRead} [as_read]
 *
 * @typedef {Place & Identity} Head
 */

/**
 * A result. One with an `error` has none of the fields of its route.
 * @template {keyof Fields} Route
 * @typedef {Head & Partial<Fields[Route]>} Result
 */

/**
 * @template {keyof Fields} Route
 * @typedef {{results: Result<Route>[], notes?: string[], set_aside?: SetAside[]}} Reply
 */

export {};

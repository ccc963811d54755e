// The actions that a game's log can hold, as JSON. docs/formats.md describes them.
/** @import { Settings } from "./rules.js" */
import { sameSettings } from "./rules.js";

/**
 * @typedef {{player: number, turn: number, step: number}} Place
 * @typedef {{do: "play", play: string, stakes_dice?: number, camera?: string} & Partial<Place>} Play
 * @typedef {{do: "join", name: string, seat: number, team?: string, late?: boolean}} Join
 * @typedef {{do: "leave" | "come_back", player: number}} Presence
 * @typedef {{do: "adjust", side: number, points: number, note?: string}} Adjust
 * @typedef {{do: "reseat", order: number[]} | {do: "set_date", date: string}} Rearrangement
 * @typedef {{do: "end_early"} | {do: "finish_round", gong?: boolean}} Stop
 * @typedef {{do: "set_result", totals: number[]}} SetResult
 * @typedef {Join | Presence | Adjust | Rearrangement | Stop | SetResult} TableChange
 * @typedef {{do: "rename", player: number} | {do: "rename_team", side: number}} Renamed
 * @typedef {Renamed & {name: string, same_person?: boolean}} Rename
 * @typedef {{do: "let_stand" | "remove", turn: number, note?: string}} Ruling
 * @typedef {{do: "correct" | "insert", turn: number, play: string, note?: string}} Replayed
 * @typedef {{do: "change_rules", rules: Settings, note?: string}} ChangeRules
 * @typedef {Ruling | Replayed | ChangeRules} Correction
 * @typedef {Play | {do: "undo"} | {do: "redo"} | Rename | TableChange | Correction} Action
 * @typedef {{at?: string, key?: string}} Stamp when it was entered, and its sender's key
 * @typedef {Action & Stamp} Entry
 */

/**
 * @param {Action} action
 * @returns {action is Correction}
 */
export function isCorrection(action) {
  return ["let_stand", "correct", "insert", "remove", "change_rules"].includes(action.do);
}

/**
 * Whether two entries do the same, whoever made them and when. A play's place is left out, since
 * the entries before it give that.
 * @param {Entry} one
 * @param {Entry} other
 */
export function sameAction(one, other) {
  if (one.do === "play" && other.do === "play") return one.play === other.play;
  if (one.do === "change_rules" && other.do === "change_rules") {
    return one.note === other.note && sameSettings(one.rules, other.rules);
  }
  const unstamped = { at: undefined, key: undefined };
  return JSON.stringify({ ...one, ...unstamped }) === JSON.stringify({ ...other, ...unstamped });
}

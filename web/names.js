// What grades, techniques, variants and things set aside are called, in English and in Spanish.

import { capitalised, say } from "./language.js";

/** @import { Shape } from "./grid.js" */

/** @typedef {Record<string, [string, string]>} Names */

/** @type {Names} */
const ASIDES = {
  example: ["Example", "Ejemplo"],
  hints: ["Grid of hints", "Cuadrícula de pistas"],
  blank_grid: ["Empty grid", "Cuadrícula vacía"],
  other_puzzle: ["Another kind of puzzle", "Otro tipo de pasatiempo"],
  picture: ["Picture", "Imagen"],
  hidden: ["Hidden part", "Parte oculta"],
  earlier_answer: ["Answer to a puzzle that is not here", "Solución de un sudoku que no está aquí"],
  skipped: ["Skipped", "Omitido"],
};

/** @type {Names} */
const GRADES = {
  easy: ["Easy", "Fácil"],
  medium: ["Medium", "Medio"],
  hard: ["Hard", "Difícil"],
  diabolical: ["Diabolical", "Diabólico"],
};

/** @type {Names} */
const TECHNIQUES = {
  full_house: ["Full house", "Última casilla"],
  hidden_single: ["Hidden single", "Único oculto"],
  direct_pointing: ["Direct pointing", "Apuntamiento directo"],
  direct_claiming: ["Direct claiming", "Reclamación directa"],
  direct_hidden_pair: ["Direct hidden pair", "Pareja oculta directa"],
  naked_single: ["Naked single", "Único desnudo"],
  direct_hidden_triple: ["Direct hidden triple", "Trío oculto directo"],
  pointing: ["Pointing", "Apuntamiento"],
  claiming: ["Claiming", "Reclamación"],
  generalized_intersection: ["Generalised intersection", "Intersección generalizada"],
  cage_remainder: ["Cage remainder", "Resto de la jaula"],
  cage_combination: ["Cage combination", "Combinación de la jaula"],
  cage_pointing: ["Cage pointing", "Apuntamiento de la jaula"],
  cage_overlap: ["Cage overlap", "Solapamiento de la jaula"],
  innies_and_outies: ["Innies and outies", "Casillas interiores y exteriores"],
  naked_pair: ["Naked pair", "Pareja desnuda"],
  x_wing: ["X-Wing", "X-Wing"],
  hidden_pair: ["Hidden pair", "Pareja oculta"],
  naked_triple: ["Naked triple", "Trío desnudo"],
  swordfish: ["Swordfish", "Pez espada"],
  hidden_triple: ["Hidden triple", "Trío oculto"],
  skyscraper: ["Skyscraper", "Rascacielos"],
  two_string_kite: ["Two-string kite", "Cometa de dos hilos"],
  turbot_fish: ["Turbot fish", "Rodaballo"],
  grouped_strong_links: ["Grouped strong links", "Enlaces fuertes agrupados"],
  xy_wing: ["XY-Wing", "XY-Wing"],
  xyz_wing: ["XYZ-Wing", "XYZ-Wing"],
  unique_rectangle: ["Unique rectangle", "Rectángulo único"],
  unique_loop: ["Unique loop", "Bucle único"],
  naked_quad: ["Naked quad", "Cuarteto desnudo"],
  jellyfish: ["Jellyfish", "Medusa"],
  hidden_quad: ["Hidden quad", "Cuarteto oculto"],
  three_strong_links: ["Three strong links", "Tres enlaces fuertes"],
  wxyz_wing: ["WXYZ-Wing", "WXYZ-Wing"],
  bug: ["BUG", "BUG"],
  vwxyz_wing: ["VWXYZ-Wing", "VWXYZ-Wing"],
  aligned_pair_exclusion: ["Aligned pair exclusion", "Exclusión por pareja alineada"],
  x_cycle: ["X-Cycle", "Ciclo X"],
  y_cycle: ["Y-Cycle", "Ciclo Y"],
  x_chain: ["X-Chain", "Cadena X"],
  mixed_cycle: ["Mixed cycle", "Ciclo mixto"],
  forcing_chain: ["Forcing chain", "Cadena forzada"],
  aligned_triple_exclusion: ["Aligned triple exclusion", "Exclusión por trío alineado"],
  nishio: ["Nishio", "Nishio"],
  cell_forcing_chains: ["Cell forcing chains", "Cadenas forzadas de casilla"],
  house_forcing_chains: ["House forcing chains", "Cadenas forzadas de unidad"],
  dynamic_chains: ["Dynamic chains", "Cadenas dinámicas"],
  dynamic_chains_plus: ["Dynamic chains plus", "Cadenas dinámicas ampliadas"],
};

/** @type {Names} */
const CONSTRAINTS = {
  x: ["X", "X"],
  diagonal: ["Diagonal", "Diagonal"],
  antidiagonal: ["Diagonal", "Diagonal"],
  windoku: ["Windoku", "Windoku"],
  disjoint: ["Disjoint groups", "Grupos disjuntos"],
  anti_knight: ["Anti-knight", "Anticaballo"],
  anti_king: ["Anti-king", "Antirrey"],
  non_consecutive: ["Non-consecutive", "No consecutivo"],
  region: ["Extra regions", "Regiones adicionales"],
  odd: ["Odd and even", "Pares e impares"],
  even: ["Odd and even", "Pares e impares"],
  cage: ["Killer", "Killer"],
  little_killer: ["Little killer", "Little killer"],
  sandwich: ["Sandwich", "Sándwich"],
  candidates: ["Given candidates", "Candidatos dados"],
  quadruple: ["Quadruples", "Cuádruplos"],
  white_dot: ["Kropki", "Kropki"],
  black_dot: ["Kropki", "Kropki"],
  all_black_dots: ["All black dots given", "Con todos los puntos negros"],
  sum_x: ["XV", "XV"],
  sum_v: ["XV", "XV"],
  all_xv: ["All X and V given", "Con todas las X y V"],
  greater: ["Greater than", "Mayor que"],
  thermo: ["Thermo", "Termómetros"],
  arrow: ["Arrow", "Flechas"],
  palindrome: ["Palindrome", "Palíndromos"],
  renban: ["Renban", "Renban"],
  whisper: ["Whispers", "Susurros"],
  between: ["Between lines", "Líneas intermedias"],
};

/**
 * @param {Names} names
 * @param {string} key
 */
const nameIn = (names, key) => (names[key] ? say(...names[key]) : capitalised(key.replaceAll("_", " ")));

/** @param {string} what */
export const asideName = (what) => nameIn(ASIDES, what);

/** @param {string} grade */
export const gradeName = (grade) => nameIn(GRADES, grade);

/** @param {string} technique */
export const techniqueName = (technique) => nameIn(TECHNIQUES, technique);

/** @param {string} type */
export const constraintName = (type) => nameIn(CONSTRAINTS, type);

/**
 * What sets a puzzle apart from the classic 9x9, such as `6×6` and `Killer`.
 * @param {Shape} shape
 */
export function kindsOf({ side, box, regions, overlap, constraints = [] }) {
  const kinds = [
    overlap && (overlap === "samurai" ? say("Samurai", "Samurái") : say("Overlapping grids", "Cuadrículas solapadas")),
    side !== 9 && `${side}×${side}`,
    regions ? say("Jigsaw", "Irregular") : box === "none" && say("Latin square", "Cuadrado latino"),
    ...constraints.map(({ type }) => constraintName(type)),
  ];
  return [...new Set(kinds.flatMap((kind) => kind || []))];
}

//! The rules of an ipuz file: its kind, its `zones` and `cages`, and the signs in its styles.

use givens_core::error::CaseError;
use givens_core::grid::{Cell, Constraint, Shape, global_houses};
use serde_json::{Map, Value};

use super::groups::{map_of, moved, regions_within};
use super::spec::VariantSpec;
use crate::Boxes;
use crate::draft::{extra_constraint, unreadable};
use crate::messages::{ExtraConstraint, VariantFault};

/// The kinds that have rules of their own.
pub(crate) const KINDS: [&str; 4] =
    ["diagonalsudoku", "hypersudoku", "jigsawsudoku", "killersudoku"];

/// The members of a style that relate a cell to its neighbours: `{"lessthan": "RB"}`.
pub(crate) const RELATIONS: [&str; 3] = ["lessthan", "greaterthan", "equal"];

const SIDES: [(char, (i8, i8)); 4] = [('T', (-1, 0)), ('R', (0, 1)), ('B', (1, 0)), ('L', (0, -1))];

fn list(value: Option<&Value>) -> &[Value] {
    value.and_then(Value::as_array).map_or(&[], Vec::as_slice)
}

pub(crate) fn spec_of(file: &Map<String, Value>) -> Result<(Boxes, VariantSpec), CaseError> {
    let rows = list(file.get("puzzle"));
    let latin = u8::try_from(rows.len()).ok().and_then(Shape::latin);
    let latin =
        latin.ok_or_else(|| unreadable(VariantFault::Malformed { name: "puzzle".into() }))?;
    let kinds = file.get("kind").map(Value::to_string).unwrap_or_default();
    let [is_diagonal, is_hyper, is_jigsaw, is_killer] = KINDS.map(|kind| kinds.contains(kind));
    let (zones, cages) = (list(file.get("zones")), list(file.get("cages")));
    // Places count from 1, unless a 0 gives the file away.
    let mut places = zones
        .iter()
        .chain(cages)
        .flat_map(|group| list(group.get("cells")).iter().chain(group.get("rect")));
    let origin = u64::from(!places.any(|place| list(Some(place)).contains(&0.into())));
    let cells = |key: &str, number: usize, group| {
        cells_of(group, origin, latin)
            .ok_or_else(|| unreadable(VariantFault::MalformedEntry { number, key: key.into() }))
    };
    let mut zones: Vec<Vec<Cell>> = (1..)
        .zip(zones)
        .map(|(number, zone)| cells("zones", number, zone))
        .collect::<Result<_, _>>()?;

    let mut spec = VariantSpec::default();
    let said = file.get("boxes").and_then(Value::as_bool);
    if said != Some(true) || is_jigsaw {
        spec.regions = take_regions(&mut zones, latin).map(|regions| map_of(&regions, latin));
    }
    let styled = rows.iter().flat_map(|row| list(Some(row))).map(|cell| {
        let named = cell["style"].as_str().and_then(|name| file.get("styles")?.get(name));
        named.unwrap_or(&cell["style"])
    });
    let styles: Vec<&Value> = styled.collect();
    let is_barred = |at: usize, side| {
        styles
            .get(at)
            .and_then(|style| style["barred"].as_str())
            .is_some_and(|bars| bars.contains(side))
    };
    let is_wall = |a: usize, b: usize| match b - a {
        1 => is_barred(a, 'R') || is_barred(b, 'L'),
        _ => is_barred(a, 'B') || is_barred(b, 'T'),
    };
    let walled = regions_within(latin, is_wall).filter(|_| said != Some(true));
    let is_drawn = |style: &&Value| {
        let mut keys = style.as_object().into_iter().flat_map(Map::keys);
        keys.any(|key| !RELATIONS.contains(&key.as_str()) && (key != "barred" || walled.is_none()))
    };
    if zones.is_empty() && cages.is_empty() && styles.iter().any(is_drawn) {
        spec.unread = Some(VariantFault::UnreadField { name: "style".into() }.into());
    }
    spec.regions = spec.regions.or(walled);
    let is_latin = said == Some(false) || kinds.contains("latinsquare") || spec.regions.is_some();
    let boxed = Shape::with_side(latin.side()).filter(|_| !is_latin);
    // In a Latin square they are those of a calcudoku, in which digits may repeat.
    if boxed.is_none() && spec.regions.is_none() && !cages.is_empty() && !is_killer {
        return Err(extra_constraint(ExtraConstraint::Calcudoku));
    }
    let lacks = [
        (is_jigsaw && spec.regions.is_none(), ExtraConstraint::JigsawWithoutZones),
        (is_killer && cages.is_empty(), ExtraConstraint::KillerWithoutCages),
    ];
    if let Some((_, rule)) = lacks.into_iter().find(|&(is_lacking, _)| is_lacking) {
        return Err(extra_constraint(rule));
    }
    spec.constraints.extend(zones.into_iter().map(|cells| Constraint::Region { cells }));
    spec.name_houses(latin);
    // Its zones may spell out what its kind implies, or only one diagonal of it.
    let has = |wanted: &[Constraint]| spec.constraints.iter().any(|own| wanted.contains(own));
    let implied = [
        (
            is_diagonal && !has(&[Constraint::X, Constraint::Diagonal, Constraint::Antidiagonal]),
            Constraint::X,
        ),
        (is_hyper && !has(&[Constraint::Windoku]), Constraint::Windoku),
    ];
    spec.constraints.extend(implied.into_iter().filter_map(|(is, rule)| is.then_some(rule)));
    for (number, cage) in (1..).zip(cages) {
        let value = &cage["value"];
        let sum = value
            .as_u64()
            .or_else(|| value.as_str()?.parse().ok())
            .and_then(|sum| sum.try_into().ok());
        match cage["operator"].as_str() {
            None | Some("+" | "") if sum.is_some() || value.is_null() => {}
            operator => {
                return Err(extra_constraint(ExtraConstraint::Cage {
                    value: value.to_string(),
                    operator: operator.unwrap_or("").into(),
                }));
            }
        }
        spec.constraints.push(Constraint::Cage { cells: cells("cages", number, cage)?, sum });
    }
    for (style, place) in styles.into_iter().zip(latin.cells()) {
        signs(style, place, latin, &mut spec.constraints)?;
    }
    Ok((boxed.map_or(Boxes::None, Boxes::Of), spec))
}

/// The cells of a zone or a cage, which are `[column, row]` or the corners of a `rect`.
fn cells_of(group: &Value, origin: u64, shape: Shape) -> Option<Vec<Cell>> {
    let line = |value: &Value| u8::try_from(value.as_u64()?.checked_sub(origin)?).ok();
    let cell = |place: &[Value]| Some(Cell::new(line(place.get(1)?)?, line(place.first()?)?));
    let mut cells: Vec<Cell> = list(group.get("cells"))
        .iter()
        .map(|place| cell(place.as_array()?))
        .collect::<Option<_>>()?;
    if let Some(corners) = group.get("rect") {
        let (first, last) = corners.as_array()?.split_at_checked(2)?;
        let (first, last) = (cell(first)?, cell(last).filter(|&last| shape.contains(last))?);
        let is_inside = |cell: &Cell| {
            (first.row..=last.row).contains(&cell.row)
                && (first.column..=last.column).contains(&cell.column)
        };
        cells.extend(shape.cells().filter(is_inside));
    }
    Some(cells).filter(|cells| !cells.is_empty())
}

/// Takes out the zones that tile the grid, if some do. A diagonal is no tile.
fn take_regions(zones: &mut Vec<Vec<Cell>>, shape: Shape) -> Option<Vec<Vec<Cell>>> {
    let (side, diagonals) = (usize::from(shape.side()), global_houses(&Constraint::X, shape));
    let mut tiles: Vec<Vec<Cell>> = Vec::new();
    for zone in zones.iter().filter(|zone| zone.len() <= side + 1) {
        let is_diagonal =
            diagonals.iter().any(|diagonal| diagonal.iter().all(|cell| zone.contains(cell)));
        if !is_diagonal
            && !tiles.iter().flatten().any(|cell| zone.contains(cell))
            && tiles.len() < side
        {
            tiles.push(zone.clone());
        }
    }
    // One that is a cell too large or too small is then named as such.
    let is_tiled = tiles.len() == side && tiles.concat().len() + 1 >= shape.area();
    is_tiled.then(|| zones.retain(|zone| !tiles.contains(zone))).map(|()| tiles)
}

fn signs(
    style: &Value,
    cell: Cell,
    shape: Shape,
    constraints: &mut Vec<Constraint>,
) -> Result<(), CaseError> {
    for relation in RELATIONS.into_iter().filter(|relation| !style[relation].is_null()) {
        let misfit = || unreadable(VariantFault::NoNeighbour { relation, cell });
        for letter in
            style[relation].as_str().filter(|sides| sides.len() <= 4).ok_or_else(misfit)?.chars()
        {
            let side = SIDES.iter().find(|(own, _)| own.eq_ignore_ascii_case(&letter));
            let other = side.and_then(|&(_, step)| moved(cell, step, shape)).ok_or_else(misfit)?;
            constraints.push(match relation {
                "lessthan" => Constraint::Greater { cells: [other, cell] },
                "greaterthan" => Constraint::Greater { cells: [cell, other] },
                _ => Constraint::Palindrome { cells: vec![cell, other] },
            });
        }
    }
    Ok(())
}

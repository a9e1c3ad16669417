//! The operators of a PDF's contents, and the operands that each must have.

use givens_core::printed::Damage;
use hayro_interpret::hayro_syntax::content::UntypedIter;
use hayro_interpret::hayro_syntax::object::Object;
use smallvec::SmallVec;

use super::streams::Unpacked;

/// A made-up operator that is added at the end, to show whether the parser has read that far.
const END: &[u8] = b"EndOfTheContentsForGivens";

type Visit<'a> = &'a mut dyn FnMut(&[u8], &[&Object]) -> Result<(), Damage>;

/// Gives `visit` each operator with its operands, unless one is malformed or the end is not reached.
/// The parser passes over the first, and stops at the second without a word.
pub(super) fn each(contents: &mut Unpacked, visit: Visit) -> Result<(), Damage> {
    let length = contents.bytes.len();
    contents.bytes.extend_from_slice(END);
    let outcome = up_to_end(contents, visit);
    contents.bytes.truncate(length);
    outcome
}

fn up_to_end(
    Unpacked { bytes: contents, is_as_written }: &Unpacked,
    visit: Visit,
) -> Result<(), Damage> {
    let (mut instructions, mut lenient_sections) = (UntypedIter::new(contents), 0_usize);
    let (mut start, mut after_picture) = (0, false);
    while let Some(instruction) = instructions.next() {
        let operator: &[u8] = instruction.operator;
        let operands: SmallVec<[&Object; 8]> = instruction.operands().collect();
        if !is_as_written {
            let end = operator.first().and_then(|first| contents.element_offset(first));
            let before = end.and_then(|end| contents.get(start..end)).ok_or(Damage::Contents)?;
            if has_lost_operator(before, &operands) && !after_picture {
                break;
            }
            (start, after_picture) = (start + before.len() + operator.len(), operator == b"BI");
        }
        match operator {
            b"BX" => lenient_sections += 1,
            b"EX" => lenient_sections = lenient_sections.saturating_sub(1),
            _ => match fits(operator, &operands) {
                Some(true) => visit(operator, &operands)?,
                None if operator == END && operands.is_empty() => return Ok(()),
                None if lenient_sections > 0 => {}
                _ => break,
            },
        }
    }
    Err(Damage::Contents)
}

/// The parser drops a number that runs into an operator, as in `100cm`, with all the operands before
/// it. That leaves letters among the `bytes` of the next operator's `operands`.
fn has_lost_operator(bytes: &[u8], operands: &[&Object]) -> bool {
    let are_numbers = operands.iter().all(|operand| matches!(operand, Object::Number(_)));
    let may_have_letters = |byte: &u8| *byte == b'%' || !are_numbers && b"/(<[".contains(byte);
    bytes.iter().take_while(|byte| !may_have_letters(byte)).any(u8::is_ascii_alphabetic)
}

/// Whether an operator has its operands. Nothing, if there is no such operator.
fn fits(operator: &[u8], operands: &[&Object]) -> Option<bool> {
    use Object::{Array, Name, Number, String};

    let numbers = operands.iter().take_while(|operand| matches!(operand, Number(_))).count();
    let has = |count: usize| numbers == count && operands.len() == count;
    // Some producers give a colour too many parts, and every viewer takes that.
    let has_colour = |count: usize| numbers >= count && operands.len() == numbers;
    Some(match operator {
        b"q" | b"Q" | b"h" | b"S" | b"s" | b"f" | b"F" | b"f*" | b"B" | b"B*" | b"b" | b"b*"
        | b"n" | b"W" | b"W*" | b"BT" | b"ET" | b"T*" | b"EMC" => has(0),
        b"w" | b"Tc" | b"Tw" | b"Tz" | b"TL" | b"Tr" | b"Ts" => has(1),
        b"m" | b"l" | b"Td" | b"TD" | b"d0" => has(2),
        b"re" | b"v" | b"y" => has(4),
        b"cm" | b"c" | b"Tm" | b"d1" => has(6),
        b"g" | b"G" | b"sc" | b"SC" => has_colour(1),
        b"rg" | b"RG" => has_colour(3),
        b"k" | b"K" => has_colour(4),
        b"scn" | b"SCN" => has_colour(1) || matches!(operands[numbers..], [Name(_)]),
        b"gs" | b"cs" | b"CS" | b"sh" | b"Do" | b"BMC" => matches!(operands, [Name(_)]),
        b"BDC" => matches!(operands, [Name(_), _]),
        b"Tf" => matches!(operands, [Name(_), Number(_)]),
        b"Tj" | b"'" => matches!(operands, [String(_)]),
        b"\"" => matches!(operands, [Number(_), Number(_), String(_)]),
        b"TJ" => matches!(operands, [Array(_)]),
        b"BI" => matches!(operands, [Object::Stream(_)]),
        // These neither place nor hide a mark, whatever their operands are.
        b"d" | b"i" | b"j" | b"J" | b"M" | b"ri" | b"MP" | b"DP" => true,
        _ => return None,
    })
}

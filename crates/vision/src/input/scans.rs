//! Counts the blocks of a JPEG. It has no checksum, and one wrong bit can add or drop a block, which
//! shifts the rest of the picture. Decoders do not notice that the data and the blocks end apart.

/// Codes of up to so many bits are looked up at once.
const SHORT: u32 = 10;

/// Whether the data of each scan is used up by exactly its blocks. Nothing, for a kind of JPEG that
/// is not followed here, such as a progressive one.
pub(super) fn are_whole(mut rest: &[u8]) -> Option<bool> {
    let (mut frame, mut interval, mut has_scan) = (None, 0, false);
    let mut tables: [Option<Table>; 8] = Default::default();
    while let Some(marker) = next_marker(&mut rest) {
        match marker {
            0xd9 => break,
            0x01 | 0xd0..=0xd8 => continue,
            _ => {}
        }
        let (segment, after) = rest.split_at_checked(number(rest)?)?;
        let mut segment = segment.get(2..)?;
        rest = after;
        match marker {
            0xc0 | 0xc1 => frame = Some(segment),
            0xc4 => {
                while let Some((&id, own)) = segment.split_first() {
                    let (counts, own) = own.split_at_checked(16)?;
                    let count = counts.iter().map(|&count| usize::from(count)).sum();
                    let symbols;
                    (symbols, segment) = own.split_at_checked(count)?;
                    tables[usize::from(id >> 2 & 4 | id & 3)] = Table::new(counts, symbols);
                }
            }
            0xdd => interval = number(segment)?,
            0xda => {
                let (unit, count) = units(frame?, segment, &tables)?;
                let interval = if interval == 0 { count } else { interval };
                for start in (0..count).step_by(interval) {
                    let has_restart = start == 0
                        || next_marker(&mut rest).is_some_and(|marker| {
                            usize::from(marker) == 0xd0 + (start / interval - 1) % 8
                        });
                    if !has_restart || !fills(&coded(&mut rest), &unit, interval.min(count - start))
                    {
                        return Some(false);
                    }
                }
                has_scan = true;
            }
            _ => {}
        }
    }
    has_scan.then_some(true)
}

fn number(bytes: &[u8]) -> Option<usize> {
    Some(u16::from_be_bytes(*bytes.first_chunk()?).into())
}

fn next_marker(rest: &mut &[u8]) -> Option<u8> {
    let at = rest.windows(2).position(|pair| pair[0] == 0xff && pair[1] != 0 && pair[1] != 0xff)?;
    let marker = rest[at + 1];
    *rest = &rest[at + 2..];
    Some(marker)
}

/// Takes the data up to the next marker, without the zeros that are stuffed into it.
fn coded(rest: &mut &[u8]) -> Vec<u8> {
    let mut data = Vec::new();
    loop {
        let plain;
        (plain, *rest) = rest.split_at(memchr::memchr(0xff, rest).unwrap_or(rest.len()));
        data.extend_from_slice(plain);
        let Some(after) = rest.strip_prefix(&[0xff, 0]) else { return data };
        data.push(0xff);
        *rest = after;
    }
}

/// The two tables of each block in a unit of a scan, and the number of units.
fn units<'t>(
    frame: &[u8],
    scan: &[u8],
    tables: &'t [Option<Table>; 8],
) -> Option<(Vec<[&'t Table; 2]>, usize)> {
    let (height, width) = (number(frame.get(1..)?)?, number(frame.get(3..)?)?);
    let planes = frame.get(6..)?.as_chunks::<3>().0;
    let sampling = |plane: &[u8; 3]| [plane[1] >> 4, plane[1] & 15].map(usize::from);
    let most = planes.iter().map(sampling).fold([1, 1], |a, b| [a[0].max(b[0]), a[1].max(b[1])]);
    let chosen = scan.get(1..)?.as_chunks::<2>().0.get(..usize::from(*scan.first()?))?;
    let (mut unit, mut share) = (Vec::new(), [1, 1]);
    for &[id, choice] in chosen {
        let own = sampling(planes.iter().find(|plane| plane[0] == id)?);
        let table = |index: u8| tables[usize::from(index)].as_ref();
        let pair = [table(choice >> 4 & 3)?, table(4 | choice & 3)?];
        // The unit of a plane that is scanned alone is one block.
        let (blocks, own) = if chosen.len() == 1 { (1, own) } else { (own[0] * own[1], [1, 1]) };
        unit.extend(std::iter::repeat_n(pair, blocks));
        share = own;
    }
    let count =
        (width * share[0]).div_ceil(8 * most[0]) * (height * share[1]).div_ceil(8 * most[1]);
    (count > 0 && !unit.is_empty()).then_some((unit, count))
}

/// Whether `count` units take up all of `data` but its padding.
fn fills(data: &[u8], unit: &[[&Table; 2]], count: usize) -> bool {
    // The next bits, from the highest. Beyond the end they are zeros.
    let peek = |at: usize| {
        let rest = data.get(at / 8..).unwrap_or_default();
        let padded = || std::array::from_fn(|index| rest.get(index).copied().unwrap_or(0));
        u32::from_be_bytes(rest.first_chunk().copied().unwrap_or_else(padded)) << (at % 8)
    };
    let mut at = 0;
    for _ in 0..count {
        for [first, others] in unit {
            let Some((length, size)) = first.code(peek(at)) else { return false };
            at += usize::from(length) + usize::from(size);
            let mut coefficients = 1;
            while coefficients < 64 {
                let Some((length, symbol)) = others.code(peek(at)) else { return false };
                at += usize::from(length + (symbol & 15));
                if symbol == 0 {
                    break;
                }
                coefficients += 1 + usize::from(symbol >> 4);
            }
            if coefficients > 64 || at > 8 * data.len() {
                return false;
            }
        }
    }
    // The standard pads with ones to the end of a byte. Cameras also pad with zeros, and further.
    let (spare, bytes) = (at.next_multiple_of(8) - at, &data[at.div_ceil(8)..]);
    let bits = peek(at).unbounded_shr(32 - spare as u32);
    (bits == 0 || bits == (1 << spare) - 1) && bytes.iter().all(|&byte| byte == 0 || byte == 0xff)
}

/// A Huffman table.
struct Table {
    /// The length and the symbol of the code that each run of [`SHORT`] bits begins with.
    short: Vec<(u8, u8)>,
    /// Each longer code as the bits just above its range, with its length and its symbol.
    long: Vec<(u64, (u8, u8))>,
}

impl Table {
    fn new(counts: &[u8], symbols: &[u8]) -> Option<Self> {
        let lengths =
            (1..).zip(counts).flat_map(|(length, &count)| (0..count).map(move |_| length));
        let (mut table, mut end) = (Self { short: Vec::new(), long: Vec::new() }, 0_u64);
        for (length, &symbol) in lengths.zip(symbols) {
            end += 1 << (32 - length);
            match u32::from(length) <= SHORT {
                true => table.short.resize((end >> (32 - SHORT)) as usize, (length, symbol)),
                false => table.long.push((end, (length, symbol))),
            }
        }
        (end <= 1 << 32).then_some(table)
    }

    #[inline]
    fn code(&self, bits: u32) -> Option<(u8, u8)> {
        let long = || self.long.iter().find(|(end, _)| u64::from(bits) < *end).map(|code| code.1);
        self.short.get((bits >> (32 - SHORT)) as usize).copied().or_else(long)
    }
}

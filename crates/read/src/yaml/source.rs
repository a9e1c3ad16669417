//! What the parser is given, where people write YAML more loosely than it allows.

/// The start of a line that opens or closes a block of code in Markdown.
pub(super) const FENCE: &str = "```";

/// The characters of `text`, on their own lines.
pub(super) fn chars(text: &str) -> impl Iterator<Item = char> {
    text.split_inclusive(['\n', '\r']).flat_map(|line| {
        let prefix = match line.trim_start().as_bytes() {
            _ if line.starts_with(FENCE) => "#",
            // A list that is closed under the start of its key: `grid: [`, its rows, then `]`.
            [b']' | b'}', ..] => "    ",
            _ => "",
        };
        prefix.chars().chain(line.chars())
    })
}

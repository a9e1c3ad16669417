//! SVGs written by hand, whose digits are text.

use super::*;

/// A grid at the top left, with `under` drawn before it and `over` after it.
fn svg(under: &str, over: &str) -> String {
    let rule = |line: usize| {
        let (at, width) = (10 + line * 40, if line.is_multiple_of(3) { 3 } else { 1 });
        format!("<path d='M{at} 10v360M10 {at}h360' stroke='#000' stroke-width='{width}'/>")
    };
    let digit = |(index, symbol): (usize, char)| {
        let (x, y) = (30 + index % 9 * 40, 39 + index / 9 * 40);
        format!("<text x='{x}' y='{y}'>{symbol}</text>").replace('.', "")
    };
    let marks: String = (0..=9).map(rule).chain(GOOD.char_indices().map(digit)).collect();
    let style = "<style>g text { font: 24px Futura; text-anchor: middle }</style>";
    let root = "svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 800 420'";
    format!(
        "<?xml version='1.0'?>\n<!-- A grid -->\n<{root}>{style}{under}<g>{marks}</g>{over}</svg>"
    )
}

fn embedded(kind: &str, file: &[u8]) -> String {
    let data: String = file.iter().map(|byte| format!("%{byte:02x}")).collect();
    format!("<image x='420' width='360' height='360' href='data:image/{kind},{data}'/>")
}

#[test]
fn the_text_of_an_svg_is_read() {
    assert_eq!(readings(&Server::start(), "", svg("", "")), [GOOD]);
}

#[test]
fn an_embedded_picture_is_read_or_refused() {
    let server = Server::start();
    let [png, own] = ["png", "svg"]
        .map(|format| server.post(&format!("/render?format={format}&pixels=360"), GOOD).bytes);
    let in_pattern = |image: String| {
        format!(
            "<pattern id='p' width='800' height='420' patternUnits='userSpaceOnUse'>{image}</pattern>\
             <rect x='420' width='360' height='360' fill='url(#p)'/>"
        )
    };
    for sound in
        [embedded("png", &png), embedded("svg+xml", &own), in_pattern(embedded("png", &png))]
    {
        assert_eq!(readings(&server, "", svg("", &sound)), [GOOD; 2]);
    }
    let linking = svg("", "<image href='grid.png' width='9' height='9'/>");
    for (lost, words) in [
        (embedded("bmp", b"BM"), "`href` on line 3"),
        (embedded("png", &png[1..]), "`href` on line 3"),
        (embedded("png;base64", b"!"), "`href` on line 3"),
        (embedded("svg+xml", linking.as_bytes()), "`href` on line 3"),
        (in_pattern(embedded("png", &png[..png.len() / 2])), "the PNG is broken"),
    ] {
        server.post("/validate", svg("", &lost)).assert_problem(422, &[words]);
    }
}

#[test]
fn a_gradient_passes_behind_the_digits_or_translucent() {
    let server = Server::start();
    let gradient = |first: &str, last: &str, height: u32| {
        format!(
            "<linearGradient id='g'><stop {first}/><stop offset='1' {last}/></linearGradient>\
             <rect width='380' height='{height}' fill='url(#g)'/>"
        )
    };
    let [white, grey, black] = ["#fff", "#eee", "#000"].map(|own| format!("stop-color='{own}'"));
    let [clear, hazy] = ["0", "0.2"].map(|own| format!("{white} stop-opacity='{own}'"));
    let in_digits = gradient(&white, &black, 0) + "<style>text { fill: url(#g) }</style>";
    for file in [
        svg(&gradient(&white, &grey, 380), ""),
        svg("", &gradient(&clear, &hazy, 380)),
        svg(&in_digits, ""),
    ] {
        assert_eq!(readings(&server, "", file), [GOOD]);
    }
    let covered = svg("", &gradient(&white, &grey, 48));
    server.post("/validate", covered).assert_problem(422, &["the grid is covered"]);
}

#[test]
fn a_description_does_not_hide_the_text_below_the_grid() {
    let server = Server::start();
    let rule = "Cells a knight's move apart never hold the same digit.";
    let legend = format!("<text x='10' y='392' font-size='11'>{rule}</text>");
    for description in ["Created with Sketch.", "A puzzle that we drew for the Sunday edition."] {
        let file = svg(&format!("<desc>{description}</desc>"), &legend);
        let converted = server.post("/convert?to=json", file).bytes;
        assert!(String::from_utf8(converted).unwrap().contains("anti_knight"), "{description}");
    }
}

#[test]
fn text_in_html_is_refused_unless_it_is_also_plain_text() {
    let server = Server::start();
    let html = |text: &str| {
        format!(
            "<foreignObject x='420' width='300' height='40'>\
             <p xmlns='http://www.w3.org/1999/xhtml'>{text}</p></foreignObject>"
        )
    };
    let lost = svg("", &html("Anti-knight rules apply."));
    server.post("/validate", lost).assert_problem(422, &["`foreignObject` on line 3"]);
    let twice = format!("<switch>{}<text x='420' y='20'>Enjoy</text></switch>", html("Enjoy"));
    for harmless in [twice, html(" ")] {
        assert_eq!(readings(&server, "", svg("", &harmless)), [GOOD]);
    }
}

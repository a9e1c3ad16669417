//! No files of a crate or of the page import each other in a circle, so each can be read after those that it uses.

mod modules;

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

/// The text of each file, by its path in its crate's `src`, or in `web`.
type Sources = BTreeMap<String, String>;
/// The files that each file imports.
type Graph = BTreeMap<String, BTreeSet<String>>;

fn read(folder: &Path, prefix: &str, sources: &mut Sources) {
    for entry in std::fs::read_dir(folder).unwrap() {
        let path = entry.unwrap().path();
        let name = format!("{prefix}{}", path.file_name().unwrap().display());
        if path.is_dir() {
            read(&path, &format!("{name}/"), sources);
        } else if name.ends_with(".rs") || name.ends_with(".js") {
            sources.insert(name, std::fs::read_to_string(path).unwrap());
        }
    }
}

/// A script imports its neighbours by names such as `"./dom.js"`.
fn script_imports(sources: &Sources) -> Graph {
    let scripts = sources.iter().filter(|(file, _)| file.ends_with(".js"));
    let imports = |file: &str, text: &str| {
        let folder = file.trim_end_matches(|c| c != '/');
        let names = text.split("\"./").skip(1).filter_map(|rest| rest.split('"').next());
        names.map(|name| format!("{folder}{name}")).collect()
    };
    scripts.map(|(file, text)| (file.clone(), imports(file, text))).collect()
}

fn graph(sources: &Sources) -> Graph {
    modules::imports(sources).into_iter().chain(script_imports(sources)).collect()
}

/// Each set of files that all reach each other, as the imports among them.
fn circles(graph: &Graph) -> BTreeSet<Vec<(&String, &String)>> {
    let imports = |file: &String| graph.get(file).into_iter().flatten();
    let reach = |start| {
        let (mut reached, mut pending) = (BTreeSet::new(), vec![start]);
        while let Some(file) = pending.pop() {
            pending.extend(imports(file).filter(|&next| reached.insert(next)));
        }
        reached
    };
    let reached: BTreeMap<_, _> = graph.keys().map(|file| (file, reach(file))).collect();
    let reaches =
        |from: &String, to: &String| reached.get(from).is_some_and(|all| all.contains(to));
    let circle = |file: &String| {
        let members = graph.keys().filter(|other| reaches(file, other));
        let edges = members.flat_map(|from| imports(from).map(move |to| (from, to)));
        edges.filter(|(_, to)| reaches(to, file)).collect::<Vec<_>>()
    };
    graph.keys().map(circle).filter(|edges| !edges.is_empty()).collect()
}

#[test]
fn no_files_import_each_other_in_a_circle() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let graph_of = |folder: &Path| {
        let mut sources = Sources::new();
        read(&root.join(folder), "", &mut sources);
        graph(&sources)
    };
    let (core, web) = (graph_of("crates/core/src".as_ref()), graph_of("web".as_ref()));
    assert!(core["solve/plain.rs"].contains("budget.rs"), "Rust imports are not found");
    assert!(web["list.js"].contains("dom.js"), "nor those of scripts");

    let crates = std::fs::read_dir(root.join("crates")).unwrap();
    let crates = crates.map(|entry| entry.unwrap().path().join("src"));
    let mut report = String::new();
    for folder in crates.chain(["src".into(), "web".into()]) {
        for edges in circles(&graph_of(&folder)) {
            report += &format!("In {}:\n", folder.display());
            report.extend(edges.iter().map(|(from, to)| format!("{from} imports {to}\n")));
        }
    }
    assert!(report.is_empty(), "move what these files share to a file of its own:\n\n{report}");
}

#[test]
fn circles_are_found_however_they_are_written() {
    let count = |files: &[(&str, &str)]| {
        let files = files.iter().chain(&[("lib.rs", "")]);
        circles(&graph(&files.map(|&(file, text)| (file.into(), text.into())).collect())).len()
    };
    let facade = ("a/mod.rs", "mod x; mod y; pub use x::X; pub(crate) use self::y::{Y as Z};");
    let x = ("a/x.rs", "use super::Z; pub struct X;");
    for (y, circles) in [
        ("pub struct Y;", 0),
        ("/// [`super::X`]\nconst NAME: &str = \"crate::a::X\";", 0),
        ("#[cfg(test)] mod tests { use crate::a::X; }", 0),
        ("use std::{io::X, fmt};", 0),
        ("use super::X;", 1),
        ("use super::*;", 1),
        ("use crate::{b, a::{x::{self}}};", 1),
        ("use crate::a; fn f() { a::X::new(); }", 1),
        ("fn f() -> Vec<crate::a::x::X> { vec![] }", 1),
        ("mod inner { use super::super::X; }", 1),
    ] {
        assert_eq!(count(&[facade, x, ("a/y.rs", y)]), circles, "{y}");
    }
    assert_eq!(count(&[("a/mod.rs", "fn f() { x::g() }"), ("a/x.rs", "use super::f;")]), 1);
    assert_eq!(count(&[("a/mod.rs", "use x::X;"), ("a/x.rs", "pub(in crate::a) struct X;")]), 0);
    let ring = [("a.rs", "use crate::b::B;"), ("b.rs", "use crate::c::C;")];
    assert_eq!(count(&[ring[0], ring[1], ("c.rs", "use crate::a::A;")]), 1);
    assert_eq!(count(&[("p/a.js", "import \"./b.js\""), ("p/b.js", "from \"./a.js\"")]), 1);
}

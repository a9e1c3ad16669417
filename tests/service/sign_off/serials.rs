//! Newspapers, which print the answer of the day before.

use reqwest::blocking::multipart::{Form, Part};
use serde_json::Value;

use super::designs::findings;
use super::languages::{LANGUAGES, Words};
use super::typesetter::{bind, line, placed};
use crate::support::{Server, send, with_cell};
use crate::vision::pdf;

/// The page of a day, with its puzzle and an answer under `label`.
fn page(words: &Words, day: usize, clues: &str, label: &str, answer: &str) -> String {
    let title = line(50, 95, 10, &words.with(words.captions[1], &[4520 + day]));
    let puzzle = title + &placed(50, 100, 250, &pdf::grid(clues));
    puzzle + &line(350, 95, 8, label) + &placed(350, 100, 150, &pdf::grid(answer))
}

fn check(server: &Server, days: &[String], catalogue: Option<String>) -> Value {
    let part = |bytes: Vec<u8>, name: String| Part::bytes(bytes).file_name(name);
    let files = days
        .iter()
        .enumerate()
        .map(|(day, page)| part(bind(vec![page.clone()]), format!("{day}.pdf")));
    let mut form = files.fold(Form::new(), |form, file| form.part("file", file));
    if let Some(text) = catalogue {
        form = form.part("catalogue", part(text.into(), "printed.csv".into()));
    }
    send(server.request("POST", "/validate?format=json").multipart(form)).json()
}

fn earlier(reply: &Value) -> usize {
    let aside = reply["set_aside"].as_array().into_iter().flatten();
    aside.filter(|own| own["what"] == "earlier_answer").count()
}

#[test]
fn each_answer_belongs_to_the_day_before_in_every_language() {
    let server = Server::start();
    let stock = server.puzzles(6);
    for (words, is_numbered) in LANGUAGES.iter().flat_map(|words| [(words, false), (words, true)]) {
        let day = |day: usize, answer: &str| {
            let label = if is_numbered {
                words.with(words.answer, &[4519 + day])
            } else {
                words.yesterday.into()
            };
            page(words, day, &stock[day][0], &label, answer)
        };
        let week = Vec::from_iter((1..=4).map(|at| day(at, &stock[at - 1][1])));
        let with_third = |answer: &str| [&week[..2], &[day(3, answer)], &week[3..]].concat();
        let about = format!("{} {is_numbered}", words.yesterday);

        let sound = check(&server, &week, None);
        assert_eq!((findings(&sound), earlier(&sound)), (vec![], 1), "{about}");
        assert_eq!(
            (&sound["summary"]["answers"], &sound["results"][0]["answer_at"]["file"]),
            (&3.into(), &"1.pdf".into())
        );
        let bound = server.json("/validate?format=json", bind(week.clone()));
        assert_eq!(
            (findings(&bound), &bound["summary"]["answers"]),
            (vec![], &3.into()),
            "{about}"
        );
        let without_a_day = check(&server, &[&week[..1], &week[2..]].concat(), None);
        assert_eq!((findings(&without_a_day), earlier(&without_a_day)), (vec![], 2), "{about}");

        let misprinted = with_cell(&stock[2][1], stock[2][0].find('.').unwrap(), ".");
        for answer in [&stock[3][1], &stock[5][1], &misprinted] {
            assert_eq!(findings(&check(&server, &with_third(answer), None)), ["answer"], "{about}");
        }
        assert_eq!(findings(&check(&server, &[day(3, &stock[3][1])], None)), ["answer"], "{about}");
    }
}

#[test]
fn the_catalogue_checks_the_answer_to_a_puzzle_that_came_out_before() {
    let server = Server::start();
    let (stock, words) = (server.puzzles(4), &LANGUAGES[0]);
    let catalogue = format!("id,puzzle\nNo. 4520,{}\nNo. 4521,{}\n", stock[0][0], stock[1][0]);
    let of = |answer: usize| {
        let today = page(words, 2, &stock[2][0], words.yesterday, &stock[answer][1]);
        check(&server, &[today], Some(catalogue.clone()))
    };
    assert_eq!((findings(&of(1)), earlier(&of(1))), (vec![], 0));
    for (answer, words) in [(0, "solves No. 4520 of the catalogue"), (3, "does not solve No. 4521")]
    {
        let reply = of(answer);
        assert_eq!(findings(&reply), ["answer"]);
        assert!(reply["results"][0]["violations"][0]["message"].as_str().unwrap().contains(words));
    }
}

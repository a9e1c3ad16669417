//! What a book says, in each language.

pub(super) struct Words {
    /// `{}` stands for a number.
    pub(super) captions: [&'static str; 2],
    pub(super) answer: &'static str,
    pub(super) answers: &'static str,
    pub(super) levels: [&'static str; 3],
    pub(super) pointer: &'static str,
    pub(super) count: &'static str,
    pub(super) range: &'static str,
    pub(super) contents: &'static str,
    pub(super) tutorial: [&'static str; 3],
    pub(super) advert: &'static str,
    pub(super) yesterday: &'static str,
    pub(super) thousands: &'static str,
}

pub(super) const LANGUAGES: [Words; 6] = [
    Words {
        captions: ["Puzzle {}", "Sudoku No. {}"],
        answer: "Solution {}",
        answers: "Answers",
        levels: ["Easy", "Medium", "Hard"],
        pointer: "Answer on page {}",
        count: "{} puzzles for every day",
        range: "Puzzles {} to {}",
        contents: "Contents",
        tutorial: ["How to play", "At the start", "When it is done"],
        advert: "Also available",
        yesterday: "Yesterday's solution",
        thousands: ",",
    },
    Words {
        captions: ["Sudoku {}", "Sudoku n.º {}"],
        answer: "Solución {}",
        answers: "Soluciones",
        levels: ["Fácil", "Medio", "Difícil"],
        pointer: "Solución en la página {}",
        count: "{} sudokus para el verano",
        range: "Sudokus del {} al {}",
        contents: "Índice",
        tutorial: ["Cómo se juega", "Al empezar", "Al terminar"],
        advert: "Otros títulos",
        yesterday: "Solución de ayer",
        thousands: ".",
    },
    Words {
        captions: ["Grille {}", "Grille n° {}"],
        answer: "Solution {}",
        answers: "Solutions",
        levels: ["Facile", "Moyen", "Difficile"],
        pointer: "Solution page {}",
        count: "{} grilles inédites",
        range: "Grilles {} à {}",
        contents: "Sommaire",
        tutorial: ["Règle du jeu", "Au départ", "Une fois remplie"],
        advert: "Dans la même collection",
        yesterday: "Solution d'hier",
        thousands: ".",
    },
    Words {
        captions: ["Rätsel {}", "Sudoku Nr. {}"],
        answer: "Lösung {}",
        answers: "Lösungen",
        levels: ["Leicht", "Mittel", "Schwer"],
        pointer: "Lösung auf Seite {}",
        count: "{} Rätsel für unterwegs",
        range: "Rätsel {} bis {}",
        contents: "Inhalt",
        tutorial: ["So geht's", "Am Anfang", "Am Ende"],
        advert: "Ebenfalls erhältlich",
        yesterday: "Lösung von gestern",
        thousands: ".",
    },
    Words {
        captions: ["Schema {}", "Sudoku n. {}"],
        answer: "Soluzione {}",
        answers: "Soluzioni",
        levels: ["Facile", "Medio", "Difficile"],
        pointer: "Soluzione a pagina {}",
        count: "{} schemi nuovi",
        range: "Schemi da {} a {}",
        contents: "Sommario",
        tutorial: ["Come si gioca", "All'inizio", "Alla fine"],
        advert: "Nella stessa collana",
        yesterday: "Soluzione di ieri",
        thousands: ".",
    },
    Words {
        captions: ["Desafio {}", "Sudoku nº {}"],
        answer: "Solução {}",
        answers: "Soluções",
        levels: ["Fácil", "Médio", "Difícil"],
        pointer: "Solução na página {}",
        count: "{} desafios novos",
        range: "Desafios {} a {}",
        contents: "Sumário",
        tutorial: ["Como jogar", "No começo", "No fim"],
        advert: "Também disponível",
        yesterday: "Solução de ontem",
        thousands: ".",
    },
];

impl Words {
    /// `pattern` with `numbers` in its holes.
    pub(super) fn with(&self, pattern: &str, numbers: &[usize]) -> String {
        numbers.iter().fold(pattern.into(), |text, &number| {
            let digits = match number {
                ..1000 => number.to_string(),
                _ => format!("{}{}{:03}", number / 1000, self.thousands, number % 1000),
            };
            text.replacen("{}", &digits, 1)
        })
    }
}

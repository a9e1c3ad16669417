//! What the report and the editor's page call each rule.

use givens_core::language::Language;

use crate::check::rules::Rule;

impl Rule {
    /// A few words that head a violation of it.
    #[doc(hidden)]
    pub fn name(self, language: Language) -> &'static str {
        let (english, spanish) = match self {
            Self::MaxClues => ("Too many clues", "Demasiadas pistas"),
            Self::MinClues => ("Too few clues", "Faltan pistas"),
            Self::Symmetry => ("Broken symmetry", "Simetría rota"),
            Self::Clash => ("Clashing clues", "Pistas que chocan"),
            Self::NoSolution => ("No solution", "Sin solución"),
            Self::NotUnique => ("Several solutions", "Varias soluciones"),
            Self::Answer => ("Answer does not fit", "La solución no encaja"),
            Self::Repeat => ("Repeat", "Repetido"),
            Self::Minimal => ("Spare clues", "Pistas de sobra"),
            Self::Grade => ("Wrong grade", "Grado equivocado"),
            Self::MinRating => ("Too easy", "Demasiado fácil"),
            Self::MaxRating => ("Too hard", "Demasiado difícil"),
            Self::NearCopy => ("Near copy", "Casi una copia"),
            Self::Label => ("Wrong level", "Nivel equivocado"),
            Self::MissingAnswer => ("No answer", "Falta la solución"),
            Self::SpareAnswer => ("Spare answer", "Solución de sobra"),
            Self::OffPage => ("Cut by the page", "Cortado por la página"),
            Self::Differs => ("Not as approved", "Distinto de lo aprobado"),
            Self::Number => ("Wrong number", "Número equivocado"),
            Self::Pointer => ("Wrong page number", "Página equivocada"),
            Self::Count => ("Wrong count", "Cantidad equivocada"),
            Self::Boxes => ("No boxes", "Sin cajas"),
        };
        language.pick(english, spanish)
    }
}

//! The sentences of the techniques below the chains.

use givens_core::grid::House;

use super::{Narrator, capitalised};
use crate::logic::deduction::{
    Deduction, Effect, GuardianKind, Guardians, Lock, Reason, StrongLink,
};
use crate::logic::sets::{Mask, has_several, lowest};

impl Narrator<'_> {
    pub(in crate::logic) fn tell(&self, step: &Deduction) -> String {
        let grounds = match (&step.reason, &step.effect) {
            (Reason::Chain(proof), _) => self.proof(proof),
            (Reason::Sum(sum), _) => self.sum(sum),
            (reason, &Effect::Place { cell, digit }) => return self.single(reason, cell, digit),
            (Reason::Lock(lock), _) => capitalised(&self.lock(*lock)) + ".",
            (Reason::StrongLinks { digit, links }, _) => self.strong_links(*digit, links),
            (Reason::Wing { pivot, pincers, digit }, _) => self.wing(*pivot, *pincers, *digit),
            (Reason::SetWing { house, cells, wing, linked }, _) => {
                self.set_wing(*house, cells, *wing, *linked)
            }
            (Reason::UniqueLoop { cells, pair, guardians }, _) => {
                self.unique_loop(cells, *pair, guardians)
            }
            (Reason::Bug(guardians), _) => self.bug(guardians),
            (Reason::Exclusion { cells, peers }, _) => self.exclusion(cells, peers),
            (&Reason::Confined { house, digit }, _) => self.confined(house, digit),
            (_, Effect::Remove(_)) => unreachable!("a single places its digit"),
        };
        let outcome = self.outcome(&step.effect);
        say!(self, "{grounds} So {outcome}.", "{grounds} Por tanto, {outcome}.")
    }

    fn single(&self, reason: &Reason, cell: usize, digit: u8) -> String {
        let (cell, one, digit) = (self.cell(cell), self.one(digit), self.name(digit));
        match *reason {
            Reason::FullHouse(house) => {
                let house = self.house(house);
                say!(
                    self,
                    "{cell} is the last empty cell of {house}, so it is {digit}.",
                    "{cell} es la última casilla vacía de {house}, así que es {digit}.",
                )
            }
            Reason::HiddenSingle(house) => {
                let house = self.house(house);
                say!(
                    self,
                    "In {house}, only {cell} can hold {one}.",
                    "En {house}, solo {cell} puede llevar {one}.",
                )
            }
            Reason::Direct(lock, house) => {
                let (lock, house) = (capitalised(&self.lock(lock)), self.house(house));
                say!(
                    self,
                    "{lock}. So in {house}, only {cell} can hold {one}.",
                    "{lock}. Por tanto, en {house} solo {cell} puede llevar {one}.",
                )
            }
            _ => say!(
                self,
                "{cell} can only be {digit}: every other digit is ruled out there.",
                "{cell} solo puede ser {digit}: los demás números están descartados ahí.",
            ),
        }
    }

    /// A clause that starts in lower case, since chains quote it too.
    pub(super) fn lock(&self, lock: Lock) -> String {
        match lock {
            Lock::Intersection { digit, base, cover } => {
                let (digit, base, cover) = (self.name(digit), self.house(base), self.house(cover));
                say!(
                    self,
                    "in {base}, the {digit} can only be in {cover}",
                    "en {base}, el {digit} solo puede ir en {cover}",
                )
            }
            Lock::Naked { house, positions, digits } => {
                let cells = self.all_cells(&self.cells_at(house, positions));
                let (house, digits) = (self.house(house), self.all_digits(digits));
                say!(
                    self,
                    "in {house}, {cells} can only hold {digits}, and use them up",
                    "en {house}, {cells} solo pueden llevar {digits}, y los agotan",
                )
            }
            Lock::Hidden { house, positions, digits } => {
                let cells = self.all_cells(&self.cells_at(house, positions));
                let (house, digits) = (self.house(house), self.all_digits(digits));
                say!(
                    self,
                    "in {house}, {digits} can only go in {cells}, and fill them",
                    "en {house}, {digits} solo pueden ir en {cells}, y las ocupan",
                )
            }
            Lock::Fish { digit, in_rows, bases, covers } => {
                let (bases, covers) = (self.lines(in_rows, bases), self.lines(!in_rows, covers));
                let digit = self.name(digit);
                say!(
                    self,
                    "in {bases}, the {digit} can only be in {covers}, once in each",
                    "en {bases}, el {digit} solo puede ir en {covers}, una vez en cada una",
                )
            }
        }
    }

    fn confined(&self, house: House, digit: u8) -> String {
        let cells = self.any_cell(&self.places(house, digit));
        let (house, digit) = (self.house(house), self.name(digit));
        say!(
            self,
            "In {house}, the {digit} is in {cells}, and so in no cell that sees them all.",
            "En {house}, el {digit} está en {cells}, y en ninguna casilla que las vea todas.",
        )
    }

    fn strong_links(&self, digit: u8, links: &[StrongLink]) -> String {
        let start = links.first().map_or(&[][..], |link| &link.ends[0]);
        let end = links.last().map_or(&[][..], |link| &link.ends[1]);
        let mut ends = [start, end].concat();
        ends.sort_unstable();
        let (digit, start, ends) = (self.name(digit), self.any_cell(start), self.any_cell(&ends));
        let hops = links.iter().enumerate().map(|(index, link)| {
            let house = self.house(link.house);
            let (from, to) = (self.any_cell(&link.ends[0]), self.any_cell(&link.ends[1]));
            match index {
                0 => say!(self, "{house} has it in {to}", "{house} lo tiene en {to}"),
                _ => say!(
                    self,
                    "then it is not in {from}, and {house} has it in {to}",
                    "entonces no está en {from}, y {house} lo tiene en {to}",
                ),
            }
        });
        let hops = Vec::from_iter(hops).join("; ");
        say!(
            self,
            "If there is no {digit} in {start}, {hops}. Either way, {digit} is in {ends}.",
            "Si el {digit} no está en {start}, {hops}. En todo caso, el {digit} está en {ends}.",
        )
    }

    fn wing(&self, pivot: usize, pincers: [usize; 2], digit: u8) -> String {
        let [first, second] = pincers.map(|pincer| {
            let link = self.name(lowest(self.marks[pincer] & !(1 << digit)));
            let (pincer, digit) = (self.cell(pincer), self.name(digit));
            say!(self, "{link}, {pincer} is {digit}", "{link}, {pincer} es {digit}")
        });
        let mut holders = vec![pivot, pincers[0], pincers[1]];
        holders.retain(|&cell| self.marks[cell] >> digit & 1 != 0);
        holders.sort_unstable();
        let (choices, pivot) = (self.any_digit(self.marks[pivot]), self.cell(pivot));
        let (holders, digit) = (self.any_cell(&holders), self.name(digit));
        say!(
            self,
            "{pivot} is {choices}. If it is {first}; if it is {second}. \
             In any case, {digit} is in {holders}.",
            "{pivot} es {choices}. Si es {first}; si es {second}. \
             En todo caso, el {digit} está en {holders}.",
        )
    }

    fn set_wing(&self, house: House, set: &[usize], wing: usize, linked: Mask) -> String {
        let digits = self.all_digits(set.iter().fold(0, |all, &cell| all | self.marks[cell]));
        let (house, cells, pair) = (self.house(house), self.all_cells(set), self.marks[wing]);
        let (choices, wing) = (self.any_digit(pair), self.cell(wing));
        let opening = say!(
            self,
            "In {house}, {cells} hold all but one of {digits}. {wing} is {choices}",
            "En {house}, {cells} llevan todos menos uno de {digits}. {wing} es {choices}",
        );
        if has_several(linked) {
            return say!(
                self,
                "{opening}, and takes that digit from them. Together they hold each digit once.",
                "{opening}, y les quita ese número. Entre todas llevan cada número una vez.",
            );
        }
        let (link, other) = (self.name(lowest(linked)), self.name(lowest(pair & !linked)));
        say!(
            self,
            "{opening}. If it is {link}, none of them is, and one of them is {other}. \
             Either way, {other} is in {wing} or in one of them.",
            "{opening}. Si es {link}, ninguna de ellas lo es, y una de ellas es {other}. \
             En todo caso, el {other} está en {wing} o en una de ellas.",
        )
    }

    fn unique_loop(&self, cells: &[usize], pair: Mask, guardians: &Guardians) -> String {
        let (cells, pair, guardians) =
            (self.all_cells(cells), self.all_digits(pair), self.guardians(guardians));
        say!(
            self,
            "If {cells} held only {pair}, the two could swap and the puzzle would have two \
             solutions. {guardians}",
            "Si {cells} llevaran solo {pair}, podrían intercambiarse y el sudoku tendría dos \
             soluciones. {guardians}",
        )
    }

    fn bug(&self, guardians: &Guardians) -> String {
        let guardians = self.guardians(guardians);
        say!(
            self,
            "The grid is close to having two candidates in every empty cell and two places for \
             every missing digit, which a puzzle with one solution cannot have. {guardians}",
            "El tablero está cerca de tener dos candidatos en cada casilla vacía y dos sitios \
             para cada número que falta, algo imposible en un sudoku de solución única. {guardians}",
        )
    }

    fn guardians(&self, guardians: &Guardians) -> String {
        let ways = guardians.extras.iter().map(|&(cell, extras)| {
            let (cell, extras) = (self.cell(cell), self.any_digit(extras));
            say!(self, "{cell} is {extras}", "{cell} es {extras}")
        });
        let ways = Vec::from_iter(ways).join(&say!(self, ", or ", ", o bien "));
        let crowded = Vec::from_iter(guardians.extras.iter().map(|&(cell, _)| cell));
        let rule = self.rule(guardians.rule, &crowded);
        say!(self, "To avoid that, {ways}.{rule}", "Para evitarlo, {ways}.{rule}")
    }

    fn rule(&self, rule: GuardianKind, crowded: &[usize]) -> String {
        match rule {
            GuardianKind::Plain => String::new(),
            GuardianKind::Naked { house, positions, digits } => {
                let cells = self.cells_with_candidates(&self.cells_at(house, positions));
                let (house, digits) = (self.house(house), self.all_digits(digits));
                say!(
                    self,
                    " With {cells}, that uses up {digits} in {house}.",
                    " Con {cells}, eso agota {digits} en {house}.",
                )
            }
            GuardianKind::Hidden { house, positions, digits } => {
                let cells = self.all_cells(&self.cells_at(house, positions));
                let (house, digits) = (self.house(house), self.all_digits(digits));
                say!(
                    self,
                    " Then the two hold at most one of {digits}, and {house} needs {cells} for \
                     the rest.",
                    " Entonces entre las dos llevan como mucho uno de {digits}, y {house} necesita \
                     {cells} para el resto.",
                )
            }
            GuardianKind::Confined { house, digit } => {
                let (house, digit, cells) =
                    (self.house(house), self.name(digit), self.any_cell(crowded));
                say!(
                    self,
                    " The other of the two is {digit}, which in {house} can only be in {cells}.",
                    " La otra de las dos es {digit}, que en {house} solo puede ir en {cells}.",
                )
            }
        }
    }

    fn exclusion(&self, cells: &[usize], peers: &[usize]) -> String {
        let (cells, peers) = (self.cells_with_candidates(cells), self.cells_with_candidates(peers));
        say!(
            self,
            "List the ways to fill {cells} without repeating a digit in a row, column or box. \
             Strike those that leave nothing for {peers}, which they all see. \
             Some digits appear in none of the rest.",
            "Enumera las formas de rellenar {cells} sin repetir número en una fila, columna o \
             caja. Tacha las que dejan sin candidatos a {peers}, a la vista de todas. \
             Hay números que no aparecen en ninguna de las demás.",
        )
    }
}

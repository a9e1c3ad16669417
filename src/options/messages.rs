//! Why an option is refused.

use givens_core::message::{Commas, Message, OptionName};
use givens_core::messages;

messages! {
    /// Why an option is refused.
    pub(crate) enum OptionFault {
        Unknown { name: String, known: Commas<&'static str> } =>
            "there is no option {name:?}; the options are {known}",
            "no existe la opción {name:?}; las opciones son {known}";
        Twice { name: &'static str } =>
            "the option {name} is given twice",
            "la opción {name} aparece dos veces";
        Value { name: &'static str, text: String, allowed: Message }
        with (name = OptionName(name)) =>
            "{name} cannot be {text:?}: {allowed}",
            "{name} no puede ser {text:?}: {allowed}";
        EmptyRange { low: &'static str, high: &'static str, min: String, max: String }
        with (low = OptionName(low), high = OptionName(high)) =>
            "{low} {min} is above {high} {max}, so no puzzle can pass",
            "{low} {min} es mayor que {high} {max}, así que ningún sudoku puede pasar";
    }
}

messages! {
    /// The values that an option takes.
    pub(crate) enum Allowed {
        Whole { min: u64, max: u64 } =>
            "give a whole number from {min} to {max}",
            "indique un número entero de {min} a {max}";
        Seconds { min: f64, max: f64 } =>
            "give seconds from {min} to {max}",
            "indique los segundos, de {min} a {max}";
        Rating =>
            "give a rating from 0 to 20 in whole tenths, such as 2.5",
            "indique una puntuación de 0 a 20 en décimas, como 2.5";
        Switch =>
            "give true or false",
            "indique true o false";
        Text =>
            "give at most 1,000 characters",
            "indique 1000 caracteres como máximo";
        Choice { names: Commas<String> } =>
            "give one of {names}",
            "indique uno de {names}";
        Length =>
            "give a length from 10 to 1000, such as 82.5",
            "indique una longitud de 10 a 1000, como 82.5";
    }
}

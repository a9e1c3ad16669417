//! Declaring messages.

/// Declares an enum of messages. Each variant has its English, in which it is displayed, and its Spanish.
///
/// A hole in the text names a field, or a value that `with` derives from the fields. It does not
/// compile unless both languages use every field, and each hole can be said in both.
///
/// ```text
/// NoBox { side: usize } with (latin = Setting("box", "none")) =>
///     "no box fits a grid of size {side}; {latin} makes it a Latin square",
///     "ninguna caja encaja en una cuadrícula de tamaño {side}; {latin} la convierte en un cuadrado latino";
/// ```
#[macro_export]
macro_rules! messages {
    ($(#[$meta:meta])* $vis:vis enum $name:ident {$(
        $variant:ident $({ $($field:ident: $type:ty),+ $(,)? })?
        $(with ($($derived:ident = $value:expr),+ $(,)?))? => $english:literal, $spanish:literal;
    )+}) => {
        $(#[$meta])*
        #[derive(Clone, PartialEq)]
        $vis enum $name {
            $($variant $({ $($field: $type),+ })?,)+
        }

        impl $crate::message::Words for $name {
            #[deny(unused_variables)]
            fn say(&self, voice: $crate::message::Voice, f: &mut std::fmt::Formatter) -> std::fmt::Result {
                use $crate::language::Language::{English, Spanish};
                match (self, voice.language) {$(
                    (Self::$variant $({ $($field),+ })?, English) => $crate::messages!(
                        @write f, voice, $english, [$($($field)+)?], [$($($derived = $value),+)?]
                    ),
                    (Self::$variant $({ $($field),+ })?, Spanish) => $crate::messages!(
                        @write f, voice, $spanish, [$($($field)+)?], [$($($derived = $value),+)?]
                    ),
                )+}
            }
        }

        impl $crate::message::Sentence for $name {}

        impl std::fmt::Display for $name {
            fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
                $crate::message::Words::say(self, Default::default(), f)
            }
        }

        impl std::fmt::Debug for $name {
            fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
                std::fmt::Display::fmt(self, f)
            }
        }
    };
    (@write $f:ident, $voice:ident, $text:literal, [$($field:ident)*], [$($derived:ident = $value:expr),*]) => {{
        $(let $derived = $value;)*
        $(let $derived = $crate::message::Words::said(&$derived, $voice);)*
        $(let $field = $crate::message::Words::said(&$field, $voice);)*
        write!($f, $text)
    }};
}

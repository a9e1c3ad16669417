//! Which layers of a PDF show on a screen, and which print.

use hayro_interpret::hayro_syntax::Pdf;
use hayro_interpret::hayro_syntax::object::dict::keys::{
    AS, BASE_STATE, D, OC, OCGS, OCMD, OCPROPERTIES, OFF, ON, P, TYPE,
};
use hayro_interpret::hayro_syntax::object::{Array, Dict, MaybeRef, Name, ObjRef, Object};
use hayro_interpret::hayro_syntax::xref::XRef;
use rustc_hash::FxHashSet;

/// The terms of one visibility expression. Its arrays may refer to each other in a circle.
const MAX_TERMS: usize = 200;

/// The state of every layer, on one medium.
pub(super) struct Layers {
    off: FxHashSet<ObjRef>,
    /// The parser takes the layers from a catalogue and has no other switch, so it is given this one.
    switches: Pdf,
}

impl Layers {
    /// The layers on paper, and on a screen.
    pub(super) fn of(catalogue: &Dict) -> Option<[Self; 2]> {
        let properties = catalogue.get::<Dict>(OCPROPERTIES).unwrap_or_default();
        let usual = properties.get::<Dict>(D).unwrap_or_default();
        let is_usually_on = |id: &ObjRef, [on, off]: &[FxHashSet<ObjRef>; 2]| {
            !off.contains(id) && (on.contains(id) || !is_named(&usual, BASE_STATE, OFF))
        };
        let listed: [FxHashSet<_>; 2] =
            [ON, OFF].map(|key| references(&usual, key).into_iter().collect());
        let events = usual.get::<Array>(AS).unwrap_or_default();
        let viewing = events.iter::<Dict>().filter(|event| is_named(event, b"Event", b"View"));
        let follows_view: FxHashSet<_> =
            viewing.flat_map(|event| references(&event, OCGS)).collect();

        let mut off = [listed[1].clone(), listed[1].clone()];
        let all = properties.get::<Array>(OCGS).unwrap_or_default();
        for (id, layer) in all.raw_iter().zip(all.iter::<Object>()) {
            let (Some(id), Some(layer)) = (id.as_obj_ref(), layer.into_dict()) else { continue };
            let state = |medium: &str| {
                let usage = layer.get::<Dict>("Usage")?.get::<Dict>(medium)?;
                Some(&*usage.get::<Name>(format!("{medium}State"))? != OFF)
            };
            // Some programs obey a layer's wish to print even where the file does not ask them to.
            let states = [state("Print"), state("View").filter(|_| follows_view.contains(&id))];
            for (off, state) in off.iter_mut().zip(states) {
                match state.unwrap_or_else(|| is_usually_on(&id, &listed)) {
                    true => off.remove(&id),
                    false => off.insert(id),
                };
            }
        }
        let [paper, screen] = off.map(Self::without);
        Some([paper?, screen?])
    }

    fn without(off: FxHashSet<ObjRef>) -> Option<Self> {
        let list: String =
            off.iter().map(|id| format!("{} {} R ", id.obj_number, id.gen_number)).collect();
        let file = format!(
            "%PDF-1.7\n1 0 obj <</Type/Catalog/Pages 2 0 R/OCProperties<</D<</OFF[{list}]>>>>>> \
             endobj\n2 0 obj <</Type/Pages/Kids[]/Count 0>> endobj\ntrailer <</Root 1 0 R>>\n"
        );
        Some(Self { off, switches: Pdf::new(file.into_bytes()).ok()? })
    }

    pub(super) fn switches(&self) -> &XRef {
        self.switches.xref()
    }

    pub(super) fn is_like(&self, other: &Self) -> bool {
        self.off == other.off
    }

    /// Whether an annotation, a form or a picture is shown, as far as its layer decides.
    pub(super) fn shows(&self, owner: &Dict) -> bool {
        let Some(layer) = owner.get::<Dict>(OC) else { return true };
        match owner.get_ref(OC) {
            Some(id) if !is_named(&layer, TYPE, OCMD) => !self.off.contains(&id),
            _ => self.by_expression(&layer).unwrap_or_else(|| self.by_policy(&layer)),
        }
    }

    /// What the parser makes of a set of layers. It knows no expressions.
    pub(super) fn by_policy(&self, set: &Dict) -> bool {
        let members = references(set, OCGS);
        let on = members.iter().filter(|id| !self.off.contains(id)).count();
        members.is_empty()
            || match set.get::<Name>(P).as_deref() {
                Some(b"AllOn") => on == members.len(),
                Some(b"AnyOff") => on < members.len(),
                Some(b"AllOff") => on == 0,
                _ => on > 0,
            }
    }

    /// The value of the visibility expression of a set of layers, if it has one.
    pub(super) fn by_expression(&self, set: &Dict) -> Option<bool> {
        self.value(&set.get::<Array>("VE")?, &mut { MAX_TERMS })
    }

    fn value(&self, expression: &Array, terms_left: &mut usize) -> Option<bool> {
        let mut terms = expression.raw_iter().zip(expression.iter::<Object>());
        let (operator, mut values) = (terms.next()?.1.into_name()?, Vec::new());
        for term in terms {
            *terms_left = terms_left.checked_sub(1)?;
            values.push(match term {
                (_, Object::Array(inner)) => self.value(&inner, terms_left)?,
                (MaybeRef::Ref(id), _) => !self.off.contains(&id),
                _ => return None,
            });
        }
        match &*operator {
            b"And" => Some(!values.contains(&false)),
            b"Or" => Some(values.contains(&true)),
            b"Not" => Some(!*values.first()?),
            _ => None,
        }
    }
}

pub(super) fn is_named(dict: &Dict, key: &[u8], name: &[u8]) -> bool {
    dict.get::<Name>(key).is_some_and(|found| &*found == name)
}

/// The objects that an entry lists, or the one that it is.
fn references(dict: &Dict, key: &[u8]) -> Vec<ObjRef> {
    match dict.get::<Array>(key) {
        Some(list) => list.raw_iter().filter_map(|item| item.as_obj_ref()).collect(),
        None => Vec::from_iter(dict.get_ref(key)),
    }
}

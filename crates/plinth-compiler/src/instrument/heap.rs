//! Tells the checker of the blocks that kernels allocate and free.

use plinth_llvm::{Module, Value};

use super::Action;
use super::abi::Event;
use super::probe::Probe;
use crate::intrinsic::{HEAP_ALLOCATED, HEAP_FREEING, space};

const MARKS: [(&str, Event); 2] =
    [(HEAP_ALLOCATED, Event::Allocated), (HEAP_FREEING, Event::Freeing)];

/// Sends the calls of the heap's marks to declarations, so that they are not inlined.
pub fn hide_marks(module: &Module) {
    for (name, _) in MARKS {
        let marks: Vec<_> =
            module.functions().filter(|it| it.string_attribute(name).is_some()).collect();
        for mark in marks {
            let (ty, parameters) = (mark.value_type(), mark.parameters());
            let is_fit = ty.result().is_pointer()
                && parameters.first().is_some_and(|it| it.ty().is_pointer())
                && parameters.iter().skip(1).all(|it| it.ty().is_int());
            if is_fit {
                mark.replace_with(module.declare(name, ty));
            }
        }
    }
}

pub fn is_used(module: &Module) -> bool {
    module.function(HEAP_FREEING).is_some()
}

pub fn call_handler<'m>(probe: &Probe<'m>, instructions: &[Value<'m>]) {
    let marks = MARKS.map(|(name, event)| (probe.module.function(name), event));
    for &call in instructions {
        if let Some(&(_, event)) = marks.iter().find(|it| it.0.is_some() && it.0 == call.callee()) {
            let (site, arguments) = (probe.site(call, Action::Heap), call.arguments());
            probe.builder.before(call);
            let place =
                (probe.module.pointer(space::GENERIC).zero(), probe.expr(arguments[0]).bits());
            let bytes =
                arguments.get(1).map_or(probe.long(0), |&it| probe.expr(it).resize(64, false));
            let address = probe.call_handler(event, site, Some(place), bytes);
            probe.module.replace(call, probe.pointer(address, call.ty()));
        }
    }
}

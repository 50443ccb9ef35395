//! `printf` and `assert`, as records in the host's [`Mailbox`].
//!
//! The host formats them, with the code that it uses for every device. Strings are copied at the
//! call, since they may be private to the work-item, and since a failed kernel's memory is gone.

use std::fmt::Write;
use std::mem::offset_of;

use plinth_llvm::{Builder, Module, Opcode, Value};
use plinth_mailbox::layout::{Claims, Header, MAX_RECORD_BYTES, Mailbox, RING_BYTES};

use crate::Error;
use crate::intrinsic::{Index, Intrinsic, space};

/// The constants of the mailbox's layout that are substituted into `reports.ll`.
const CONSTANTS: [(&str, usize); 9] = [
    ("consumed_at", offset_of!(Mailbox, consumed)),
    ("assertion_at", offset_of!(Mailbox, assertion)),
    ("ring_at", offset_of!(Mailbox, ring)),
    ("ring_claim_at", offset_of!(Claims, ring)),
    ("assertion_claim_at", offset_of!(Claims, assertion)),
    ("slot_count_at", offset_of!(Header, slots)),
    ("header_bytes", size_of::<Header>()),
    ("ring_bytes", RING_BYTES),
    ("max_record_bytes", MAX_RECORD_BYTES),
];

const PRINT: &str = "report.print";
const FAIL: &str = "report.fail";

/// What a back end supplies.
pub struct Device {
    /// The definitions of the functions that `reports.ll` leaves open.
    pub functions: &'static str,
    /// Builds the addresses of the mailbox and of its claims, and then the kernel's name or null.
    pub operands: for<'m> fn(&Builder<'m>) -> [Value<'m>; 3],
}

pub fn lower(module: &mut Module, device: &Device) -> Result<(), Error> {
    if !Intrinsic::calls(module).iter().any(is_report) {
        return Ok(());
    }
    let mut library = [include_str!("reports.ll"), device.functions].concat();
    for (name, value) in CONSTANTS {
        let _ = writeln!(library, "@{name} = private constant i64 {value}");
    }
    module.link(library)?;

    let builder = &module.builder();
    let [print, fail] = [PRINT, FAIL]
        .map(|name| module.function(name).expect("the library has it").make_internal());
    for (intrinsic, call) in Intrinsic::calls(module).into_iter().filter(is_report) {
        builder.before(call);
        let [mailbox, claims, kernel] = (device.operands)(builder);
        let result = match (intrinsic, &call.arguments()[..]) {
            (Intrinsic::Printf, &[format, slots, bytes]) => {
                let generic = module.pointer(space::GENERIC);
                let format = builder.cast(Opcode::AddrSpaceCast, format, generic);
                builder.call(print, &[mailbox, claims, format, slots, bytes])
            }
            (_, given) => {
                builder.call(fail, &[mailbox, claims, kernel, assertion_slots(builder, given)])
            }
        };
        module.replace(call, result);
    }
    Ok(())
}

/// Builds the slots of a failed assertion's record, from the intrinsic's arguments.
fn assertion_slots<'m>(builder: &Builder<'m>, arguments: &[Value<'m>]) -> Value<'m> {
    let (module, word) = (builder.module, builder.module.int(64));
    let strings = [0, 1, 3].map(|index| builder.cast(Opcode::PtrToInt, arguments[index], word));
    let line = builder.resize(arguments[2], word, false);
    let id = [0, 1, 2].map(|axis| Intrinsic::Index(Index::GlobalId, axis).call(builder, &[]));
    let values = [&strings[..], &[line], &id].concat();
    let slots = builder.variable(word.array(values.len() as u64));
    for (value, index) in values.into_iter().zip(0..) {
        builder.store(value, builder.gep(word, slots, &[module.i64(index)], true));
    }
    slots
}

fn is_report(&(intrinsic, _): &(Intrinsic, Value<'_>)) -> bool {
    matches!(intrinsic, Intrinsic::Printf | Intrinsic::AssertFail)
}

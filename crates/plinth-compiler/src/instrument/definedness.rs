//! Keeps the shadow bytes that record which memory is initialised, and checks loads against them.

use std::mem::offset_of;

use plinth_llvm::{AtomicOp, Value};

use super::abi::{Event, Region};
use super::guard::{Guards, Shadow, Side};
use super::transfer::{Transfer, transfer};
use super::uses::Use;
use super::{Effect, Mode};
use plinth_llvm::expression::Expr;

impl<'m> Guards<'_, 'm> {
    fn written(&self, side: &Side<'_, 'm>) -> Option<Shadow<'m>> {
        let shadow = || self.shadow(side, offset_of!(Region, written), |own| own.written);
        self.checks.uninitialised.then(shadow).flatten()
    }

    pub(super) fn follow_definedness(
        &self,
        instruction: Value<'m>,
        sides: &[Side<'_, 'm>],
        taint: Option<Expr<'m>>,
    ) {
        let (probe, b, side) = (self.probe, self.probe.builder, &sides[0]);
        let wanted = self.taints.loads.get(&instruction);
        if side.span.mode == Mode::Read && wanted.is_none() {
            return;
        }
        let Some(shadow) = self.written(side) else { return };
        let (offset, bytes) = (side.origin.offset, self.bytes(side));
        // Report a read only if both its ends are uninitialised. A partly initialised value usually
        // just contains padding.
        let if_uninitialised = |then: &dyn Fn(Expr<'m>)| {
            let length = bytes.value.as_u64().unwrap_or(1).max(1);
            let piece = 1 << length.ilog2().min(3);
            let read = |at: u64| {
                probe.load(probe.module.int(8 * piece as u32), shadow.base, offset + at as i64)
            };
            (read(0) | read(length - piece)).equals(0).then(|| {
                probe.call_handler(Event::Uninitialised, side.site, side.origin.place(), bytes);
                then(probe.expr(probe.module.i32(side.site as i64)));
            });
        };
        let fill = || {
            let all = probe.expr(probe.module.int(8).int(-1));
            let byte = taint.map_or(all, |taint| taint.equals(0).resize(8, true));
            match bytes.value.as_u64() {
                Some(length @ (1 | 2 | 4 | 8)) => {
                    probe.store(byte.resize(8 * length as u32, true), shadow.base, offset);
                }
                _ => _ = b.memset(b.offset(shadow.base, offset.value), byte.value, bytes.value, 1),
            }
        };
        shadow.exists.then(|| {
            match (wanted, sides.get(1).and_then(|source| self.written(source))) {
                (Some(&variable), _) => {
                    if_uninitialised(&|taint| _ = b.store(taint.value, variable))
                }
                (_, Some(source)) if transfer(instruction) == Some(Transfer::Copy) => {
                    let at = |shadow: Shadow<'m>, side: &Side<'_, 'm>| {
                        b.offset(shadow.base, side.origin.offset.value)
                    };
                    source.exists.then(|| {
                        let operands = [at(shadow, side), at(source, &sides[1]), bytes.value];
                        let arguments = [&operands[..], &[probe.module.bool(false)]].concat();
                        b.intrinsic("llvm.memmove", &operands.map(Value::ty), &arguments);
                    });
                    (!source.exists).then(fill);
                }
                _ => {
                    if instruction.atomic_op().is_some_and(|op| op != AtomicOp::Xchg) {
                        if_uninitialised(&|taint| {
                            self.report_use(Use {
                                instruction,
                                effect: Effect::Update,
                                taint,
                                place: None,
                            })
                        });
                    }
                    fill();
                }
            }
        });
    }
}

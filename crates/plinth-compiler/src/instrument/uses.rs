//! Finds the places at which an uninitialised value would matter.

use plinth_llvm::{Opcode, Value};
use rustc_hash::FxHashMap;

use super::abi::Event;
use super::access::{Access, Span};
use super::guard::{Guards, Side};
use super::origin::Origin;
use super::prepare::UNSET;
use super::{Action, Effect, Space};
use crate::intrinsic::PRINTED;
use plinth_llvm::expression::Expr;

#[derive(Clone, Copy)]
pub struct Use<'m> {
    pub instruction: Value<'m>,
    pub effect: Effect,
    pub taint: Expr<'m>,
    /// The destination of a copy.
    pub place: Option<Origin<'m>>,
}

impl<'m> Guards<'_, 'm> {
    /// Also gives the taint that each access leaves in memory. One that is reported is not passed on.
    pub(super) fn uses(
        &mut self,
        instructions: &[Value<'m>],
        accesses: &[Access<'m>],
        sides: &[Vec<Side<'_, 'm>>],
    ) -> (Vec<Use<'m>>, Vec<Option<Expr<'m>>>) {
        let loads = accesses.iter().filter(|it| it.instruction.is(Opcode::Load));
        let loads: FxHashMap<_, _> = loads.map(|it| (it.instruction, &it.spans[0])).collect();
        let branches =
            instructions.iter().filter_map(|&it| Some((it, Effect::Branch, it.condition()?)));
        let addresses = accesses.iter().flat_map(|it| {
            it.spans.iter().map(|span| (it.instruction, Effect::Address, span.pointer))
        });
        let with_taint = |(instruction, effect, value)| {
            Some(Use { instruction, effect, taint: self.taints.of(value)?, place: None })
        };
        let mut uses: Vec<_> = branches.chain(addresses).filter_map(with_taint).collect();
        let mut stored = |(access, sides): (&Access<'m>, &Vec<Side<'_, 'm>>)| {
            let instruction = access.instruction;
            let (taint, effect) = match instruction.opcode()? {
                Opcode::Store => (
                    self.taints.of_stored(instruction)?,
                    self.effect_of_storing(instruction.operand(0), &loads),
                ),
                Opcode::AtomicRmw => {
                    (self.taints.of(instruction.operand(1))?, Some(Effect::Result))
                }
                _ => return None,
            };
            let effect = match instruction.has_metadata(PRINTED) {
                true => Some(Effect::Print),
                false => effect.filter(|_| access.spans[0].roots.space == Space::Global),
            };
            let place = (effect == Some(Effect::Copy)).then_some(sides[0].origin);
            uses.extend(effect.map(|effect| Use { instruction, effect, taint, place }));
            (instruction.is(Opcode::Store) && effect != Some(Effect::Result)).then_some(taint)
        };
        let stored = accesses.iter().zip(sides).map(&mut stored).collect();
        (uses, stored)
    }

    /// Copying is harmless in itself. But local memory holds working data, so a copy from there counts
    /// as a result, unless it may be of padding.
    fn effect_of_storing(
        &self,
        value: Value<'m>,
        loads: &FxHashMap<Value<'m>, &Span<'m>>,
    ) -> Option<Effect> {
        let is_narrow = |span: &Span| {
            let widest =
                span.roots.objects.iter().map(|&it| self.objects.entries[it].object.widest).max();
            span.bytes.as_u64() < widest
        };
        let may_be_padding = |it: Value<'m>| match loads.get(&it) {
            Some(span) => !it.ty().scalar().is_float() && is_narrow(span),
            None => it.has_metadata(UNSET) && !it.ty().is_scalar(),
        };
        let is_copied = |it| {
            may_be_padding(it)
                || loads.get(&it).is_some_and(|span| span.roots.space != Space::Local)
        };
        match () {
            _ if self.taints.is_copy(value, may_be_padding) => None,
            _ if self.taints.is_copy(value, is_copied) => {
                value.ty().is_scalar().then_some(Effect::Copy)
            }
            _ => Some(Effect::Result),
        }
    }

    pub(super) fn report_use(&self, Use { instruction, effect, taint, place }: Use<'m>) {
        let (site, place) =
            (self.probe.site(instruction, Action::Use(effect)), place.and_then(Origin::place));
        taint.differs(0).then(|| {
            _ = self.probe.call_handler(Event::Used, site, place, taint.resize(64, false))
        });
    }
}

//! Taint tracking: follows uninitialised values until they have an effect.
//!
//! Each value has a shadow `i32`, which is zero or the site where the uninitialised data was read,
//! or of the shuffle that took it from an absent lane.
//! Copying such a value is harmless, as with a structure's padding. So is loading it and then
//! selecting another. A composite value is tainted only if all its parts are.

use plinth_llvm::{Opcode, Value};
use rustc_hash::{FxHashMap, FxHashSet};

use super::Action;
use super::access::Access;
use super::masks::Ballots;
use super::prepare::UNSET;
use super::probe::Probe;
use super::tainted_bits::{is_bitwise, may_clean, stores_fields};
use crate::intrinsic::{Combine, Intrinsic, Masked};
use plinth_llvm::expression::Expr;

pub struct Taints<'a, 'm> {
    pub(super) probe: &'a Probe<'m>,
    ballots: &'a Ballots<'m>,
    /// The values that may be tainted.
    pub(super) suspects: FxHashSet<Value<'m>>,
    known: FxHashMap<Value<'m>, Expr<'m>>,
    pub(super) known_bits: FxHashMap<Value<'m>, Expr<'m>>,
    /// For each suspect, the instruction before which the code for its taint goes.
    ends: FxHashMap<Value<'m>, Value<'m>>,
    /// For each load whose taint is wanted, the variable that its guard must set.
    pub loads: FxHashMap<Value<'m>, Value<'m>>,
}

fn is_shuffle(instruction: Value<'_>) -> bool {
    matches!(
        Intrinsic::called_by(instruction),
        Some(Intrinsic::Shuffle | Intrinsic::Masked(Masked::Shuffle))
    )
}

/// Whether an instruction's result is tainted by its operands.
fn passes_on(instruction: Value<'_>) -> bool {
    let is_pure = |callee: Value| match Intrinsic::declared_by(callee) {
        Some(which) => matches!(
            which,
            Intrinsic::Math(_) | Intrinsic::Collective(..) | Intrinsic::Masked(Masked::Reduce(_))
        ),
        None => callee.name().starts_with("llvm."),
    };
    !instruction.ty().is_void()
        && instruction.address().is_none()
        && (!instruction.is(Opcode::Call) || instruction.callee().is_some_and(is_pure))
}

/// If `value` only moves or reinterprets data, the operands that it takes the data from.
pub fn moved(value: Value<'_>) -> Option<Vec<Value<'_>>> {
    use Opcode::*;
    match value.opcode()? {
        Select => Some(value.operands().skip(1).collect()),
        InsertElement | InsertValue | ShuffleVector => Some(value.operands().take(2).collect()),
        Phi => Some(value.operands().collect()),
        ExtractElement | ExtractValue | BitCast | Freeze | PtrToInt | IntToPtr | AddrSpaceCast => {
            Some(vec![value.operand(0)])
        }
        _ => None,
    }
}

impl<'a, 'm> Taints<'a, 'm> {
    /// `instructions` are the function's, if taints are to be followed at all.
    pub fn new(
        probe: &'a Probe<'m>,
        instructions: Option<&Vec<Value<'m>>>,
        accesses: &[Access<'m>],
        ballots: &'a Ballots<'m>,
    ) -> Self {
        let all = || instructions.into_iter().flatten().copied();
        let loads = accesses
            .iter()
            .map(|it| it.instruction)
            .filter(|it| instructions.is_some() && it.is(Opcode::Load));
        let mut work: Vec<_> =
            loads.chain(all().filter(|&it| it.has_metadata(UNSET) || is_shuffle(it))).collect();
        let mut suspects: FxHashSet<_> = work.iter().copied().collect();
        while let Some(value) = work.pop() {
            work.extend(
                value.users().into_iter().filter(|&it| passes_on(it) && suspects.insert(it)),
            );
        }
        let end = |&value: &Value<'m>| {
            let mut later =
                std::iter::successors(ballots.get(&value).unwrap_or(&value).next(), |it| it.next());
            Some((value, later.find(|it| !it.is(Opcode::Phi))?))
        };
        let (ends, known, known_bits, loads) = (
            suspects.iter().filter_map(end).collect(),
            Default::default(),
            Default::default(),
            Default::default(),
        );
        let mut this = Self { probe, ballots, suspects, known, known_bits, ends, loads };
        // Each of these exchanges taints, since any two may pair up.
        for shuffle in all().filter(|&it| is_shuffle(it) && Intrinsic::is_masked(it)) {
            this.of(shuffle);
        }
        this
    }

    /// Positions the builder after a suspect, and after all that has been built for its taint so far.
    pub(super) fn go_after(&self, value: Value<'m>) {
        self.probe.builder.before(self.ends[&value]);
    }

    /// The taint of what `store` writes. A word of which some fields are set counts as set.
    pub fn of_stored(&mut self, store: Value<'m>) -> Option<Expr<'m>> {
        let value = store.operand(0);
        let taint = self.of(value)?;
        if !is_bitwise(value) || !stores_fields(store) {
            return Some(taint);
        }
        let bits = self.bits(value);
        self.go_after(value);
        Some(bits.equals(-1).select(taint, 0))
    }

    /// Whether every taint of `value` reaches it unchanged from values that `is_harmless` accepts.
    pub fn is_copy(&self, value: Value<'m>, is_harmless: impl Fn(Value<'m>) -> bool) -> bool {
        let (mut work, mut seen) = (vec![value], FxHashSet::default());
        while let Some(value) = work.pop() {
            match moved(value) {
                _ if !self.suspects.contains(&value) || !seen.insert(value) => {}
                _ if is_harmless(value) => {}
                Some(operands) if !value.has_metadata(UNSET) => work.extend(operands),
                _ => return false,
            }
        }
        true
    }

    /// `None` if the value is never tainted.
    pub fn of(&mut self, value: Value<'m>) -> Option<Expr<'m>> {
        self.suspects.get(&value)?;
        if let Some(&taint) = self.known.get(&value) {
            return Some(taint);
        }
        let (probe, b, int) = (self.probe, self.probe.builder, self.probe.module.int(32));
        let taint = match value.opcode()? {
            _ if value.has_metadata(UNSET) => {
                let name = value.name().split('.').next().unwrap_or_default().to_owned();
                probe.expr(int.int(probe.site(value, Action::Declaration(name)) as i64))
            }
            Opcode::Load => {
                let variable = *self.loads.entry(value).or_insert(probe.top.variable(int));
                self.go_after(value);
                probe.expr(b.load(int, variable))
            }
            Opcode::Phi => {
                let phi = probe.expr(b.before(value).phi(int));
                self.known.insert(value, phi);
                for (incoming, block) in value.incoming() {
                    phi.value.add_incoming(self.or_clean(incoming).value, block);
                }
                phi
            }
            _ => self.combine(value),
        };
        self.known.insert(value, taint);
        Some(taint)
    }

    pub(super) fn or_clean(&mut self, value: Value<'m>) -> Expr<'m> {
        self.of(value).unwrap_or(self.probe.expr(self.probe.module.i32(0)))
    }

    /// The taint of the lane that a shuffle reads, or the shuffle's own site if that lane is absent.
    fn shuffled(&self, shuffle: Value<'m>, taints: &[(Value<'m>, Expr<'m>)]) -> Expr<'m> {
        let (probe, b) = (self.probe, self.probe.builder);
        let (theirs, present, (lane, doubt)) = match self.ballots.get(&shuffle) {
            Some(&ballot) => {
                let operands = [taints[0].0, taints[1].1.value, taints[2].0];
                (Intrinsic::Masked(Masked::Shuffle).call(b, &operands), ballot, taints[2])
            }
            None => (
                Intrinsic::Shuffle.call(b, &[taints[0].1.value, taints[1].0]),
                Intrinsic::Ballot.call(b, &[probe.module.bool(true)]),
                taints[1],
            ),
        };
        let lane =
            probe.expr(lane).freeze() & (probe.expr(Intrinsic::SubGroupSize.call(b, &[])) - 1);
        let is_present =
            (probe.expr(present).resize(64, false) >> lane.resize(64, false) & 1).differs(0);
        let site = probe.site(shuffle, Action::Exchange);
        is_present.select(probe.expr(theirs), site as i64).call("llvm.umax", &[doubt])
    }

    fn combine(&mut self, value: Value<'m>) -> Expr<'m> {
        use Opcode::*;
        let clean = self.probe.expr(self.probe.module.i32(0));
        let taints: Vec<_> = value.operands().map(|it| (it, self.or_clean(it))).collect();
        let bits = may_clean(value).then(|| self.bits(value));
        // A cycle through a phi has come back here, and built it already.
        if let Some(&taint) = self.known.get(&value) {
            return taint;
        }
        self.go_after(value);
        if is_shuffle(value) {
            return self.shuffled(value, &taints);
        }
        if let Some(Intrinsic::Collective(span, _)) = Intrinsic::called_by(value) {
            let collective = Intrinsic::Collective(span, Combine::UMax);
            return clean.with(collective.call(self.probe.builder, &[taints[0].1.value]));
        }
        let all = |taints: &[(Value<'m>, Expr<'m>)]| {
            let present = taints.iter().filter(|(operand, _)| !operand.is_undefined());
            present.map(|&(_, taint)| taint).reduce(Expr::umin).unwrap_or(clean)
        };
        let any = |a: Expr<'m>, b: Expr<'m>| a.call("llvm.umax", &[b]);
        match value.opcode() {
            Some(Select) if value.operand(0).ty().is_vector() => all(&taints[1..]),
            Some(Select) => {
                let (condition, own) = taints[0];
                any(own, clean.with(condition).freeze().select(taints[1].1, taints[2].1))
            }
            Some(InsertElement | InsertValue | ShuffleVector) => all(&taints[..2]),
            // In a vector one operand may decide the result, and bits are not followed.
            Some(Or) if value.ty().is_vector() => all(&taints),
            Some(And) if value.ty().is_vector() && !value.operand(1).is_constant() => all(&taints),
            _ => {
                let taint = taints.iter().map(|&(_, taint)| taint).fold(clean, any);
                bits.map_or(taint, |bits| bits.differs(0).select(taint, 0))
            }
        }
    }
}

//! Keeps masks as wide as the data on processors without mask registers.
//!
//! Left to itself, LLVM packs a vector of `i1` into bytes whenever it combines two or carries one
//! to another block, and unpacks it at each use. This pass sign-extends each mask to 32- or 64-bit
//! elements at the comparison that makes it, and tests the sign at each use. This is the last pass,
//! since `instcombine` would undo it.

use plinth_llvm::{Builder, IntPredicate, Module, Opcode, Type, Value};
use rustc_hash::FxHashMap;

use super::Isa;
use super::layout::register_file;
use super::widen::opaque;
use crate::cpu::mask_tests::test_lanes;

fn is_mask(value: Value<'_>) -> bool {
    value.ty().is_vector() && value.ty().bits() == 1
}

/// Whether `mask` is computed only from other masks.
fn is_logic(mask: Value<'_>) -> bool {
    use Opcode::*;
    is_mask(mask)
        && matches!(mask.opcode(), Some(Phi | And | Or | Xor | Select | Freeze | ShuffleVector))
}

pub fn run(module: &Module, isa: Isa) {
    if isa < Isa::Avx512 {
        let register_bits = register_file(isa).0 as u32;
        module.functions().for_each(|function| keep_wide(module, function, register_bits));
    }
}

fn keep_wide<'m>(module: &'m Module, function: Value<'m>, register_bits: u32) {
    let mut instructions = function.instructions();
    // Use the element width that most comparisons and selects have.
    let data = instructions.iter().filter_map(|&i| match i.opcode()? {
        Opcode::FCmp => Some(i.operand(0).ty()),
        Opcode::Select => Some(i.ty()),
        _ => None,
    });
    let vote: i32 = data
        .filter(|ty| ty.is_vector() && ty.bits() > 1)
        .map(|ty| if ty.bits() == 64 { 1 } else { -1 })
        .sum();
    let mut masks = Masks {
        b: module.builder(),
        function,
        element: module.int(if vote > 0 { 64 } else { 32 }),
        wide: FxHashMap::default(),
    };

    let tests = instructions.iter().filter(|it| it.is(Opcode::ICmp) && it.ty().is_vector());
    tests.for_each(|&test| masks.extend_operands(test));
    instructions.retain(|&it| !masks.fold_test(module, it, register_bits));
    let (logic, others): (Vec<_>, Vec<_>) = instructions.into_iter().partition(|&i| is_logic(i));
    for &user in &others {
        for (index, mask) in
            user.operands().enumerate().filter(|(_, o)| o.is_instruction() && is_mask(*o))
        {
            if is_logic(mask) || mask.parent() != user.parent() {
                let wide = masks.widen(mask);
                user.set_operand(
                    index,
                    masks.b.before(user).icmp(IntPredicate::Slt, wide, wide.ty().zero()),
                );
            }
        }
    }
    for mask in logic {
        module.erase(mask);
    }
}

struct Masks<'m> {
    b: Builder<'m>,
    function: Value<'m>,
    element: Type<'m>,
    wide: FxHashMap<Value<'m>, Value<'m>>,
}

impl<'m> Masks<'m> {
    /// Compares bytes or shorts with a constant as wide elements, if their other uses do so too. One
    /// extension then serves for all the masks.
    fn extend_operands(&self, test: Value<'m>) {
        let (narrow, constant) = (test.operand(0), test.operand(1));
        let is_test = |it: &Value<'m>| it.is(Opcode::ICmp) && it.operand(1).is_constant();
        let tests = || Vec::from_iter(narrow.users().into_iter().filter(is_test));
        if !matches!(narrow.ty().bits(), 8 | 16)
            || !narrow.is_instruction()
            || !constant.is_constant()
            || tests().len() < 3
        {
            return;
        }
        // A sign extension keeps both the signed and the unsigned order.
        let ty = self.element.shaped_like(narrow.ty());
        let wide = opaque(self.b.after(narrow), self.b.resize(narrow, ty, true));
        for test in tests() {
            test.set_operand(0, wide);
            test.set_operand(1, self.b.resize(test.operand(1), ty, true));
        }
    }

    /// If `test` asks whether any or all lanes of a long mask are set, replaces it with a test of one
    /// register. That saves packing them all into bits.
    fn fold_test(&mut self, module: &'m Module, test: Value<'m>, register_bits: u32) -> bool {
        let Some(predicate @ (IntPredicate::Eq | IntPredicate::Ne)) = test.int_predicate() else {
            return false;
        };
        let (bits, against) = (test.operand(0), test.operand(1).as_i64());
        let (true, Some(against @ (0 | -1))) = (bits.is(Opcode::BitCast), against) else {
            return false;
        };
        if !is_mask(bits.operand(0)) || bits.ty().bits() * self.element.bits() <= register_bits {
            return false;
        }
        let wide = self.widen(bits.operand(0));
        module.replace(
            test,
            test_lanes(self.b.before(test), wide, register_bits, predicate, against),
        );
        true
    }

    fn widen(&mut self, mask: Value<'m>) -> Value<'m> {
        if let Some(&wide) = self.wide.get(&mask) {
            return wide;
        }
        let ty = self.element.shaped_like(mask.ty());
        let wide = match mask.opcode().filter(|_| is_logic(mask)) {
            Some(Opcode::Phi) => {
                let phi = self.b.before(mask).phi(ty);
                self.wide.insert(mask, phi);
                mask.incoming()
                    .into_iter()
                    .for_each(|(value, block)| phi.add_incoming(self.widen(value), block));
                phi
            }
            Some(opcode) => {
                let widen = |operand| if is_mask(operand) { self.widen(operand) } else { operand };
                let operands: Vec<_> = mask.operands().map(widen).collect();
                // A cycle through a phi may have come back to this mask meanwhile.
                self.wide
                    .get(&mask)
                    .copied()
                    .unwrap_or_else(|| combine(self.b.before(mask), mask, opcode, &operands))
            }
            None if mask.is_instruction() => self.b.after(mask).cast(Opcode::SExt, mask, ty),
            None if mask.is_argument() => {
                self.b.at_start(self.function.entry()).cast(Opcode::SExt, mask, ty)
            }
            None => {
                let set =
                    |lane| mask.constant_element(lane).is_some_and(|bit| bit.as_u64() == Some(1));
                self.element.ints((0..ty.count()).map(|lane| -i64::from(set(lane))))
            }
        };
        *self.wide.entry(mask).or_insert(wide)
    }
}

fn combine<'m>(
    b: &Builder<'m>,
    mask: Value<'m>,
    opcode: Opcode,
    operands: &[Value<'m>],
) -> Value<'m> {
    match *operands {
        [x, y] if opcode == Opcode::ShuffleVector => {
            b.shuffle(x, y, mask.shuffle_mask().into_iter().map(|pick| pick.unwrap_or(usize::MAX)))
        }
        [mask] => b.freeze(mask),
        [x, y] => b.binary(opcode, x, y),
        [condition, yes, no] if !condition.ty().is_vector() => b.select(condition, yes, no),
        [condition, yes, no] if no.is_zero() => b.and(condition, yes),
        [condition, yes, no] if yes == yes.ty().int(-1) => b.or(condition, no),
        [condition, yes, no] => b.or(b.and(condition, yes), b.and(b.not(condition), no)),
        _ => unreachable!("logic has one to three operands"),
    }
}

//! Gives each lane its own copy of the private variables that stay in memory.
//!
//! If a variable's address does not escape, the lanes' copies are interleaved word by word, so that
//! lanes which use the same index make one vector access. Otherwise the copies lie end to end, and
//! a pointer to one is an ordinary pointer.

use plinth_llvm::{Builder, Module, Opcode, Type, Value};
use rustc_hash::{FxHashMap, FxHashSet};

use super::Error;
use super::ids::{self, VectorIndex};
use super::layout::Layout;
use super::widen::variable_with_margins;
use crate::analysis::{gep_terms, known_zeros, moved_type};
use crate::intrinsic::KERNEL;

/// A variable is not interleaved if that would split an access into more words than this.
const MOST_WORDS: u64 = 32;

/// Offsets into interleaved memory are 32 bits wide.
const MOST_BYTES: u64 = 1 << 30;

pub fn run(module: &Module, layout: &Layout) -> Result<(), Error> {
    let kernel = module.function(KERNEL).ok_or(Error::NoKernel)?;
    let (b, width) = (module.builder(), layout.width as u64);

    for old in kernel.instructions().into_iter().filter(|i| i.is(Opcode::Alloca)) {
        let count = old.operand(0).as_u64().ok_or(Error::DynamicAllocation)?;
        let size = module
            .size_of(old.allocated_type())
            .saturating_mul(count)
            .next_multiple_of(old.alignment().into());
        let bytes = size.saturating_mul(width * layout.live_vectors());
        if bytes > MOST_BYTES {
            return Err(Error::StackTooLarge { bytes, limit: MOST_BYTES });
        }
        b.at_start(kernel.entry());
        let mut memory = variable_with_margins(&b, bytes, old.alignment().max(64), &old.name());
        let step = |base, size, index| b.gep(module.int(8).array(size), base, &[index], true);
        if layout.live_vectors() > 1 {
            memory = step(memory, size * width, VectorIndex::Number.call(&b));
        }
        let lane = ids::lane(&b, layout);
        match Uses::of(module, old) {
            Some(uses) => uses.interleave(module, old, step(memory, uses.word, lane), width),
            None => module.replace(old, step(memory, size, lane)),
        }
    }
    Ok(())
}

/// All the uses of a variable's address.
struct Uses<'m> {
    /// The pointers derived from it.
    pointers: Vec<Value<'m>>,
    accesses: Vec<Value<'m>>,
    /// A power of two that divides every access's offset and size.
    word: u64,
}

impl<'m> Uses<'m> {
    /// `None` if the address escapes, or the accesses have no word in common.
    fn of(module: &'m Module, variable: Value<'m>) -> Option<Self> {
        let (mut pointers, mut accesses, mut grain) = (vec![variable], Vec::new(), 8);
        let mut seen = FxHashSet::from_iter([variable]);
        let mut next = 0;
        while let Some(&pointer) = pointers.get(next) {
            next += 1;
            for user in pointer.users() {
                match user.opcode()? {
                    Opcode::Store if user.operand(0) == pointer => return None,
                    Opcode::Load | Opcode::Store => accesses.push(user),
                    Opcode::Gep | Opcode::Phi | Opcode::Select if user.ty().is_pointer() => {
                        pointers.extend(seen.insert(user).then_some(user));
                    }
                    _ => return None,
                }
            }
        }
        for &pointer in &pointers[1..] {
            if pointer.is(Opcode::Gep) {
                let (offset, terms) = gep_terms(module, pointer);
                let steps = terms.iter().map(|&(index, scale)| scale << known_zeros(index).min(3));
                grain |= steps.fold(offset, |all, step| all | step) as u64;
            } else if !pointer.operands().filter(|o| o.ty().is_pointer()).all(|o| seen.contains(&o))
            {
                return None;
            }
        }
        let sizes = || accesses.iter().map(|&access| module.store_size_of(moved_type(access)));
        let elements = accesses.iter().map(|&access| u64::from(moved_type(access).bits() / 8));
        // An access's declared alignment also bounds its offset's, even where the index arithmetic
        // does not show it.
        let aligned = accesses.iter().fold(8, |all, access| all | u64::from(access.alignment()));
        let offsets = grain.trailing_zeros().max(aligned.trailing_zeros());
        let word = 1
            << offsets
                .min(sizes().chain(elements).fold(8, |all, size| all | size).trailing_zeros());
        let plain = |&access: &Value<'m>| {
            let ty = moved_type(access);
            ty.bits() >= 8
                && ty.bits().is_power_of_two()
                && (ty.is_pointer() || !ty.scalar().is_pointer())
        };
        (accesses.iter().all(plain) && sizes().all(|size| size / word <= MOST_WORDS))
            .then_some(Self { pointers, accesses, word })
    }

    /// Rewrites the accesses to use interleaved memory, in which the lane's first word is at
    /// `first`.
    fn interleave(&self, module: &'m Module, variable: Value<'m>, first: Value<'m>, width: u64) {
        let (b, int) = (module.builder(), module.int(32));
        let mut offsets = FxHashMap::from_iter([(variable, int.zero())]);
        let phis = || self.pointers.iter().copied().filter(|pointer| pointer.is(Opcode::Phi));
        offsets.extend(phis().map(|phi| (phi, b.before(phi).phi(int))));
        for phi in phis() {
            for (pointer, block) in phi.incoming() {
                let offset = offset_of(&b, pointer, &mut offsets);
                offsets[&phi].add_incoming(offset, block);
            }
        }

        let word = module.int(self.word as u32 * 8);
        for &access in &self.accesses {
            let offset =
                offset_of(&b, access.address().expect("an access has an address"), &mut offsets);
            let (ty, b) = (moved_type(access), b.before(access));
            let row = b.mul(offset, int.int(width as i64)).set_no_wrap(true, false);
            let start = b.gep(module.int(8), first, &[row], true);
            let at =
                |index: usize| b.gep(word, start, &[module.i64(index as i64 * width as i64)], true);
            let (words, align) =
                ((module.store_size_of(ty) / self.word) as usize, self.word as u32);
            // A pointer is converted to an integer before it is split into words.
            let bits = if ty.is_pointer() { module.int(64) } else { ty };
            let whole = if ty.bits() == word.bits() { ty.scalar() } else { word }.vector(words);
            let reinterpret =
                |value: Value<'m>, to: Type<'m>| match (value.ty().is_pointer(), to.is_pointer()) {
                    (true, false) => b.bitcast(b.cast(Opcode::PtrToInt, value, bits), to),
                    (false, true) => b.cast(Opcode::IntToPtr, b.bitcast(value, bits), to),
                    _ => b.bitcast(value, to),
                };
            if words == 1 {
                access.aligned(align).set_operand(access.is(Opcode::Store).into(), start);
            } else if access.is(Opcode::Store) {
                let value = reinterpret(access.operand(0), whole);
                (0..words).for_each(|index| {
                    _ = b.store(b.extract(value, index), at(index)).aligned(align)
                });
                module.erase(access);
            } else {
                let load = |value, index| {
                    b.insert(value, b.load(whole.scalar(), at(index)).aligned(align), index)
                };
                module.replace(access, reinterpret((0..words).fold(whole.poison(), load), ty));
            }
        }
        self.pointers.iter().for_each(|&pointer| module.erase(pointer));
    }
}

/// The byte offset of `pointer` within its variable.
fn offset_of<'m>(
    b: &Builder<'m>,
    pointer: Value<'m>,
    known: &mut FxHashMap<Value<'m>, Value<'m>>,
) -> Value<'m> {
    if let Some(&offset) = known.get(&pointer) {
        return offset;
    }
    let int = b.module.int(32);
    let offset = if pointer.is(Opcode::Select) {
        let [yes, no] = [1, 2].map(|arm| offset_of(b, pointer.operand(arm), known));
        b.before(pointer).select(pointer.operand(0), yes, no)
    } else {
        let (base, (constant, terms)) =
            (offset_of(b, pointer.operand(0), known), gep_terms(b.module, pointer));
        let exact = pointer.is_in_bounds();
        let base = b.before(pointer).add(base, int.int(constant)).set_no_wrap(exact, false);
        terms.into_iter().fold(base, |sum, (index, scale)| {
            let index = if index.ty() == int {
                index
            } else {
                b.resize(index, int, true).set_no_wrap(exact, false)
            };
            b.add(sum, b.mul(index, int.int(scale)).set_no_wrap(exact, false))
                .set_no_wrap(exact, false)
        })
    };
    known.insert(pointer, offset);
    offset
}

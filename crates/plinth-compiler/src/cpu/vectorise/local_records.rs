//! Turns a local array of structs into a struct of arrays.
//!
//! Where each lane works on a field of its own record, or on `tile[8 * id + k]`, the access is strided, and costs a scalar
//! access for each lane. With an array for each field it is one vector access. Nothing outside the
//! kernel sees a local variable's layout, as long as its address does not escape.

use std::collections::BTreeSet;

use plinth_llvm::{Module, Opcode, Ordering, Value};

use super::Error;
use super::shapes::analyse;
use crate::analysis::{Element, Lanes, Uniformity, gep_terms, moved_type};
use crate::intrinsic::{KERNEL, space};

/// How many instructions deep an index is taken apart.
const DEPTH_LIMIT: u32 = 8;

/// The most bytes in a record, where some accesses step through the array by less than records.
const LONGEST_DIVIDED: i64 = 128;

/// What a word costs each lane, against 1 in a consecutive access: with shuffles, and lane by lane.
const SHUFFLED_COST: u64 = 3;
const SCALAR_COST: u64 = 8;

/// A local variable that is only accessed as `count` records of `fields` words.
struct Records<'m> {
    variable: Value<'m>,
    elements: Vec<Element<'m>>,
    word: i64,
    fields: i64,
    count: i64,
}

/// Returns whether any array was changed.
pub fn run(module: &Module, lanes: Lanes) -> Result<bool, Error> {
    let is_local = |global: &Value| global.ty() == module.pointer(space::LOCAL);
    let variables = Vec::from_iter(module.globals().filter(is_local));
    if variables.is_empty() {
        return Ok(false);
    }
    let analysis = analyse(module, lanes)?;
    let arrays = Vec::from_iter(variables.into_iter().filter_map(|it| Records::of(&analysis, it)));
    // An index may be what another of these accesses loads, so none is erased until all are done.
    for (load, value) in arrays.iter().flat_map(|it| it.transpose(module)).collect::<Vec<_>>() {
        module.replace(load, value);
    }
    Ok(!arrays.is_empty())
}

fn address(access: Value<'_>) -> Value<'_> {
    access.address().expect("a load or a store has an address")
}

/// Every access to a variable, if all are plain loads and stores in the kernel.
fn accesses<'m>(module: &'m Module, variable: Value<'m>) -> Option<Vec<Element<'m>>> {
    let (mut found, mut work) = (Vec::new(), vec![(variable, 0, Vec::new())]);
    while let Some((pointer, offset, terms)) = work.pop() {
        for user in pointer.users() {
            match user.operation()? {
                Opcode::AddrSpaceCast => work.push((user, offset, terms.clone())),
                Opcode::Gep => {
                    let (more, indices) = gep_terms(module, user);
                    work.push((user, more.checked_add(offset)?, [&terms[..], &indices].concat()));
                }
                Opcode::Store if user.operand(0) == pointer => return None,
                Opcode::Load | Opcode::Store
                    if !user.is_volatile()
                        && user.ordering() == Ordering::NotAtomic
                        && user.parent()?.function().name() == KERNEL =>
                {
                    found.push(Element { access: user, offset, terms: terms.clone() });
                }
                _ => return None,
            }
        }
    }
    Some(found)
}

/// Adds `index * scale` to an element's offset, taken apart as far as no step of it can wrap.
fn expand<'m>(element: &mut Element<'m>, index: Value<'m>, scale: i64, depth: u32) -> Option<()> {
    if let Some(constant) = index.as_i64() {
        element.offset = element.offset.checked_add(constant.checked_mul(scale)?)?;
        return Some(());
    }
    let mut operand = |at, scale| expand(element, index.operand(at), scale, depth + 1);
    let constant = || index.operand(1).as_i64();
    let is_exact = index.is_instruction() && (index.never_wraps(true) || index.is_disjoint());
    match index.opcode().filter(|_| depth < DEPTH_LIMIT) {
        Some(Opcode::SExt) => operand(0, scale),
        Some(Opcode::ZExt) if index.is_non_negative() => operand(0, scale),
        Some(Opcode::Add | Opcode::Or) if is_exact => operand(0, scale).and(operand(1, scale)),
        Some(Opcode::Mul) if is_exact && constant().is_some() => {
            operand(0, scale.checked_mul(constant()?)?)
        }
        Some(Opcode::Shl) if is_exact && matches!(constant(), Some(0..31)) => {
            operand(0, scale.checked_mul(1 << constant()?)?)
        }
        _ => {
            element.terms.push((index, scale));
            Some(())
        }
    }
}

impl<'m> Records<'m> {
    /// The variable as records of the length that gains the most, if any does.
    fn of(analysis: &Uniformity<'m>, variable: Value<'m>) -> Option<Self> {
        let (module, mut elements) = (analysis.module, accesses(analysis.module, variable)?);
        for element in &mut elements {
            for (index, scale) in std::mem::take(&mut element.terms) {
                expand(element, index, scale, 0)?;
            }
        }
        let bits = moved_type(elements.first()?.access).bits();
        let (word, size) = (i64::from(bits / 8), module.size_of(variable.value_type()) as i64);
        let is_whole_words = |it: &Element| {
            let mut steps = it.terms.iter().map(|term| term.1).chain([it.offset]);
            moved_type(it.access).bits() == bits && steps.all(|step| step % word == 0)
        };
        if !matches!(bits, 32 | 64) || !elements.iter().all(is_whole_words) {
            return None;
        }

        let stride = |it: &Element<'m>| analysis.shape(address(it.access)).affine()?.stride;
        // An index into the middle of the records is divided at run time.
        let suits = |&record: &i64| {
            let is_regular =
                || elements.iter().flat_map(|it| &it.terms).all(|it| it.1 % record == 0);
            record > word
                && record % word == 0
                && size % record == 0
                && (record.count_ones() == 1 && record <= LONGEST_DIVIDED || is_regular())
        };
        let cost = |record: i64| -> u64 {
            let one = |it: &Element<'m>| {
                let parts = moved_type(it.access).count() as u64;
                let cost = match stride(it) {
                    Some(0) => 0,
                    Some(stride) if stride == record => parts,
                    _ if record > word => parts * SCALAR_COST,
                    Some(stride) if stride == word * parts as i64 => parts * SHUFFLED_COST,
                    _ => SCALAR_COST + parts,
                };
                let node = it.access.parent().and_then(|block| analysis.cfg.node(block));
                cost << (3 * node.map_or(0, |node| analysis.cfg.depth(node))).min(30)
            };
            elements.iter().map(one).sum()
        };
        let strides = BTreeSet::from_iter(elements.iter().filter_map(stride));
        let record = strides.into_iter().filter(suits).min_by_key(|&record| cost(record))?;
        let (fields, count) = (record / word, size / record);
        (cost(record) < cost(word)).then_some(Self { variable, elements, word, fields, count })
    }

    /// Returns each old load with the value that replaces it.
    fn transpose(&self, module: &'m Module) -> Vec<(Value<'m>, Value<'m>)> {
        let mut loads = Vec::new();
        let (builder, int, long) = (module.builder(), module.int(32), module.int(64));
        for Element { access, offset, terms } in &self.elements {
            let (b, ty) = (builder.before(*access), moved_type(*access));
            let (whole, within): (Vec<_>, Vec<_>) =
                terms.iter().partition(|term| term.1 % (self.fields * self.word) == 0);
            // Unsigned 32-bit indices that stay in local memory are small. Read as signed, they
            // need not be widened in vectors.
            let is_narrow =
                |index: Value| index.is(Opcode::ZExt) && index.operand(0).ty().bits() == 32;
            let are_small = *offset > -(1 << 30) && terms.iter().all(|term| is_narrow(term.0));
            let step = |pointer, (index, scale): (Value<'m>, i64)| {
                let index = b.resize(if are_small { index.operand(0) } else { index }, long, true);
                let index = if scale < 0 { b.sub(long.zero(), index) } else { index };
                b.gep(
                    module.int(8).array((scale / self.fields).unsigned_abs()),
                    pointer,
                    &[index],
                    false,
                )
            };
            let in_first_field = whole.into_iter().fold(self.variable, step);
            let words = within.into_iter().map(|(index, scale): (Value<'m>, i64)| {
                b.mul(b.resize(index, int, true), int.int(scale / self.word))
            });
            let words = words.reduce(|a, z| b.add(a, z));
            let part_address = |part: usize| {
                let word = offset / self.word + part as i64;
                let (field, record) = (word.rem_euclid(self.fields), word.div_euclid(self.fields));
                let start = b.offset(in_first_field, long.int(record * self.word));
                let place = words.map_or(int.int(field * self.count), |words| {
                    let word = b.add(words, int.int(field));
                    let record = b.binary(Opcode::AShr, word, int.int(self.fields.ilog2().into()));
                    let field = b.and(word, int.int(self.fields - 1));
                    b.add(b.mul(field, int.int(self.count)), record)
                });
                b.gep(ty.scalar(), start, &[b.resize(place, long, true)], false)
            };
            let (parts, alignment) = (0..ty.count(), self.word as u32);
            if access.is(Opcode::Store) {
                let value = access.operand(0);
                for part in parts {
                    let value = if ty.is_vector() { b.extract(value, part) } else { value };
                    b.store(value, part_address(part)).aligned(alignment);
                }
                module.erase(*access);
            } else {
                let load = |whole, part| {
                    let value = b.load(ty.scalar(), part_address(part)).aligned(alignment);
                    if ty.is_vector() { b.insert(whole, value, part) } else { value }
                };
                loads.push((*access, parts.fold(ty.poison(), load)));
            }
        }
        self.variable.aligned(self.variable.alignment().max(self.word as u32));
        loads
    }
}

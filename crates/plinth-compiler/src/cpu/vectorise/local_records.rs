//! Turns a local array of structs into a struct of arrays.
//!
//! Where each lane works on a field of its own record, the access is strided, and costs a scalar
//! access for each lane. With an array for each field it is one vector access. Nothing outside the
//! kernel sees a local variable's layout, as long as its address does not escape.

use plinth_llvm::{Module, Opcode, Ordering, Value};

use super::Error;
use super::shapes::analyse;
use crate::analysis::{Element, Lanes, Shape, gep_terms, moved_type};
use crate::intrinsic::{KERNEL, space};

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
    let mut arrays = Vec::from_iter(
        module.globals().filter(is_local).filter_map(|variable| Records::of(module, variable)),
    );
    if arrays.is_empty() {
        return Ok(false);
    }
    let analysis = analyse(module, lanes)?;
    arrays.retain(|array| array.gains(|access| analysis.shape(address(access))));
    for array in &arrays {
        array.transpose(module);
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

fn greatest_divisor(a: i64, b: i64) -> i64 {
    if b == 0 { a.abs() } else { greatest_divisor(b, a % b) }
}

impl<'m> Records<'m> {
    fn of(module: &'m Module, variable: Value<'m>) -> Option<Self> {
        let elements = accesses(module, variable)?;
        let bits = moved_type(elements.first()?.access).bits();
        let word = i64::from(bits / 8);
        let size = i64::try_from(module.size_of(variable.value_type())).ok()?;
        let scales = elements.iter().flat_map(|it| &it.terms).map(|term| term.1);
        let record = scales.fold(size, greatest_divisor);
        let is_whole_words = |element: &Element| {
            let ty = moved_type(element.access);
            ty.bits() == bits && element.offset % word == 0
        };
        let is_regular = matches!(bits, 32 | 64) && record > word && record % word == 0;
        (is_regular && elements.iter().all(is_whole_words)).then(|| Self {
            variable,
            elements,
            word,
            fields: record / word,
            count: size / record,
        })
    }

    /// Whether neighbouring lanes use part of neighbouring records, and no lane gathers a record,
    /// which is best done whole.
    fn gains(&self, shape_of: impl Fn(Value<'m>) -> Shape) -> bool {
        let is_strided = |element: &Element<'m>| {
            let stride = shape_of(element.access).affine().and_then(|affine| affine.stride);
            stride == Some(self.fields * self.word)
                && (moved_type(element.access).count() as i64) < self.fields
        };
        self.elements.iter().any(is_strided)
            && self.elements.iter().all(|it| shape_of(it.access) != Shape::Varying)
    }

    fn transpose(&self, module: &'m Module) {
        let (builder, long) = (module.builder(), module.int(64));
        for Element { access, offset, terms } in &self.elements {
            let (b, ty) = (builder.before(*access), moved_type(*access));
            // Unsigned 32-bit indices that stay in local memory are small. Read as signed, they
            // need not be widened in vectors.
            let is_narrow =
                |index: Value| index.is(Opcode::ZExt) && index.operand(0).ty().bits() == 32;
            let are_small = *offset > -(1 << 30) && terms.iter().all(|term| is_narrow(term.0));
            let step = |pointer, &(index, scale): &(Value<'m>, i64)| {
                let index = if are_small { b.resize(index.operand(0), long, true) } else { index };
                b.gep(module.int(8).array((scale / self.fields) as u64), pointer, &[index], false)
            };
            let in_first_field = terms.iter().fold(self.variable, step);
            let part_address = |part: usize| {
                let word = offset / self.word + part as i64;
                let place =
                    word.rem_euclid(self.fields) * self.count + word.div_euclid(self.fields);
                b.offset(in_first_field, long.int(place * self.word))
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
                module.replace(*access, parts.fold(ty.poison(), load));
            }
        }
        self.variable.aligned(self.variable.alignment().max(self.word as u32));
    }
}

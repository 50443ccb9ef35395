//! Keeps small private arrays in registers, even when each lane indexes them differently.
//!
//! In memory such an access is a gather or a scatter, and a load that follows a scatter stalls.
//! This pass replaces the access with a chain of `select`s over all the elements. Only constant
//! indices remain, so `sroa` can promote the array.

use plinth_llvm::{IntPredicate, Module, Opcode, Type, Value};

use super::{Error, shapes};
use crate::analysis::{Element, Lanes, elements, moved_type};

/// The most elements that are worth selecting among.
const LONGEST: u64 = 16;

/// Returns whether it changed any array.
pub fn run<'m>(module: &'m Module, lanes: Lanes) -> Result<bool, Error> {
    let analysis = shapes::analyse(module, lanes)?;
    let arrays = analysis.cfg.blocks[0].instructions().into_iter().filter(|i| i.is(Opcode::Alloca));

    let mut chosen = Vec::new();
    for array in arrays.filter(|array| array.operand(0).as_u64() == Some(1)) {
        let Some(mut all) = elements(module, array) else { continue };
        all.retain(|element| !element.terms.is_empty());
        let Some(ty) =
            all.first().map(|element| moved_type(element.access)).filter(|ty| ty.is_scalar())
        else {
            continue;
        };
        let size = module.size_of(ty);
        let on_grid = |element: &Element<'m>| {
            let mut steps = element.terms.iter().map(|term| term.1).chain([element.offset]);
            let aligned = u64::from(element.access.alignment().min(array.alignment())) >= size;
            moved_type(element.access) == ty
                && (aligned || steps.all(|step| step % size as i64 == 0))
        };
        let varies = |element: &Element<'m>| {
            element.terms.iter().any(|&(index, _)| !analysis.shape(index).is_uniform())
        };
        let length = module.size_of(array.allocated_type()) / size;
        if (1..=LONGEST).contains(&length) && all.iter().all(on_grid) && all.iter().any(varies) {
            chosen.push((array, ty, length, all));
        }
    }
    // An index may be what another of these accesses loads, so none is erased until all are done.
    let mut replaced = Vec::new();
    for (array, ty, length, all) in &chosen {
        replaced.extend(
            all.iter()
                .map(|element| (element.access, select(module, *array, *ty, *length, element))),
        );
    }
    for (access, value) in replaced {
        if let Some(value) = value {
            access.replace_with(value);
        }
        module.erase(access);
    }
    Ok(!chosen.is_empty())
}

/// For a store like `counts[i] += 1`, the operation and the load. Done on each element, that needs no
/// search for the old value.
fn update<'m>(store: Value<'m>) -> Option<(Value<'m>, Value<'m>)> {
    use Opcode::*;
    let operation = store.is(Store).then(|| store.operand(0))?;
    let is_cheap = matches!(operation.opcode()?, Add | Sub | And | Or | Xor | FAdd | FSub);
    let is_old = |it: &Value<'m>| it.is(Load) && it.address() == store.address();
    let load = operation.operands().find(is_old).filter(|_| is_cheap)?;
    let writes = |it: &Value<'m>| it.address().is_some() && !it.is(Load) || it.is(Call);
    let next_write = std::iter::successors(load.next(), |it| it.next()).find(writes);
    (next_write == Some(store)).then_some((operation, load))
}

/// Emits the access as a `select` on each element. Returns the value if it is a load.
fn select<'m>(
    module: &'m Module,
    array: Value<'m>,
    ty: Type<'m>,
    length: u64,
    element: &Element<'m>,
) -> Option<Value<'m>> {
    let (b, int, size) = (module.builder(), module.int(32), module.size_of(ty) as i64);
    b.before(element.access);
    let add = |sum, &(index, scale): &(Value<'m>, i64)| {
        b.add(sum, b.mul(b.resize(index, int, true), int.int(scale)))
    };
    let offset = element.terms.iter().fold(int.int(element.offset), add);
    let update = update(element.access);
    let mut picked = None;
    for position in 0..length as i64 {
        let (address, here) = (
            b.gep(ty, array, &[int.int(position)], true),
            b.icmp(IntPredicate::Eq, offset, int.int(position * size)),
        );
        let old = b.load(ty, address).aligned(1);
        if element.access.is(Opcode::Store) {
            let new = match update {
                Some((operation, load)) => b.copy_with(
                    operation,
                    operation.operands().map(|it| if it == load { old } else { it }),
                ),
                None => element.access.operand(0),
            };
            b.store(b.select(here, new, old), address).aligned(1);
        } else {
            picked = Some(picked.map_or(old, |others| b.select(here, old, others)));
        }
    }
    picked
}

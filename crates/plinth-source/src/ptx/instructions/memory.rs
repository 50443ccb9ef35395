//! Moves, loads, stores and addresses.

use plinth_llvm::expression::Expr;
use plinth_llvm::{Opcode, Ordering, Value};
use rspirv::spirv::{MemorySemantics, StorageClass};

use super::atomics::scope;
use super::barriers;
use crate::ptx::built_ins::{Atomicity, call};
use crate::ptx::operands::{Operands, Space};
use crate::ptx::parser::Operand;
use crate::ptx::types::Ty;
use crate::ptx::{Outcome, fault, thread_state};

/// The parts, the first lowest, as one integer.
fn joined<'m>(parts: &[Expr<'m>]) -> Expr<'m> {
    let (bits, count) = (parts[0].width(), parts.len() as u32);
    let placed = parts
        .iter()
        .zip(0..)
        .map(|(it, index)| it.resize(bits * count, false) << i64::from(bits * index));
    placed.reduce(|all, it| all | it).expect("there is a part")
}

fn parts(whole: Expr<'_>, bits: u32) -> Vec<Expr<'_>> {
    (0..whole.width())
        .step_by(bits as usize)
        .map(|low| (whole >> i64::from(low)).resize(bits, false))
        .collect()
}

pub fn copy(it: &Operands) -> Outcome {
    let ty = it.ty()?;
    let part = |count: usize| match ty.bits() / count.max(1) as u32 {
        bits @ 8.. if count.is_power_of_two() => Ok(Ty::Bits(bits)),
        _ => Err(fault!("has a vector of {count}")),
    };
    let value = match it.operand(1)? {
        Operand::Vector(all) => joined(&it.vector(1, all.len(), part(all.len())?)?),
        source => it.read(source, ty)?,
    };
    match it.operand(0)? {
        Operand::Vector(all) => {
            let part = part(all.len())?;
            it.vector_result(part, &parts(value, part.bits()))
        }
        _ => it.result(ty, value),
    }
}

/// Takes the hints for the caches, which change no result. One of them has an operand, the last.
pub fn take_hints(it: &Operands) -> Outcome {
    if it.has("L2::cache_hint") {
        it.source(it.count().saturating_sub(1), Ty::Bits(64))?;
    }
    while it
        .take(|name| (name.starts_with("L1::") || name.starts_with("L2::")).then_some(()))
        .is_some()
    {}
    Ok(())
}

/// What a load and a store have in common.
struct Access<'m> {
    address: Value<'m>,
    ty: Ty,
    count: usize,
    is_volatile: bool,
    atomicity: Option<Atomicity>,
}

impl<'m> Access<'m> {
    /// `address` is the index of that operand, and `ordering` what is stronger than relaxed.
    fn take(
        it: &Operands<'_, 'm>,
        address: usize,
        (name, ordering): (&str, Ordering),
    ) -> Outcome<Self> {
        take_hints(it)?;
        while it.one_of(&["weak", "nc", "ca", "cs", "lu", "wb"]).is_some() {}
        let count =
            it.one_of(&["v2", "v4", "v8"]).map_or(1, |it| it[1..].parse().expect("it is a digit"));
        let ty = it.ty_that(|it| it.bits() >= 8 && it.bits() * count <= 256)?;
        let ordering = it
            .one_of(&["relaxed", name])
            .map(|it| if it == name { ordering } else { Ordering::Relaxed });
        // Programs use the forms that bypass the L1 cache to pass flags.
        let is_volatile = it.one_of(&["volatile", "cg", "cv", "wt"]).is_some() | it.has("mmio");
        let atomicity = ordering.map(|ordering| Atomicity { ordering, scope: scope(it) });
        let address = it.address(address, it.space())?;
        Ok(Self { address, ty, count: count as usize, is_volatile, atomicity })
    }

    fn bits(&self) -> u32 {
        self.ty.bits() * self.count as u32
    }

    /// Programs count on a vector being moved at once. No atomic access is wider than 64 bits, so a
    /// wider one is `volatile`, beside a fence.
    fn fence(&self, it: &Operands) {
        if let Some(Atomicity { ordering, scope }) =
            self.atomicity.filter(|it| it.ordering != Ordering::Relaxed)
        {
            it.b.fence(ordering).set_scope(scope);
        }
    }

    /// The bits of each component in memory.
    fn component_bits(&self) -> u32 {
        self.ty.bits().min(64)
    }

    fn complete(&self, access: Value<'m>) -> Value<'m> {
        access.aligned(self.bits() / 8).set_volatile(self.is_volatile || self.atomicity.is_some())
    }
}

pub fn load(it: &Operands) -> Outcome {
    let access = Access::take(it, 1, ("acquire", Ordering::Acquire))?;
    let values = match access.atomicity.filter(|_| access.bits() <= 64) {
        Some(atomicity) => {
            parts(atomicity.load(it.b, access.bits(), access.address), access.ty.bits())
        }
        None => {
            let (component, count) =
                (it.b.module.int(access.component_bits()), access.bits() / access.component_bits());
            let ty = if count > 1 { component.vector(count as usize) } else { component };
            let components =
                Expr::new(it.b, access.complete(it.b.load(ty, access.address))).parts();
            access.fence(it);
            components.chunks(components.len() / access.count).map(joined).collect()
        }
    };
    it.vector_result(access.ty, &values)
}

pub fn store(it: &Operands) -> Outcome {
    let access = Access::take(it, 0, ("release", Ordering::Release))?;
    let values = it.vector(1, access.count, access.ty)?;
    if let Some(atomicity) = access.atomicity.filter(|_| access.bits() <= 64) {
        atomicity.store(joined(&values), access.address);
        return Ok(());
    }
    let components: Vec<_> =
        values.into_iter().flat_map(|it| parts(it, access.component_bits())).collect();
    let whole = if components.len() > 1 { Expr::vector(&components) } else { components[0] };
    access.fence(it);
    access.complete(it.b.store(whole.value, access.address));
    Ok(())
}

/// A generic address that is given with no brackets.
fn generic<'m>(it: &Operands<'_, 'm>) -> Outcome<Value<'m>> {
    let given = if let Operand::Name(name) = it.operand(1)? { it.pointer_in(name) } else { None };
    let pointer = given
        .map_or_else(|| it.source(1, Ty::Bits(64)).map(|at| it.pointer(at, Space::Generic)), Ok)?;
    Ok(it.b.cast(Opcode::AddrSpaceCast, pointer, it.b.module.pointer(0)))
}

pub fn convert_address(it: &Operands) -> Outcome {
    let (is_from_generic, space, ty) = (it.has("to"), it.space(), it.integer_type()?);
    let result = match space {
        Space::Generic => return Err(fault!("lacks a state space that Plinth knows")),
        Space::Shared if is_from_generic => thread_state::to_shared(it.b, generic(it)?),
        Space::Shared => {
            let pointer = it.pointer(it.source(1, ty)?, space);
            Expr::new(it.b, it.b.cast(Opcode::AddrSpaceCast, pointer, it.b.module.pointer(0)))
                .bits()
        }
        _ => it.source(1, ty)?,
    };
    it.result(ty, result)
}

pub fn is_in_space(it: &Operands) -> Outcome {
    let (space, pointer) = (it.space(), Expr::new(it.b, generic(it)?));
    let is_in = |class: StorageClass, ty| {
        let name = format!("GenericCastToPtrExplicit_{class:?}");
        call(it.b, &name, it.b.module.pointer(ty), &[pointer, it.word(class as i64)])
            .bits()
            .differs(0)
    };
    // A shared variable may be at address 0, so a cast would not tell.
    let is_shared = || {
        let semantics = call(it.b, "GenericPtrMemSemantics", it.word(0).ty(), &[pointer]);
        semantics.equals(i64::from(MemorySemantics::WORKGROUP_MEMORY.bits()))
    };
    let result = match space {
        Space::Shared => is_shared(),
        Space::Global => is_in(StorageClass::CrossWorkgroup, 1),
        Space::Local => {
            !is_shared() & !is_in(StorageClass::CrossWorkgroup, 1) & pointer.bits().differs(0)
        }
        // Constant memory is global memory here.
        Space::Constant => it.int(1, 0),
        Space::Generic => return Err(fault!("lacks a state space that Plinth knows")),
    };
    it.result(Ty::Predicate, result)
}

/// A copy is made at once, so there is never one to wait for.
pub fn asynchronous_copy(it: &Operands) -> Outcome {
    it.required(&["async"])?;
    match it.required(&["ca", "cg", "commit_group", "wait_group", "wait_all", "mbarrier"])? {
        "commit_group" | "wait_all" => return Ok(()),
        "wait_group" => return it.constant(0).map(drop),
        "mbarrier" => return barriers::arrive_after_copies(it),
        _ => {}
    }
    let operands = it.count().saturating_sub(usize::from(it.has("L2::cache_hint")));
    it.operand(it.count().saturating_sub(1))?;
    take_hints(it)?;
    let (to, from) = (it.address(0, it.space())?, it.address(1, it.space())?);
    let bytes @ (4 | 8 | 16) = it.constant(2)? else {
        return Err(fault!("copies other than 4, 8 or 16 bytes"));
    };
    let ty = if bytes == 4 { it.word(0).ty() } else { it.word(0).ty().vector(bytes as usize / 4) };
    let copy =
        || _ = it.b.store(it.b.load(ty, from).aligned(bytes as u32), to).aligned(bytes as u32);
    if operands < 4 {
        copy();
        return Ok(());
    }
    // The fourth operand is how much to read, or a predicate that says to read nothing.
    let wanted = match *it.operand(3)? {
        Operand::Name(name) if it.read_name(name)?.width() > 8 => it.source(3, Ty::B32)?,
        Operand::Integer(count) => it.word(count),
        _ => it.source(3, Ty::Predicate)?.select(it.word(0), bytes),
    };
    wanted.equals(bytes).then(copy);
    wanted.differs(bytes).then(|| {
        it.b.store(ty.zero(), to).aligned(bytes as u32);
        it.word(0).count_up(wanted.umin(bytes), 1, [], |index, []| {
            let [to, from] =
                [to, from].map(|address| it.b.offset(address, index.resize(64, false).value));
            it.b.store(it.b.load(it.b.module.int(8), from), to);
            []
        });
    });
    Ok(())
}

/// These only steer the caches.
pub fn hint(it: &Operands) -> Outcome {
    while it.take(Some).is_some() {}
    it.operand(it.count().saturating_sub(1))?;
    if it.opcode == "createpolicy" { it.result(Ty::Bits(64), it.int(64, 0)) } else { Ok(()) }
}

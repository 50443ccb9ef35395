//! Finds the vectors that have nothing to do in a region, as most have in the late steps of a tree.
//!
//! It runs the region's branches for one vector at a time, as far as they follow from its position.

use plinth_llvm::{Block, IntPredicate, Opcode, Value};
use rustc_hash::FxHashMap;

use super::barriers::{Crossing, Plan, is_pure};
use super::ids::VectorIndex;
use super::layout::Layout;

/// How many instructions deep a condition is followed.
const DEPTH_LIMIT: u32 = 24;

/// An integer for each element of a value, zero-extended.
type Numbers = Vec<u64>;

/// The group's extents, with the slowest axis cut after the last vector that has work in `region`.
/// The first vector always runs, since it computes what all share.
pub fn busy_extents(plan: &Plan<'_>, region: usize, layout: &Layout) -> Option<[u64; 3]> {
    let mut extents = layout.extents().filter(|_| plan.regions.len() > 1)?;
    let steps = [layout.width as u64, 1, 1];
    let [across, down, deep] = [0, 1, 2].map(|axis| extents[axis].div_ceil(steps[axis]));
    let position =
        |number| [number % across * steps[0], number / across % down, number / across / down];
    let is_busy = |&number: &u64| {
        let known = FxHashMap::default();
        Walk { plan, position: position(number), number, known }.ends_idle(region).is_none()
    };
    let last = (1..across * down * deep).rfind(is_busy).unwrap_or(0);
    let axis = (1..3).rfind(|&axis| extents[axis] > 1).unwrap_or(0);
    extents[axis] = extents[axis].min(position(last)[axis] + steps[axis]);
    Some(extents)
}

struct Walk<'a, 'm> {
    plan: &'a Plan<'m>,
    position: [u64; 3],
    number: u64,
    known: FxHashMap<Value<'m>, Option<Numbers>>,
}

impl<'m> Walk<'_, 'm> {
    /// `Some` if the vector surely reaches the region's end with no effect.
    fn ends_idle(&mut self, region: usize) -> Option<()> {
        let (plan, mut from) = (self.plan, None::<Block<'m>>);
        let mut node = plan.regions[region].nodes[0];
        loop {
            let block = plan.cfg.blocks[node];
            let instructions = block.instructions();
            let (end, body) = instructions.split_last()?;
            for &it in body {
                let is_kept = matches!(plan.crossings.get(&it), Some(Crossing::PerVector(_)));
                if is_kept || !(is_pure(it) || it.is(Opcode::Phi) || it.is(Opcode::Alloca)) {
                    return None;
                }
                if it.is(Opcode::Phi) {
                    let incoming = it.incoming().into_iter().find(|edge| Some(edge.1) == from);
                    let numbers = incoming.and_then(|edge| self.value(edge.0, 0));
                    self.known.insert(it, numbers);
                }
            }
            if plan.after(node).is_some() {
                return Some(());
            }
            let way = match end.condition() {
                Some(condition) => 1 - self.value(condition, 0)?[0] as usize,
                None => 0,
            };
            // Within a loop, the values that are known would be out of date.
            node = plan.cfg.node(block.successors()[way]).filter(|&next| next > node)?;
            from = Some(block);
        }
    }

    fn value(&mut self, value: Value<'m>, depth: u32) -> Option<Numbers> {
        if let Some(known) = self.known.get(&value) {
            return known.clone();
        }
        let ty = value.ty();
        let is_tracked = depth < DEPTH_LIMIT && ty.scalar().is_int() && ty.bits() <= 64;
        let numbers = is_tracked.then(|| self.compute(value, depth + 1)).flatten();
        let cut = |number: u64| number & u64::MAX >> (64 - ty.bits());
        let numbers = numbers.map(|all| all.into_iter().map(cut).collect());
        self.known.entry(value).or_insert(numbers).clone()
    }

    fn compute(&mut self, value: Value<'m>, depth: u32) -> Option<Numbers> {
        use Opcode::*;
        let count = value.ty().count();
        if value.is_constant() {
            let element =
                |at| if value.ty().is_vector() { value.constant_element(at) } else { Some(value) };
            return (0..count).map(|at| element(at)?.as_u64()).collect();
        }
        let opcode = value.opcode()?;
        let mut operand = |at| self.value(value.operand(at), depth);
        let signed = |number: u64| {
            let unused = 64 - value.operand(0).ty().bits();
            (number << unused) as i64 >> unused
        };
        Some(match opcode {
            Call => match VectorIndex::declared_by(value.callee()?)? {
                VectorIndex::Offset(axis) => vec![self.position[axis]],
                VectorIndex::Number => vec![self.number],
                _ => return None,
            },
            Trunc | ZExt | Freeze => operand(0)?,
            SExt => operand(0)?.into_iter().map(|it| signed(it) as u64).collect(),
            BitCast if count == 1 && value.operand(0).ty().bits() == 1 => {
                vec![operand(0)?.into_iter().rfold(0, |bits, bit| bits << 1 | bit)]
            }
            ShuffleVector => {
                let inserted = value.operand(0);
                let is_splat = inserted.is(InsertElement)
                    && inserted.operand(2).is_zero()
                    && value.shuffle_mask().iter().all(|&pick| pick == Some(0));
                self.value(is_splat.then(|| inserted.operand(1))?, depth)?.repeat(count)
            }
            Select => {
                let (conditions, yes, no) = (operand(0)?, operand(1)?, operand(2)?);
                let pick =
                    |at| if conditions[at % conditions.len()] == 1 { yes[at] } else { no[at] };
                (0..count).map(pick).collect()
            }
            _ if opcode == ICmp || opcode.is_integer_binary() => {
                let bits = u64::from(value.operand(0).ty().bits());
                let apply = |(a, b): (u64, u64)| match opcode {
                    ICmp => compare(value.int_predicate()?, a.cmp(&b), signed(a).cmp(&signed(b))),
                    Add => Some(a.wrapping_add(b)),
                    Sub => Some(a.wrapping_sub(b)),
                    Mul => Some(a.wrapping_mul(b)),
                    And => Some(a & b),
                    Or => Some(a | b),
                    Xor => Some(a ^ b),
                    Shl => (b < bits).then(|| a << b),
                    LShr => (b < bits).then(|| a >> b),
                    AShr => (b < bits).then(|| (signed(a) >> b) as u64),
                    UDiv => a.checked_div(b),
                    URem => a.checked_rem(b),
                    _ => None,
                };
                operand(0)?.into_iter().zip(operand(1)?).map(apply).collect::<Option<_>>()?
            }
            _ => return None,
        })
    }
}

fn compare(
    predicate: IntPredicate,
    unsigned: std::cmp::Ordering,
    signed: std::cmp::Ordering,
) -> Option<u64> {
    use IntPredicate::*;
    let order = if predicate.is_signed() { signed } else { unsigned };
    let holds = match predicate {
        Eq => order.is_eq(),
        Ne => order.is_ne(),
        Ult | Slt => order.is_lt(),
        Ule | Sle => order.is_le(),
        Ugt | Sgt => order.is_gt(),
        Uge | Sge => order.is_ge(),
    };
    Some(holds.into())
}

//! Lane equivalence classes: which lanes of a non-affine value are equal, or a constant apart.
//!
//! `id % 8` and `id / 8` are not affine in the lane, nor are the x and y of a narrow group whose
//! sub-groups span rows. An address computed from them still falls in a few short runs, and each
//! run can be one load. The results hold only while every lane is active.

use std::hash::Hash;
use std::rc::Rc;

use plinth_llvm::{Module, Opcode, Ordering, Value};
use rustc_hash::FxHashMap;

use super::{Lanes, Shape, Uniformity, gep_terms};

/// How many instructions deep a value is followed.
const DEPTH_LIMIT: u32 = 32;

/// The value of `zeros` that means the lanes are fully known constants.
const KNOWN: u32 = 64;

/// A partition of the lanes into classes. A lane's value is an unknown base that its class shares,
/// plus a constant for that lane.
#[derive(Clone, Debug)]
pub struct LaneClasses {
    /// For each lane, the first lane of its class.
    pub leaders: Vec<usize>,
    constants: Vec<i64>,
    /// The number of trailing zero bits in every class's base.
    zeros: u32,
    /// If false, only the low 32 bits are described, as after extending a sum that may wrap.
    exact: bool,
    /// The value depends on one that is speculated to be affine, and that speculation can never
    /// succeed.
    pub refutes_speculation: bool,
}

/// Groups lanes with equal keys into classes, and returns each lane's leader.
fn leaders<K: Hash + Eq>(keys: impl Iterator<Item = K>) -> Vec<usize> {
    let mut firsts = FxHashMap::default();
    keys.enumerate().map(|(lane, key)| *firsts.entry(key).or_insert(lane)).collect()
}

fn sign_extended(number: i64, bits: u32) -> i64 {
    number << (64 - bits) >> (64 - bits)
}

impl LaneClasses {
    fn new(leaders: Vec<usize>, zeros: u32) -> Self {
        Self {
            constants: vec![0; leaders.len()],
            leaders,
            zeros,
            exact: true,
            refutes_speculation: false,
        }
    }

    /// The difference between the value of `lane` and that of its class's leader.
    pub fn distance(&self, lane: usize) -> i64 {
        let distance = self.constants[lane].wrapping_sub(self.constants[self.leaders[lane]]);
        if self.exact { distance } else { sign_extended(distance, 32) }
    }

    /// Whether all lanes are known distances apart, even those whose addresses are out of bounds.
    pub fn is_rigid(&self) -> bool {
        self.exact && self.leaders.iter().all(|&leader| leader == 0)
    }

    fn constant(&self) -> Option<i64> {
        let is_one =
            self.zeros == KNOWN && self.constants.iter().all(|&it| it == self.constants[0]);
        is_one.then(|| self.constants[0])
    }

    fn map(mut self, f: impl Fn(i64) -> i64) -> Self {
        self.constants.iter_mut().for_each(|constant| *constant = f(*constant));
        self
    }

    fn plus(self, other: &Self) -> Self {
        let sums = self.constants.iter().zip(&other.constants).map(|(a, b)| a.wrapping_add(*b));
        Self {
            leaders: leaders(self.leaders.iter().zip(&other.leaders)),
            constants: sums.collect(),
            zeros: self.zeros.min(other.zeros),
            exact: self.exact && other.exact,
            ..self
        }
    }

    fn times(self, factor: i64) -> Self {
        // An unknown base must not reach `KNOWN`, however many trailing zeros it gains.
        let zeros = (self.zeros + factor.trailing_zeros()).min(self.zeros.max(KNOWN - 1));
        Self { zeros, ..self }.map(|constant| constant.wrapping_mul(factor))
    }

    /// Splits the classes so that each constant fits in the trailing zeros of its base. Adding the
    /// two then never carries, so a bitwise operation can be applied to each separately.
    fn without_carries(self, bits: u32) -> Option<Self> {
        if self.zeros == KNOWN || !self.exact {
            return self.exact.then_some(self);
        }
        let zeros = self.zeros.min(bits - 1);
        let high = self.constants.iter().map(|constant| constant >> zeros);
        let leaders = leaders(self.leaders.iter().zip(high));
        Some(Self { leaders, zeros, ..self }.map(|constant| constant & !(-1 << zeros)))
    }

    /// A bitwise operation or a right shift, by a constant.
    fn bitwise(self, opcode: Opcode, operand: i64, bits: u32) -> Option<Self> {
        let it = self.without_carries(bits)?;
        let low = if it.zeros == KNOWN { -1 } else { !(-1 << it.zeros) };
        let shift = u32::try_from(operand).ok().filter(|&shift| shift < bits);
        let shifted =
            |shift| if it.zeros == KNOWN { KNOWN } else { it.zeros.saturating_sub(shift) };
        Some(match opcode {
            Opcode::And if operand & !low == 0 => {
                let leaders = vec![0; it.leaders.len()];
                Self { leaders, zeros: KNOWN, ..it }.map(|constant| constant & operand)
            }
            Opcode::And => it.map(|constant| constant & operand),
            Opcode::Or => it.map(|constant| constant | operand & low),
            Opcode::Xor => it.map(|constant| constant ^ operand & low),
            Opcode::LShr | Opcode::AShr if it.constants.iter().all(|&constant| constant >= 0) => {
                let shift = shift?;
                Self { zeros: shifted(shift), ..it }.map(|constant| constant >> shift)
            }
            _ => return None,
        })
    }

    fn extended(self, bits: u32, signed: bool, lanes: Lanes) -> Option<Self> {
        if self.zeros == KNOWN {
            return Some(if signed { self } else { self.map(|it| it & !(-1 << bits)) });
        }
        let apart = self.clone().without_carries(bits)?;
        let may_be_inexact = bits == 32 && !lanes.huge_allocations;
        Some(match may_be_inexact && apart.leaders != self.leaders {
            true => Self { exact: false, zeros: self.zeros.min(31), ..self },
            false => apart,
        })
    }
}

/// Computes lane classes on demand, and caches them.
#[derive(Default)]
pub struct LaneClassAnalysis<'m>(FxHashMap<Value<'m>, Rc<LaneClasses>>);

struct Query<'a, 'm> {
    module: &'m Module,
    analysis: &'a Uniformity<'m>,
    lanes: Lanes,
    known: &'a mut LaneClassAnalysis<'m>,
}

impl<'m> LaneClassAnalysis<'m> {
    /// The distances hold even if the classes are inexact. The addresses of one class are all in
    /// one allocation, and classes are inexact only when every allocation is smaller than 2 GiB.
    pub fn of_address(
        &mut self,
        module: &'m Module,
        analysis: &Uniformity<'m>,
        lanes: Lanes,
        address: Value<'m>,
    ) -> Rc<LaneClasses> {
        Query { module, analysis, lanes, known: self }.of(address, 0)
    }
}

fn bits(value: Value<'_>) -> u32 {
    if value.ty().is_int() { value.ty().bits().min(64) } else { 64 }
}

impl<'m> Query<'_, 'm> {
    fn of(&mut self, value: Value<'m>, depth: u32) -> Rc<LaneClasses> {
        if let Some(known) = self.known.0.get(&value) {
            return Rc::clone(known);
        }
        let (width, shape) = (self.lanes.width, self.analysis.shape(value));
        let together = |zeros: u32| LaneClasses::new(vec![0; width], zeros.min(KNOWN));
        let is_narrow = value.ty().is_pointer() || value.ty().is_int() && value.ty().bits() <= 64;
        let mut classes = match (value.as_i64(), shape.affine().filter(|affine| affine.is_exact()))
        {
            (Some(constant), _) => LaneClasses::new(vec![0; width], KNOWN).map(|_| constant),
            (_, Some(affine)) if affine.stride.is_some() && (is_narrow || shape.is_uniform()) => {
                let step = |lane| affine.stride.unwrap_or(0).wrapping_mul(lane);
                LaneClasses {
                    constants: (0..width as i64).map(step).collect(),
                    ..together(affine.zeros)
                }
            }
            _ if depth > DEPTH_LIMIT => LaneClasses::new((0..width).collect(), 0),
            _ => self.follow(value, depth + 1, is_narrow),
        };
        classes = classes.map(|constant| sign_extended(constant, bits(value)));
        if let Shape::Affine(affine) = shape {
            let contradicts = |lane: usize| {
                let step = classes.distance(lane).wrapping_sub(classes.distance(lane - 1));
                classes.leaders[lane] == classes.leaders[lane - 1]
                    && affine.stride.is_some_and(|stride| stride != step)
            };
            classes.refutes_speculation |= affine.speculative && (1..width).any(contradicts);
        }
        Rc::clone(self.known.0.entry(value).or_insert(Rc::new(classes)))
    }

    fn follow(&mut self, value: Value<'m>, depth: u32, is_narrow: bool) -> LaneClasses {
        use Opcode::*;
        let distinct = LaneClasses::new((0..self.lanes.width).collect(), 0);
        let is_function_of_operands = match value.opcode() {
            Some(Load) => !value.is_volatile() && value.ordering() == Ordering::NotAtomic,
            Some(Call) => value.callee().is_some_and(|it| {
                ["llvm.smin", "llvm.smax", "llvm.umin", "llvm.umax", "llvm.abs"]
                    .iter()
                    .any(|name| it.name().starts_with(name))
            }),
            Some(Phi | Alloca | AtomicRmw | CmpXchg) | None => false,
            Some(_) => true,
        };
        if !is_function_of_operands {
            return distinct;
        }
        let operands: Vec<_> = value.operands().map(|operand| self.of(operand, depth)).collect();
        let equal_inputs = || {
            let key = |lane| {
                Vec::from_iter(operands.iter().map(|it| (it.leaders[lane], it.distance(lane))))
            };
            let is_sure = value.is(Load) || operands.iter().all(|operand| operand.exact);
            is_sure.then(|| LaneClasses::new(leaders((0..distinct.leaders.len()).map(key)), 0))
        };
        let arithmetic = is_narrow.then(|| self.arithmetic(value, &operands, depth)).flatten();
        let refutes_speculation = operands.iter().any(|operand| operand.refutes_speculation);
        let classes = arithmetic.or_else(equal_inputs).unwrap_or(distinct);
        LaneClasses { refutes_speculation, ..classes }
    }

    fn arithmetic(
        &mut self,
        value: Value<'m>,
        operands: &[Rc<LaneClasses>],
        depth: u32,
    ) -> Option<LaneClasses> {
        use Opcode::*;
        let (opcode, first, from) = (value.opcode()?, (*operands[0]).clone(), value.operand(0));
        if !(from.ty().is_pointer() || from.ty().is_int() && from.ty().bits() <= 64) {
            return None;
        }
        let constant = || operands.get(1)?.constant();
        match opcode {
            Add => Some(first.plus(&operands[1])),
            Or if value.is_disjoint() => Some(first.plus(&operands[1])),
            Sub => Some(first.plus(&(*operands[1]).clone().times(-1))),
            Mul => Some(first.times(constant()?)),
            Shl => Some(first.times(1_i64.checked_shl(constant()?.try_into().ok()?)?)),
            And | Or | Xor | LShr | AShr => first.bitwise(opcode, constant()?, bits(value)),
            UDiv | SDiv | URem | SRem => {
                let divisor = constant().filter(|&divisor| divisor > 0 && first.zeros == KNOWN)?;
                let divides = matches!(opcode, UDiv | SDiv);
                let is_plain = first.constants.iter().all(|&constant| constant >= 0);
                is_plain.then(|| first.map(|it| if divides { it / divisor } else { it % divisor }))
            }
            Trunc => Some(LaneClasses { exact: first.exact || bits(value) <= 32, ..first }),
            SExt | ZExt => first.extended(bits(from), opcode == SExt, self.lanes),
            AddrSpaceCast => Some(first),
            Gep => gep_terms(self.module, value).1.into_iter().try_fold(
                first,
                |sum, (index, scale)| {
                    let steps = (*self.of(index, depth)).clone();
                    let steps = match index.ty().bits() {
                        64 => steps,
                        narrow @ ..64 => steps.extended(narrow, true, self.lanes)?,
                        _ => return None,
                    };
                    Some(sum.plus(&steps.times(scale)))
                },
            ),
            _ => None,
        }
    }
}

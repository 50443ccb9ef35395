//! Gives a shuffle the hardware's own mode for a pattern of lanes, where one fits.
//!
//! Portable IR names each thread's source lane. If that depends only on the thread's place in its
//! block, it is worked out here for every thread. A butterfly or a shift then needs neither the
//! instructions that compute the lane nor a register to hold it.

use plinth_llvm::{IntPredicate, Module, Opcode, Value};
use rustc_hash::FxHashMap;

use super::abi::WARP_SIZE;

const BY_INDEX: &str = "llvm.nvvm.shfl.sync.idx.i32";
const LAST_LANE: u64 = WARP_SIZE as u64 - 1;
/// No lane's formula is deeper than this.
const MAX_DEPTH: u32 = 24;

/// The source that a mode gives a lane, by an amount, within segments of a width. A lane with no source
/// keeps its own value.
type Source = fn(u64, u64, u64) -> Option<u64>;

const MODES: [(&str, Source); 4] = [
    ("bfly", |lane, by, width| Some(lane ^ by).filter(|&it| it <= lane | (width - 1))),
    ("down", |lane, by, width| Some(lane + by).filter(|&it| it <= lane | (width - 1))),
    ("up", |lane, by, width| lane.checked_sub(by).filter(|&it| it >= lane & !(width - 1))),
    ("idx", |lane, by, width| Some(lane & !(width - 1) | by & (width - 1))),
];

/// Returns whether any shuffle was changed.
pub(super) fn choose_modes(module: &Module, group_size: [u32; 3]) -> bool {
    let (builder, mut changed) = (module.builder(), false);
    let (mut threads, mut modes) =
        (Threads { group_size, known: FxHashMap::default() }, FxHashMap::default());
    for call in module.function(BY_INDEX).map(Value::users).unwrap_or_default() {
        let [mask, value, lane, segments] = [0, 1, 2, 3].map(|it| call.operand(it));
        if lane.as_u64().is_some() || segments.as_u64() != Some(LAST_LANE) {
            continue;
        }
        let mode = *modes.entry(lane).or_insert_with(|| mode_for(&threads.evaluate(lane, 0)?));
        let Some((mode, by, width)) = mode else { continue };
        let segments =
            (u64::from(WARP_SIZE) - width) << 8 | if mode == "up" { 0 } else { LAST_LANE };
        let [by, segments] = [by, segments].map(|it| module.i32(it as i64));
        let name = format!("llvm.nvvm.shfl.sync.{mode}.i32");
        module.replace(
            call,
            builder.before(call).intrinsic(&name, &[], &[mask, value, by, segments]),
        );
        changed = true;
    }
    changed
}

/// The mode, amount and width that give each thread its source.
fn mode_for(sources: &[u64]) -> Option<(&'static str, u64, u64)> {
    let widths = (1..=WARP_SIZE.ilog2()).rev().map(|power| 1 << power);
    let forms = widths
        .flat_map(|width| (0..=LAST_LANE).flat_map(move |by| MODES.map(|mode| (mode, by, width))));
    let lanes = || (0..=LAST_LANE).cycle().zip(sources);
    let mut fitting = forms.filter(|&((_, source), by, width)| {
        lanes().all(|(lane, wanted)| source(lane, by, width).unwrap_or(lane) == wanted & LAST_LANE)
    });
    fitting.next().map(|((mode, _), by, width)| (mode, by, width))
}

struct Threads<'m> {
    group_size: [u32; 3],
    known: FxHashMap<Value<'m>, Option<Vec<u64>>>,
}

impl<'m> Threads<'m> {
    /// An integer's bits in each thread of a block, if they depend on nothing else.
    fn evaluate(&mut self, value: Value<'m>, depth: u32) -> Option<Vec<u64>> {
        if !self.known.contains_key(&value) {
            let is_suitable = depth < MAX_DEPTH && value.ty().is_int() && value.ty().bits() <= 64;
            let mask = |it: u64| it & u64::MAX >> (64 - value.ty().bits());
            let all = is_suitable.then(|| self.compute(value, depth)).flatten();
            self.known.insert(value, all.map(|all| all.into_iter().map(mask).collect()));
        }
        self.known[&value].clone()
    }

    fn compute(&mut self, value: Value<'m>, depth: u32) -> Option<Vec<u64>> {
        let [width, height, layers] = self.group_size.map(u64::from);
        let threads = 0..width * height * layers;
        if let Some(constant) = value.as_u64() {
            return Some(threads.map(|_| constant).collect());
        }
        let opcode = value.opcode().filter(|&it| it != Opcode::Phi)?;
        let callee = value.callee().map(Value::name).unwrap_or_default();
        if let Some(axis) = callee.strip_prefix("llvm.nvvm.read.ptx.sreg.tid.") {
            let axes = [("x", 1, width), ("y", width, height), ("z", width * height, layers)];
            let (_, stride, extent) = axes.into_iter().find(|it| it.0 == axis)?;
            return Some(threads.map(|thread| thread / stride % extent).collect());
        }
        let operands =
            if opcode == Opcode::Call { value.arguments() } else { value.operands().collect() };
        let bits = operands.first()?.ty().bits();
        let operands = operands
            .into_iter()
            .map(|it| self.evaluate(it, depth + 1))
            .collect::<Option<Vec<_>>>()?;
        let signed = |it: u64| (it << (64 - bits)) as i64 >> (64 - bits);
        let in_thread = |thread: u64| {
            let [a, b, c] =
                [0, 1, 2].map(|it| operands.get(it).map_or(0, |all| all[thread as usize]));
            Some(match opcode {
                Opcode::Add => a.wrapping_add(b),
                Opcode::Sub => a.wrapping_sub(b),
                Opcode::Mul => a.wrapping_mul(b),
                Opcode::And => a & b,
                Opcode::Or => a | b,
                Opcode::Xor => a ^ b,
                Opcode::Shl if b < bits.into() => a << b,
                Opcode::LShr if b < bits.into() => a >> b,
                Opcode::ZExt | Opcode::Trunc | Opcode::Freeze => a,
                Opcode::SExt => signed(a) as u64,
                Opcode::Select => {
                    if a != 0 {
                        b
                    } else {
                        c
                    }
                }
                Opcode::ICmp => compare(value.int_predicate()?, [a, b], [a, b].map(signed)).into(),
                Opcode::Call if callee.starts_with("llvm.umin.") => a.min(b),
                Opcode::Call if callee.starts_with("llvm.umax.") => a.max(b),
                Opcode::Call if callee.starts_with("llvm.usub.sat.") => a.saturating_sub(b),
                _ => return None,
            })
        };
        threads.map(in_thread).collect()
    }
}

fn compare(predicate: IntPredicate, [a, b]: [u64; 2], [signed_a, signed_b]: [i64; 2]) -> bool {
    use IntPredicate::*;
    match predicate {
        Eq => a == b,
        Ne => a != b,
        Ult => a < b,
        Ule => a <= b,
        Ugt => a > b,
        Uge => a >= b,
        Slt => signed_a < signed_b,
        Sle => signed_a <= signed_b,
        Sgt => signed_a > signed_b,
        Sge => signed_a >= signed_b,
    }
}

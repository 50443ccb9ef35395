//! Grows a kernel from a seed.
//!
//! Each kernel has only some of the features, since rare combinations come up more often that way.

mod expressions;
mod protocols;

use fastrand::Rng;
use plinth_core::device::Shape;
use plinth_spirv::spirv::{Op, StorageClass};

use super::kernel::*;
use super::protocol::Protocol;

const GROUP_SIZES: &[[u32; 3]] = &[
    [1, 1, 1],
    [3, 1, 1],
    [8, 1, 1],
    [16, 1, 1],
    [17, 1, 1],
    [32, 1, 1],
    [48, 1, 1],
    [64, 1, 1],
    [70, 1, 1],
    [128, 1, 1],
    [131, 1, 1],
    [256, 1, 1],
    [8, 8, 1],
    [16, 4, 1],
    [32, 3, 1],
    [4, 16, 1],
    [5, 7, 1],
    [1, 33, 1],
    [20, 3, 1],
    [2, 2, 2],
    [4, 4, 4],
    [3, 5, 2],
    [16, 2, 2],
    [1, 1, 19],
];
const COMMUTATIVE_ATOMICS: &[Op] = &[
    Op::AtomicIAdd,
    Op::AtomicISub,
    Op::AtomicSMin,
    Op::AtomicUMax,
    Op::AtomicOr,
    Op::AtomicAnd,
    Op::AtomicXor,
];
/// The elements of an output that each work-item owns, at most.
const SLOTS: u32 = 4;

struct Features {
    groups: bool,
    barriers: bool,
    sub_groups: bool,
    returns: bool,
    irreducible: bool,
    no_wrap: bool,
    floats: bool,
    vectors: bool,
    narrow: bool,
    protocols: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum Variable {
    Varying,
    /// The same in all the work-items of a group.
    Uniform,
    Counter {
        uniform: bool,
    },
}

/// Where a statement or an expression stands.
#[derive(Clone, Copy)]
struct Context {
    /// All of a group's work-items are here, or none.
    converged: bool,
    /// The value must be the same in all of them.
    uniform: bool,
    /// Nothing says which work-items are together: in irreducible flow, or on the way from a loop to
    /// a return, where those of different iterations may or may not meet.
    tangled: bool,
    /// How many loops it is in, and how many of those, the outermost, are converged.
    loops: usize,
    converged_loops: usize,
    /// Every work-item of the launch is here, once.
    is_top: bool,
    in_protocol: bool,
}

struct Generator {
    rng: Rng,
    with: Features,
    kernel: Kernel,
    variables: Vec<Variable>,
    /// Those so far, each with its array.
    protocols: Vec<(Protocol, usize)>,
    /// From 0 to 2.
    size: u32,
    /// How many more statements may hold others.
    budget: u32,
}

pub fn kernel(seed: u64) -> Kernel {
    let mut rng = Rng::with_seed(seed);
    let mut chance = |percent| rng.u32(..100) < percent;
    let groups = chance(70);
    let with = Features {
        groups,
        barriers: groups && chance(60),
        sub_groups: groups && chance(50),
        returns: chance(25),
        irreducible: chance(20),
        no_wrap: chance(70),
        floats: chance(40),
        vectors: chance(40),
        narrow: chance(50),
        protocols: groups && seed % 5 >= 3,
    };
    let group_size = GROUP_SIZES[rng.usize(..GROUP_SIZES.len())];
    let group_count = [rng.u32(1..=4), rng.u32(1..=2), 1 + u32::from(rng.u8(..4) == 0)];
    let offsets = if with.no_wrap { [0, 0, 0, 5] } else { [0, 250, (1 << 31) - 9, (1 << 32) - 21] };
    let global_offset = [offsets[rng.usize(..4)], offsets[rng.usize(..4)], 0];
    let kernel = Kernel {
        shape: Shape {
            group_size,
            group_count,
            global_offset,
            huge_allocations: rng.u8(..4) == 0,
            decoded_images: false,
            foreign_pointers: 0,
            aligned_pointers: false,
            aliased_pointers: false,
        },
        sub_group_size: 8 << rng.u32(..4),
        scalars: [rng.u32(..8), rng.u32(..300)],
        variables: Vec::new(),
        arrays: Vec::new(),
        diverges: false,
        body: Vec::new(),
    };
    // Compiling takes nearly all the time, so most kernels are small.
    let size = [0, 0, 0, 0, 0, 1, 1, 2][rng.usize(..8)];
    let budget = rng.u32(2..4 + 4 * size);
    Generator { rng, with, kernel, variables: Vec::new(), protocols: Vec::new(), size, budget }
        .finish()
}

fn core(ty: Ty, op: Op, operands: impl Into<Vec<Expr>>) -> Expr {
    Expr(ty, Node::Core(op, Vec::new()), operands.into())
}

fn leaf(ty: Ty, node: Node) -> Expr {
    Expr(ty, node, Vec::new())
}

impl Generator {
    fn chance(&mut self, percent: u32) -> bool {
        self.rng.u32(..100) < percent
    }

    fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.rng.usize(..choices.len())]
    }

    fn finish(mut self) -> Kernel {
        self.declare_arrays();
        let top = Context {
            converged: true,
            uniform: false,
            tangled: false,
            loops: 0,
            converged_loops: 0,
            is_top: true,
            in_protocol: false,
        };
        let mut body = Vec::new();
        for index in 0..self.rng.u32(2..5 + self.size) {
            let (ty, uniform) =
                (if index < 1 { I32 } else { self.ty() }, index > 0 && self.chance(25));
            let value = self.expr(ty, self.size, Context { uniform, ..top });
            let kind = if uniform { Variable::Uniform } else { Variable::Varying };
            body.push(Stmt::Assign(self.variable(ty, kind), value));
        }
        let results = body.len();
        for _ in 0..=self.size {
            body.push(self.compound(top));
            body.extend(self.protocol(top));
            body.extend(self.block(top));
        }
        for (variable, ty) in
            self.kernel.variables.clone().into_iter().enumerate().take(results + 1)
        {
            let place = Place(self.output(ty), Index::Own(0, I64));
            body.push(Stmt::Store(place, leaf(ty, Node::Variable(variable))));
        }
        Kernel { body, ..self.kernel }
    }

    fn integer(&mut self) -> Scalar {
        Scalar::Int(if self.with.narrow {
            self.pick(&[8, 16, 32, 64])
        } else {
            self.pick(&[32, 32, 32, 64])
        })
    }

    fn scalar(&mut self) -> Scalar {
        if self.with.floats && self.chance(35) {
            Scalar::Float(self.pick(&[32, 32, 64]))
        } else {
            self.integer()
        }
    }

    fn ty(&mut self) -> Ty {
        Ty(self.scalar(), if self.with.vectors { self.pick(&[1, 1, 1, 2, 4, 4, 8]) } else { 1 })
    }

    fn variable(&mut self, ty: Ty, kind: Variable) -> usize {
        self.kernel.variables.push(ty);
        self.variables.push(kind);
        self.variables.len() - 1
    }

    fn array(&mut self, role: Role, class: StorageClass, element: Ty, length: u32) -> usize {
        let passed = class == StorageClass::CrossWorkgroup
            || class == StorageClass::Workgroup && self.chance(40);
        self.kernel.arrays.push(Array { role, class, passed, element, length });
        self.kernel.arrays.len() - 1
    }

    fn output(&mut self, element: Ty) -> usize {
        let (role, slots) =
            (Role::Output { side_by_side: self.chance(40) }, self.rng.u32(1..=SLOTS));
        self.array(role, StorageClass::CrossWorkgroup, element, slots)
    }

    fn declare_arrays(&mut self) {
        use StorageClass::*;
        let group: u32 = self.kernel.shape.group_size.iter().product();
        let items = group * self.kernel.shape.group_count.iter().product::<u32>();
        if self.with.protocols {
            self.array(Role::Verdict, CrossWorkgroup, I32, 1);
        }
        for first in [true, false] {
            let element = |generator: &mut Self| if first { I32 } else { generator.ty() };
            let [input, output, private, shared] = [(); 4].map(|()| element(self));
            let least = items * SLOTS + 256;
            let length = self.pick(&[least, least.next_power_of_two()]);
            self.array(Role::Input, CrossWorkgroup, input, length);
            self.output(output);
            if self.chance(40) {
                let length = self.pick(&[2, 3, 4, 8, 13, 32]);
                self.array(Role::Private, Function, private, length);
            }
            if self.with.barriers {
                let class = self.pick(&[Workgroup, Workgroup, CrossWorkgroup]);
                self.array(Role::Shared, class, shared, group);
            }
            if self.chance(35) {
                let (role, element) =
                    (Role::Counters(self.pick(COMMUTATIVE_ATOMICS)), self.pick(&[I32, I32, I64]));
                match self.with.barriers && self.chance(60) {
                    true => self.array(role, Workgroup, element, group),
                    false => self.array(role, CrossWorkgroup, element, 37),
                };
            }
        }
    }

    fn some_array(&mut self, wanted: impl Fn(&Array) -> bool) -> Option<(usize, Array)> {
        let found: Vec<_> =
            self.kernel.arrays.iter().copied().enumerate().filter(|(_, a)| wanted(a)).collect();
        self.rng.choice(found)
    }

    fn some_variable(&mut self, wanted: impl Fn(Ty, Variable) -> bool) -> Option<usize> {
        let all = 0..self.variables.len();
        let found: Vec<_> =
            all.filter(|&v| wanted(self.kernel.variables[v], self.variables[v])).collect();
        self.rng.choice(found)
    }

    fn block(&mut self, at: Context) -> Vec<Stmt> {
        let count = self.rng.usize(1..3 + self.size.min(1) as usize);
        std::iter::repeat_with(|| self.statement(at)).flatten().take(count).collect()
    }

    /// A statement of a random kind, if one of that kind may stand here.
    fn statement(&mut self, at: Context) -> Option<Stmt> {
        if self.with.protocols && self.chance(12) {
            return self.protocol(at);
        }
        let synchronises = self.with.barriers && at.converged;
        Some(match self.rng.u32(..20) {
            0..=4 => {
                let uniform = at.converged && self.chance(20);
                let kind = if uniform { Variable::Uniform } else { Variable::Varying };
                let variable = self.some_variable(|_, found| found == kind)?;
                let ty = self.kernel.variables[variable];
                let value = self.expr(ty, 1 + self.size, Context { uniform, ..at });
                // Keeping the old value in makes a mistake anywhere show at the end.
                let old = leaf(ty, Node::Variable(variable));
                let kept =
                    core(ty, if ty.is_float() { Op::FAdd } else { Op::IAdd }, [old, value.clone()]);
                Stmt::Assign(variable, if self.chance(65) { kept } else { value })
            }
            5..=7 => {
                let (index, array) =
                    self.some_array(|a| matches!(a.role, Role::Output { .. } | Role::Private))?;
                Stmt::Store(
                    self.place(index, false, 1, at),
                    self.expr(array.element, 1 + self.size.min(1), at),
                )
            }
            8 => {
                let (index, array) = self.some_array(|a| matches!(a.role, Role::Counters(_)))?;
                let Role::Counters(op) = array.role else { return None };
                Stmt::Atomic(
                    None,
                    op,
                    self.place(index, false, 1, at),
                    self.expr(array.element, 1, at),
                )
            }
            9 if self.chance(30) => {
                let (index, _) =
                    self.some_array(|a| matches!(a.role, Role::Output { .. }) && a.element == I32)?;
                let op = if self.chance(30) {
                    Op::AtomicExchange
                } else {
                    self.pick(COMMUTATIVE_ATOMICS)
                };
                Stmt::Atomic(Some(0), op, self.place(index, false, 1, at), self.expr(I32, 1, at))
            }
            10..=12 if synchronises => {
                let (index, array) = self.some_array(|a| a.role == Role::Shared)?;
                let condition = if self.chance(70) {
                    leaf(BOOL, Node::Constant(1))
                } else {
                    self.condition(at)
                };
                let (mirrored, rotation) = (self.chance(20), self.pick(&[0, 0, 0, 1, 5]));
                Stmt::Publish {
                    array: index,
                    mirrored,
                    rotation,
                    condition,
                    value: self.expr(array.element, 1 + self.size.min(1), at),
                }
            }
            13 if synchronises => {
                let local = |a: &Array| {
                    matches!(a.role, Role::Counters(_)) && a.class == StorageClass::Workgroup
                };
                let (index, array) = self.some_array(local)?;
                let variable = self
                    .some_variable(|ty, kind| ty == array.element && kind == Variable::Varying)?;
                Stmt::Collect(variable, self.place(index, false, 1, at))
            }
            14..=19 if self.budget > 0 => {
                self.budget -= 1;
                self.compound(at)
            }
            _ => return None,
        })
    }

    fn compound(&mut self, at: Context) -> Stmt {
        let (uniform, at) = (self.chance(40), Context { is_top: false, ..at });
        let (deciding, converged) = (Context { uniform, ..at }, at.converged && uniform);
        let inner = Context { converged, ..at };
        match self.rng.u32(..10) {
            0..=3 if at.loops < 3 => {
                let start = if self.chance(60) {
                    leaf(I32, Node::Constant(0))
                } else {
                    self.affine(1, deciding)
                };
                let trips = self.expr(I32, 1, deciding);
                // With uniform bounds, a loop may still be left by some work-items only.
                let converged = converged && self.chance(70);
                let counter = self.variable(I32, Variable::Counter { uniform: converged });
                let converged_loops = at.converged_loops + usize::from(converged);
                let inner = Context { converged, loops: at.loops + 1, converged_loops, ..at };
                let (step, tests_first) = (self.pick(&[1, 1, 1, 2, 16]), self.chance(75));
                let mut body = self.block(inner);
                if self.chance(50) {
                    body.push(Stmt::If(
                        self.condition(Context { uniform: converged, ..inner }),
                        [self.arm(inner, 100), vec![]],
                    ));
                    body.extend(self.block(inner));
                }
                Stmt::Loop { counter, start, trips, step, tests_first, body }
            }
            4 | 5 if self.with.irreducible && !at.tangled => {
                let inner = Context { converged: false, tangled: true, ..at };
                let conditions = [(); 2].map(|()| self.condition(Context { uniform, ..inner }));
                Stmt::Irreducible(conditions, [(); 2].map(|()| self.block(inner)))
            }
            6 => {
                let value = self.expr(I32, 1, deciding);
                Stmt::Switch(
                    value,
                    (0..3).map(|_| (self.arm(inner, 15), self.chance(30))).collect(),
                )
            }
            _ => {
                let (condition, first) = (self.condition(deciding), self.arm(inner, 30));
                Stmt::If(
                    condition,
                    [first, if self.chance(50) { self.arm(inner, 15) } else { vec![] }],
                )
            }
        }
    }

    /// A block that ends in a jump this often, where one is allowed.
    fn arm(&mut self, at: Context, percent: u32) -> Vec<Stmt> {
        let jumps = self.chance(percent);
        let returns = jumps && self.with.returns && !at.in_protocol && self.chance(30);
        let tangled =
            at.tangled || returns && at.loops > 0 && (self.with.barriers || self.with.protocols);
        let mut block = self.block(Context { tangled, ..at });
        let loops = if at.converged { 0 } else { at.converged_loops }..at.loops;
        if jumps {
            if returns {
                block.push(Stmt::Return);
            } else if !loops.is_empty() {
                let depth = if self.chance(70) { loops.end - 1 } else { self.rng.usize(loops) };
                block.push(if self.chance(65) {
                    Stmt::Break(depth)
                } else {
                    Stmt::Continue(depth)
                });
            }
        }
        block
    }
}

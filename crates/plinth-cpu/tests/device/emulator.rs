//! Runs the NVIDIA back end's code on the host, with a coroutine for each thread.
//!
//! Threads meet only where PTX says that they must, and otherwise run in a random order. So this
//! shows, with no GPU, whether the code counts on anything that a GPU only happens to do. It cannot
//! run what needs lock-step or several resident groups.

use std::cell::Cell;
use std::ffi::CStr;

use corosensei::stack::DefaultStack;
use corosensei::{Coroutine, CoroutineResult, Yielder};
use plinth_compiler::ptx::abi::{Grid, WARP_SIZE};
use plinth_compiler::ptx::{self, Options, Target, Variant};
use plinth_core::device::Shape;
use plinth_llvm::{AtomicOp, Loaded, Machine, Module, Opcode, Ordering, Output, Site, Value};
use plinth_spirv::{Program, Source};

use crate::rig::{Arguments, Line};

const WARP: usize = WARP_SIZE as usize;
const STACK_BYTES: usize = 256 << 10;
/// How far a thread's clock moves each time that it is read.
const TICK_NANOSECONDS: u64 = 10_000_000;
/// How often each thread of a group may be run. It is too few for the longest time limit.
const MOST_SWEEPS: u32 = 400_000;

/// What a warp instruction gives a lane, from the operands of all that take part.
type Outcome = fn(usize, &[Option<[u32; 3]>; WARP]) -> u32;

#[derive(Clone, Copy)]
enum Wait {
    Nothing,
    Barrier,
    Warp { name: &'static str, mask: u32, operands: [u32; 3], outcome: Outcome },
}

/// What the running thread reads its registers from.
struct Thread<'a> {
    yielder: &'a Yielder<u32, Wait>,
    index: u32,
    block: [u32; 3],
    shape: Shape,
    clock: Cell<u64>,
}

thread_local! {
    static RUNNING: Cell<*const Thread<'static>> = const { Cell::new(std::ptr::null()) };
}

fn running<'a>() -> &'a Thread<'a> {
    // SAFETY: a kernel runs only within the coroutine that holds its thread, and that sets this.
    unsafe { &*RUNNING.get().cast() }
}

fn wait(wait: Wait) -> u32 {
    let thread = RUNNING.get();
    let result = running().yielder.suspend(wait);
    RUNNING.set(thread);
    result
}

fn coordinates(index: u32, [width, height, _]: [u32; 3]) -> [u32; 3] {
    [index % width, index / width % height, index / width / height]
}

fn lanes(all: &[Option<[u32; 3]>; WARP], wanted: impl Fn(u32) -> bool) -> u32 {
    (0..WARP).filter(|&lane| all[lane].is_some_and(|it| wanted(it[0]))).map(|it| 1 << it).sum()
}

/// The `source` lane's value, or the lane's own if that is outside its segment.
fn shuffle(lane: usize, all: &[Option<[u32; 3]>; WARP], source: fn(i32, i32, i32) -> i32) -> u32 {
    let [own, operand, control] = all[lane].unwrap();
    let (lane, segment) = (lane as i32, (control >> 8 & 31) as i32);
    let from = source(lane, operand as i32 & 31, segment);
    match (0..32).contains(&from) && from & segment == lane & segment {
        true => all[from as usize].map_or(0xbad, |it| it[0]),
        false => own,
    }
}

/// The address of the function that stands for an intrinsic.
fn intrinsic(name: &str) -> Option<usize> {
    macro_rules! function {
        (($($parameter:ident: $ty:ty),*) -> $result:ty $body:block) => {{
            extern "C" fn call($($parameter: $ty),*) -> $result $body
            call as *const () as usize
        }};
    }
    macro_rules! warp {
        (|$($parameter:ident: $ty:ty),*| $mask:ident, $operands:expr, $outcome:expr) => {
            function!(($($parameter: $ty),*) -> u32 {
                let name = stringify!($outcome);
                wait(Wait::Warp { name, mask: $mask, operands: $operands, outcome: $outcome })
            })
        };
    }
    macro_rules! shuffle {
        ($source:expr) => {
            warp!(|mask: u32, a: u32, b: u32, c: u32| mask, [a, b, c], |lane, all| shuffle(
                lane, all, $source
            ))
        };
    }
    macro_rules! reduce {
        ($combine:expr) => {
            warp!(|a: u32, mask: u32| mask, [a, 0, 0], |_, all| {
                all.iter().flatten().map(|it| it[0]).reduce($combine).unwrap()
            })
        };
    }
    macro_rules! axes {
        ($all:expr) => {
            [
                function!(() -> u32 { $all[0] }),
                function!(() -> u32 { $all[1] }),
                function!(() -> u32 { $all[2] }),
            ]
        };
    }
    if let Some((register, axis)) =
        name.strip_prefix("read.ptx.sreg.").and_then(|it| it.split_once('.'))
    {
        let all = match register {
            "tid" => axes!(coordinates(running().index, running().shape.group_size)),
            "ntid" => axes!(running().shape.group_size),
            "ctaid" => axes!(running().block),
            "nctaid" => axes!(running().shape.group_count),
            _ => return None,
        };
        return Some(all["xyz".find(axis)?]);
    }
    Some(match name {
        "pause" | "nanosleep" => function!(() -> u32 { wait(Wait::Nothing) }),
        "atom.global.add.f32" => function!((address: &mut f32, value: f32) -> f32 {
            let flush = |x: f32| if x.is_subnormal() { 0_f32.copysign(x) } else { x };
            std::mem::replace(address, flush(flush(*address) + flush(value)))
        }),
        "barrier.cta.sync.aligned.all" => function!(() -> u32 { wait(Wait::Barrier) }),
        "read.ptx.sreg.laneid" => function!(() -> u32 { running().index % WARP_SIZE }),
        "read.ptx.sreg.gridid" | "read.ptx.sreg.nsmid" => function!(() -> u32 { 1 }),
        "read.ptx.sreg.globaltimer" => function!(() -> u64 {
            running().clock.replace(running().clock.get() + TICK_NANOSECONDS)
        }),
        "activemask" => function!(() -> u32 { 1 << (running().index % WARP_SIZE) }),
        "bar.warp.sync" => warp!(|mask: u32| mask, [0; 3], |_, _| 0),
        "vote.ballot.sync" => {
            warp!(|mask: u32, a: u32| mask, [a & 1, 0, 0], |_, all| lanes(all, |it| it != 0))
        }
        "match.any.sync.i32" => warp!(|mask: u32, a: u32| mask, [a, 0, 0], |lane, all| {
            lanes(all, |it| it == all[lane].unwrap()[0])
        }),
        "shfl.sync.idx.i32" => shuffle!(|lane, index, segment| lane & segment | index & !segment),
        "shfl.sync.up.i32" => shuffle!(|lane, step, _| lane - step),
        "shfl.sync.bfly.i32" => shuffle!(|lane, step, _| lane ^ step),
        "f2i.rz" => function!((x: f32) -> i32 { x as i32 }),
        "f2ui.rz" => function!((x: f32) -> u32 { x as u32 }),
        "f2ll.rz" => function!((x: f32) -> i64 { x as i64 }),
        "f2ull.rz" => function!((x: f32) -> u64 { x as u64 }),
        "d2i.rz" => function!((x: f64) -> i32 { x as i32 }),
        "d2ui.rz" => function!((x: f64) -> u32 { x as u32 }),
        "d2ll.rz" => function!((x: f64) -> i64 { x as i64 }),
        "d2ull.rz" => function!((x: f64) -> u64 { x as u64 }),
        "redux.sync.add" => reduce!(u32::wrapping_add),
        "redux.sync.min" => reduce!(|a, b| (a as i32).min(b as i32) as u32),
        "redux.sync.max" => reduce!(|a, b| (a as i32).max(b as i32) as u32),
        "redux.sync.umin" => reduce!(u32::min),
        "redux.sync.umax" => reduce!(u32::max),
        "redux.sync.and" => reduce!(|a, b| a & b),
        "redux.sync.or" => reduce!(|a, b| a | b),
        "redux.sync.xor" => reduce!(|a, b| a ^ b),
        _ => return None,
    })
}

/// Makes host code of the back end's final IR, in which each poll lets other threads run.
fn load(listing: &str, local_memory: usize) -> Result<Loaded, plinth_llvm::Error> {
    let mut module = Module::parse(listing.replace("@llvm.nvvm.", "@nvvm."))?;
    let machine = Machine::new("x86_64-unknown-linux-gnu", "x86-64", "", false)?;
    module.set_target(&machine);
    let entry = module.functions().find(|it| !it.is_declaration()).unwrap();
    entry.set_calling_convention(0).named("entry").remove_attribute(Site::Parameter(0), "byval");
    let pause = module.declare("nvvm.pause", module.void().function(&[]));
    let polls = |it: &Value<'_>| {
        it.address().is_some() && (it.is_volatile() || it.ordering() != Ordering::NotAtomic)
    };
    for poll in entry.instructions().into_iter().filter(polls) {
        module.builder().before(poll).call(pause, &[]);
    }
    let (global, float) = (module.pointer(1), module.float(32));
    let add = module.declare("nvvm.atom.global.add.f32", float.function(&[global, float]));
    for it in entry.instructions().into_iter().filter(|it| it.is(Opcode::AtomicRmw)) {
        let operands = [it.operand(0), it.operand(1)];
        if it.atomic_op() == Some(AtomicOp::FAdd) && operands.map(Value::ty) == [global, float] {
            module.replace(it, module.builder().before(it).call(add, &operands));
        }
    }
    let resolve = |name: &CStr| {
        Ok(match name.to_str().unwrap() {
            "plinth_local" => Some(local_memory),
            text => text.strip_prefix("nvvm.").map_or_else(
                || {
                    // SAFETY: the name is a C string.
                    Some(unsafe { libc::dlsym(libc::RTLD_DEFAULT, name.as_ptr()) }.addr())
                        .filter(|&it| it != 0)
                },
                intrinsic,
            ),
        })
    };
    Loaded::new(&module.emit(&machine, Output::Object)?, "entry", &resolve)
}

/// `seed` picks the generation of the GPU, and the order of the threads.
pub fn run(
    spirv: &[u8],
    name: &str,
    shape: Shape,
    arguments: &[u64],
    seed: u64,
) -> Result<(), String> {
    let program = Program::build(&[Source::new(spirv)]).unwrap();
    let (kernel, mut rng) = (program.kernel(name).unwrap(), fastrand::Rng::with_seed(seed));
    let Shape { group_size, group_count, global_offset, .. } = shape;
    let variant = Variant::of(kernel, group_size, group_count, global_offset);
    let target = Target::for_capability(if rng.u8(..4) == 0 { 70 } else { 90 }).unwrap();
    let options = Options { cache: None, ..plinth_cuda::compiler_options(target) };
    let listing =
        ptx::llvm_listing(&program, kernel, variant, &options).map_err(|it| it.to_string())?;

    let mut arguments = Arguments::pack(kernel, arguments);
    let grid = arguments.block[kernel.argument_bytes as usize..][..size_of::<Grid>()].as_mut_ptr();
    // SAFETY: the slice has room for it.
    unsafe {
        grid.cast::<Grid>().write_unaligned(Grid {
            global_offset,
            group_count,
            first_group: [0; 3],
        })
    };
    let mut local_memory = vec![Line([0; _]); arguments.local_bytes as usize / 128 + 1];
    let code = load(&listing, local_memory.as_mut_ptr() as usize).map_err(|it| it.to_string())?;
    // SAFETY: that is the entry's type, and the code outlives the calls.
    let entry: extern "C" fn(*const u8) = unsafe { std::mem::transmute(code.entry()) };

    let (threads, block_address) = (group_size.iter().product(), arguments.block.as_ptr());
    let mut stacks: Vec<_> =
        (0..threads).map(|_| DefaultStack::new(STACK_BYTES).unwrap()).collect();
    for block in (0..group_count.iter().product()).map(|it| coordinates(it, group_count)) {
        let start = |(stack, index)| {
            Coroutine::with_stack(stack, move |yielder: &Yielder<u32, Wait>, _| {
                let thread = Thread { yielder, index, block, shape, clock: Cell::new(1) };
                RUNNING.set((&raw const thread).cast());
                entry(block_address);
            })
        };
        stacks = run_block(stacks.into_iter().zip(0..).map(start).collect(), &mut rng)?;
    }
    Ok(())
}

#[derive(Clone, Copy)]
enum State {
    Ready(u32),
    Waiting(Wait),
    Exited,
}

/// Gives the threads' stacks back.
fn run_block(
    mut threads: Vec<Coroutine<u32, Wait, ()>>,
    rng: &mut fastrand::Rng,
) -> Result<Vec<DefaultStack>, String> {
    let mut states = vec![State::Ready(0); threads.len()];
    let mut order = Vec::from_iter(0..threads.len());
    for _ in 0..MOST_SWEEPS {
        if !states.iter().any(|it| matches!(it, State::Ready(_))) {
            break;
        }
        rng.shuffle(&mut order);
        for &index in &order {
            let State::Ready(result) = states[index] else { continue };
            states[index] = match threads[index].resume(result) {
                CoroutineResult::Yield(Wait::Nothing) => State::Ready(0),
                CoroutineResult::Yield(wait) => State::Waiting(wait),
                CoroutineResult::Return(()) => State::Exited,
            };
        }
        states.chunks_mut(WARP).for_each(complete_warp_instructions);
        if states.iter().all(|it| matches!(it, State::Exited | State::Waiting(Wait::Barrier))) {
            for state in states.iter_mut().filter(|it| !matches!(it, State::Exited)) {
                *state = State::Ready(0);
            }
        }
    }
    if threads.iter().all(Coroutine::done) {
        return Ok(threads.into_iter().map(Coroutine::into_stack).collect());
    }
    for thread in &mut threads {
        // SAFETY: nothing on its stack needs dropping, and a kernel's frames cannot be unwound.
        unsafe { thread.force_reset() };
    }
    let spins = states.iter().any(|it| matches!(it, State::Ready(_)));
    Err(if spins { "it spins for too long" } else { "its threads wait for each other" }.into())
}

/// An instruction is done when each lane of its mask has exited, or waits at a like one with that mask.
fn complete_warp_instructions(warp: &mut [State]) {
    let mut seen = 0u32;
    for first in 0..warp.len() {
        let State::Waiting(Wait::Warp { name, mask, outcome, .. }) = warp[first] else { continue };
        if seen & 1 << first != 0 {
            continue;
        }
        let (mut all, mut is_complete) = ([None; WARP], true);
        for lane in (0..warp.len()).filter(|lane| mask & 1 << lane != 0) {
            match warp[lane] {
                State::Waiting(Wait::Warp { name: theirs, mask: named, operands, .. })
                    if (named, theirs) == (mask, name) =>
                {
                    (all[lane], seen) = (Some(operands), seen | 1 << lane);
                }
                State::Exited => {}
                _ => is_complete = false,
            }
        }
        for lane in (0..warp.len()).filter(|&lane| is_complete && all[lane].is_some()) {
            warp[lane] = State::Ready(outcome(lane, &all));
        }
    }
}

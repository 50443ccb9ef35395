//! The CPU's engine under the checker: it gives each launch the table that its instrumented code
//! needs, and translates the addresses of transfers.

use std::any::Any;
use std::sync::Arc;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use parking_lot::Mutex;
use plinth_compiler::instrument::abi::{Region, Table, cell};
use plinth_core::device::{self, Engine, Health, Operation, RunId};
use plinth_core::{ErrorKind, Result};
use plinth_finding::Language;
use plinth_spirv::WholeRange;

use super::grid::Grid;
use super::launch::{Bindings, Launch};
use super::module::WatchedCode;
use super::{handler, transfers};
use crate::model::Model;
use crate::ordering::Run;

/// Groups past this many bits of ids share them, which can only hide a race.
const MOST_GROUP_BITS: u32 = 18;

pub struct WatchedEngine {
    cpu: Box<dyn Engine>,
    /// The run that operations belong to. The core's own copies belong to none.
    run: Option<Arc<Run>>,
    /// See [`Launch::fault`].
    fault: Arc<Mutex<Option<usize>>>,
    /// What the next part of a launch takes over from the last. They share their cells.
    unfinished: Option<(Grid, Bindings, bool)>,
}

impl WatchedEngine {
    pub fn new(cpu: Box<dyn Engine>) -> Self {
        Self { cpu, run: None, fault: Arc::default(), unfinished: None }
    }

    /// # Safety
    /// As for [`Engine::start`].
    unsafe fn start_launch(&mut self, launch: device::Launch<'_>) -> Result<()> {
        static LAUNCHES: AtomicU64 = AtomicU64::new(1);
        let code = (&**launch.code as &dyn Any).downcast_ref::<WatchedCode>();
        let code = code
            .ok_or_else(|| ErrorKind::InvalidArgument.because("the kernel is another device's"))?;
        let (habits, kernel) = (code.instrumented.plan.habits, &code.instrumented.kernel);
        let (mut grid, allocations, has_signalled) = self.unfinished.take().unwrap_or_default();
        let whole = kernel
            .whole_range_offset
            .and_then(|at| WholeRange::read(launch.arguments.get(at as usize..)?));
        let first_group = grid.begin(*launch.shape, whole);
        let epoch_step =
            grid.groups.min(1 << MOST_GROUP_BITS).next_power_of_two() << cell::GROUP_SHIFT;
        let state = Launch {
            number: LAUNCHES.fetch_add(1, Relaxed),
            instrumented: &code.instrumented,
            grid,
            run: self.run.as_ref(),
            group_mask: epoch_step - (1 << cell::GROUP_SHIFT),
            fault: &self.fault,
            arguments: launch.arguments,
            allocations: allocations.into(),
            is_stalled: false.into(),
            has_signalled: (has_signalled || habits.signals_host).into(),
        };
        if let Some(run) =
            self.run.as_ref().filter(|_| habits.signals_host || habits.computes_scopes)
        {
            Model::lock().guards.flags.expect(run);
        }
        // CUDA has not promised lock-step since compute capability 7.0. Others' code may count on it.
        let is_cuda = state.api() == Language::Cuda;
        let is_lock_step = habits.sub_group_barriers || habits.volatile_local_memory && !is_cuda;
        let table = Table {
            handler: handler::handle,
            context: (&raw const state).cast(),
            zero: 0,
            group_mask: state.group_mask,
            epoch_step,
            first_group,
            nonce: state.number.wrapping_mul(0x9e37_79b9_7f4a_7c15),
            first_turn: if is_lock_step { cell::LAST_TURN } else { 0 },
        };
        let bindings: Vec<_> =
            (0..code.instrumented.plan.objects.len()).map(|it| state.bind_object(it)).collect();
        let regions: Vec<_> = bindings.iter().map(|binding| binding.region()).collect();

        let own = kernel.argument_bytes as usize;
        let mut block =
            vec![0_u64; (own + size_of::<Table>() + size_of_val(&*regions)) / size_of::<u64>()];
        // SAFETY: the block has room for the three parts, each a whole number of words. What the table
        // points to outlives the launch, which is over when the CPU's `start` returns.
        let outcome = unsafe {
            let start = block.as_mut_ptr().cast::<u8>();
            start.copy_from(launch.arguments.as_ptr(), own.min(launch.arguments.len()));
            start.add(own).cast::<Table>().write(table);
            start
                .add(own + size_of::<Table>())
                .cast::<Region>()
                .copy_from(regions.as_ptr(), regions.len());
            let arguments = std::slice::from_raw_parts(start, size_of_val(&*block));
            self.cpu.start(Operation::Launch(device::Launch {
                code: &code.inner,
                arguments,
                watcher: Some(&state),
                ..launch
            }))
        };
        self.fault.lock().take();
        if outcome.is_ok() && state.grid.has_more_parts() {
            self.unfinished = Some((
                state.grid,
                state.allocations.into_inner(),
                state.has_signalled.into_inner(),
            ));
        } else {
            state.finish();
        }
        outcome
    }
}

impl Engine for WatchedEngine {
    fn attribute(&mut self, run: RunId) {
        self.run = Model::lock().queues.run(run).cloned();
        self.unfinished = None;
    }

    fn watch(&mut self, health: Health) {
        let fault = self.fault.clone();
        self.cpu.watch(Box::new(move || {
            let Some(address) = *fault.lock() else { return health() };
            Err(ErrorKind::DeviceLost
                .because(format_args!("it used address {address:#x}, which it may not access")))
        }));
    }

    unsafe fn start(&mut self, operation: Operation<'_>) -> Result<()> {
        if let Operation::Launch(launch) = operation {
            // SAFETY: the caller's.
            return unsafe { self.start_launch(launch) };
        }
        match transfers::translate(operation, self.run.as_ref()) {
            // SAFETY: the caller keeps the allocations alive, and with them their storage.
            Some(operation) => unsafe { self.cpu.start(operation) },
            None => Ok(()),
        }
    }
}

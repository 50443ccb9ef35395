//! Running a kernel's groups.

use std::any::Any;
use std::io::Write;
use std::ops::Range;

use plinth_compiler::cpu::Mode;
use plinth_compiler::cpu::abi::{self, Entry, ItemEntry};
use plinth_core::device::{Health, Launch, Shape};
use plinth_core::host::printf;
use plinth_core::{ErrorKind, Result, ensure};

use crate::fault::{self, Cancellation, Fault, Workspace};
use crate::module::Code;
use crate::reference::Runner;
use crate::residents::Grid;
use crate::schedule::Unclaimed;
use crate::{limits, schedule};

/// More groups than any machine could run, and few enough that counting them cannot overflow.
const MAX_GROUPS: u64 = 1 << 62;

/// # Safety
/// The arguments suit the kernel. The client is responsible for what it does with them.
pub unsafe fn run(launch: Launch, health: &Health) -> Result<()> {
    let code = (&**launch.code as &dyn Any).downcast_ref::<Code>();
    let code =
        code.ok_or_else(|| ErrorKind::InvalidArgument.because("the kernel is another device's"))?;
    let [x, y, z] = launch.shape.group_count.map(u64::from);
    let countable = (x * y).checked_mul(z).is_some_and(|count| count <= MAX_GROUPS);
    ensure!(countable, UnsupportedSize, "{x} by {y} by {z} groups are too many");
    // Groups that may wait for each other are not run side by side in a vector.
    let fused = !code.uses.observes_groups() && !code.pauses;
    let runs = Runs::new(launch.shape, fused, limits::threads() as u64);
    let shape = launch.shape;
    let stack_bytes = fault::stack_for(code.stack_bytes, code.mode != Mode::Vectorised);
    let (count, cancellation) = (runs.count(), Cancellation::new(code.loaded.entry()));
    let grid = Grid::new(code, count, &launch, stack_bytes, &cancellation, health);
    let is_serial = !code.pauses && launch.watcher.is_some_and(|watcher| watcher.is_serial());
    let threads = if is_serial { 1 } else { limits::threads() };
    let run_chunk = |chunk: Range<u64>, rest: Unclaimed<'_>| {
        let shared = abi::Launch {
            group: std::ptr::null_mut(),
            args: launch.arguments.as_ptr(),
            variables: code.variables.as_ptr().cast(),
            // The checker keeps its tables behind the arguments.
            host: launch.arguments.as_ptr().cast(),
            global_offset: shape.global_offset,
            group_count: shape.group_count,
            group_size: shape.group_size,
        };
        let runs = &runs;
        // SAFETY: guaranteed by the caller. Kernels hold no locks, and only those that say so
        // pause.
        unsafe {
            if code.pauses {
                return grid.run(chunk, rest, &|local, group| {
                    let mut executor = Executor::new(code, abi::Launch { group, ..shared }, local);
                    Box::new(move |run| runs.rows(run..run + 1).for_each(|row| executor.run(row)))
                });
            }
            let workspace = Workspace::new(stack_bytes, Some(&cancellation))?;
            let (mut executor, mut rows) =
                (Executor::new(code, shared, workspace.local_memory()), runs.rows(chunk));
            workspace.start(&mut || rows.by_ref().for_each(|row| executor.run(row))).map(drop)
        }
    };
    let body =
        |chunk, rest: Unclaimed<'_>| run_chunk(chunk, rest).inspect_err(|_| cancellation.cancel());
    let outcome = schedule::share(count, threads, &code.cost, &body);
    if code.uses.printf {
        printf::flush();
    }
    outcome.map_err(|fault| {
        if let Fault::Assertion(message) = &fault {
            // The program asked for this, and expects it where C's `assert` writes.
            let _ = writeln!(std::io::stderr(), "{message}");
        }
        ErrorKind::DeviceLost.because(format_args!("the kernel `{}` {fault}", code.name))
    })
}

/// What runs a launch's groups in one workspace.
enum Executor {
    Vectorised { entry: Entry, launch: abi::Launch, local: *mut u8 },
    Reference { runner: Box<Runner>, _static_local: Vec<u8> },
}

impl Executor {
    fn new(code: &Code, launch: abi::Launch, local: *mut u8) -> Self {
        let entry = code.loaded.entry();
        match code.mode {
            Mode::Vectorised => {
                // SAFETY: the mode says what type the entry has.
                let entry = unsafe { std::mem::transmute::<usize, Entry>(entry) };
                Self::Vectorised { entry, launch, local }
            }
            Mode::Reference(needs) => {
                // SAFETY: as above.
                let typed = |entry| unsafe { std::mem::transmute::<usize, ItemEntry>(entry) };
                let (entry, debugged) = (typed(entry), code.debugged_entry.map(typed));
                let alignment = needs.static_local_alignment as usize;
                let mut statics =
                    Vec::<u8>::with_capacity(needs.static_local_bytes as usize + alignment);
                let aligned =
                    statics.as_mut_ptr().map_addr(|address| address.next_multiple_of(alignment));
                let runner = Box::new(Runner::new(entry, debugged, needs, &launch, local, aligned));
                Self::Reference { runner, _static_local: statics }
            }
        }
    }

    /// # Safety
    /// The launch suits the kernel, and the thread is running in the workspace.
    unsafe fn run(&mut self, (x, y, z): Row) {
        // SAFETY: guaranteed by the caller.
        unsafe {
            match self {
                Self::Vectorised { entry, launch, local } => {
                    entry(launch, *local, x.start, x.end, y, z);
                }
                Self::Reference { runner, .. } => x.for_each(|x| runner.run([x, y, z])),
            }
        }
    }
}

/// Some groups along x, with their y and z.
type Row = (Range<u32>, u32, u32);

/// A launch's groups as the items that threads share: runs of equal length along x, in order.
struct Runs {
    group_count: [u64; 3],
    length: u64,
}

impl Runs {
    /// The vectors of `fused` code reach across groups, so its runs must be long enough to fill a
    /// vector.
    fn new(shape: &Shape, fused: bool, threads: u64) -> Self {
        const WIDEST_VECTOR: u64 = 64;
        /// With this many rows for each thread, there is no need to cut any.
        const MANY_ROWS: u64 = 64;
        let group_count @ [x, y, z] = shape.group_count.map(u64::from);
        let filling = WIDEST_VECTOR.div_ceil(shape.group_size[0].into());
        let length = match fused {
            true if y * z >= MANY_ROWS * threads => x,
            true => filling.min(x * y * z / threads).max(1),
            false => 1,
        };
        Self { group_count, length }
    }

    fn count(&self) -> u64 {
        let [x, y, z] = self.group_count;
        x.div_ceil(self.length) * y * z
    }

    /// Merges the runs with these indices into one range of groups for each row.
    fn rows(&self, mut runs: Range<u64>) -> impl Iterator<Item = Row> {
        let [groups, height, _] = self.group_count;
        let width = groups.div_ceil(self.length);
        let (mut x, row) = (runs.start % width, runs.start / width);
        let (mut y, mut z) = (row % height, row / height);
        std::iter::from_fn(move || {
            let taken = (width - x).min(runs.end - runs.start);
            let [begin, end] = [x, x + taken].map(|run| groups.min(run * self.length) as u32);
            let row = (begin..end, y as u32, z as u32);
            runs.start += taken;
            (x, y, z) = if y + 1 < height { (0, y + 1, z) } else { (0, 0, z + 1) };
            (taken > 0).then_some(row)
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn runs(group_count: [u32; 3], fused: bool) -> Runs {
        let (group_size, global_offset) = ([16, 1, 1], [0; 3]);
        Runs::new(
            &Shape {
                group_size,
                group_count,
                global_offset,
                huge_allocations: false,
                decoded_images: false,
                foreign_pointers: 0,
                aligned_pointers: false,
                aliased_pointers: false,
            },
            fused,
            2,
        )
    }

    #[test]
    fn a_range_of_groups_is_cut_at_the_end_of_each_row() {
        let rows: Vec<_> = runs([5, 2, 9], false).rows(7..17).collect();
        assert_eq!(rows, [(2..5, 1, 0), (0..5, 0, 1), (0..2, 1, 1)]);
    }

    #[test]
    fn fused_groups_go_in_runs_that_fill_a_vector_unless_that_leaves_a_thread_idle() {
        let rows: Vec<_> = runs([10, 2, 1], true).rows(1..4).collect();
        assert_eq!(rows, [(4..10, 0, 0), (0..4, 1, 0)]);
        assert_eq!(
            [[10, 2, 1], [4, 1, 1], [10, 200, 1]].map(|count| runs(count, true).count()),
            [6, 2, 200]
        );
    }
}

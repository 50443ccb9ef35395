//! Running a kernel's groups.

use std::any::Any;
use std::io::Write;
use std::ops::Range;

use plinth_compiler::cpu::Mode;
use plinth_compiler::cpu::abi::{self, Entry, ItemEntry};
use plinth_core::device::Launch;
use plinth_core::host::printf;
use plinth_core::{ErrorKind, Result};

use crate::fault::{self, Fault};
use crate::module::Code;
use crate::reference::Runner;
use crate::{limits, schedule};

/// More groups than any machine could run, and few enough that counting them cannot overflow.
const MOST_GROUPS: u64 = 1 << 62;

/// # Safety
/// The arguments suit the kernel. The client answers for what it does with them.
pub unsafe fn run(launch: Launch) -> Result<()> {
    let code = (&**launch.code as &dyn Any).downcast_ref::<Code>();
    let code =
        code.ok_or_else(|| ErrorKind::InvalidArgument.because("the kernel is another device's"))?;
    let [x, y, z] = launch.shape.group_count.map(u64::from);
    let Some(count) = (x * y).checked_mul(z).filter(|&count| count <= MOST_GROUPS) else {
        return Err(ErrorKind::UnsupportedSize
            .because(format_args!("{x} by {y} by {z} groups are too many")));
    };
    // SAFETY: the caller's.
    let body = |groups| unsafe { run_groups(code, &launch, groups) };
    let outcome = match launch.cooperative {
        true => schedule::together(count, &body),
        false => schedule::share(count, limits::threads(), &code.pace, &body),
    };
    if code.prints {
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

/// Runs the groups with these linear ids.
unsafe fn run_groups(code: &Code, launch: &Launch, groups: Range<u64>) -> Result<(), Fault> {
    let shape = launch.shape;
    let shared = abi::Launch {
        args: launch.arguments.as_ptr(),
        variables: code.variables.as_ptr().cast(),
        // The checker keeps its tables behind the arguments.
        host: launch.arguments.as_ptr().cast(),
        global_offset: shape.global_offset,
        group_count: shape.group_count,
        group_size: shape.group_size,
    };
    let rows = || rows(groups.clone(), shape.group_count);
    let local = fault::local_memory()?;
    // SAFETY: the mode says what type the entry has. Kernels hold no locks.
    unsafe {
        match code.mode {
            Mode::Vectorised => {
                let entry = std::mem::transmute::<usize, Entry>(code.loaded.entry());
                fault::contain(|| {
                    rows().for_each(|(x, y, z)| entry(&shared, local, x.start, x.end, y, z))
                })
            }
            Mode::Reference(needs) => {
                let entry = std::mem::transmute::<usize, ItemEntry>(code.loaded.entry());
                let alignment = needs.static_local_alignment as usize;
                let mut statics =
                    Vec::<u8>::with_capacity(needs.static_local_bytes as usize + alignment);
                let aligned =
                    statics.as_mut_ptr().map_addr(|address| address.next_multiple_of(alignment));
                let mut runner = Runner::new(entry, needs, &shared, local, aligned);
                fault::contain(|| {
                    rows().for_each(|(x, y, z)| x.for_each(|x| runner.run([x, y, z])))
                })
            }
        }
    }
}

/// Cuts a range of linear group ids into runs along x, each with its y and z.
fn rows(mut groups: Range<u64>, count: [u32; 3]) -> impl Iterator<Item = (Range<u32>, u32, u32)> {
    let [width, height, _] = count.map(u64::from);
    let (mut x, row) = (groups.start % width, groups.start / width);
    let (mut y, mut z) = (row % height, row / height);
    std::iter::from_fn(move || {
        let length = (width - x).min(groups.end - groups.start);
        let run = (x as u32..(x + length) as u32, y as u32, z as u32);
        groups.start += length;
        (x, y, z) = if y + 1 < height { (0, y + 1, z) } else { (0, 0, z + 1) };
        (length > 0).then_some(run)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_range_of_groups_is_cut_at_the_end_of_each_row() {
        let runs: Vec<_> = rows(7..17, [5, 2, 9]).collect();
        assert_eq!(runs, [(2..5, 1, 0), (0..5, 0, 1), (0..2, 1, 1)]);
    }
}

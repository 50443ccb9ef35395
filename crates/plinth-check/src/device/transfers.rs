//! Copies and fills: their addresses are translated, and their bytes noted.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;

use plinth_compiler::instrument::Mode;
use plinth_core::device::{Operation, Pitched, Place};
use plinth_core::observer::Purpose;
use plinth_finding::Kind;

use crate::allocation::Allocation;
use crate::history::describe_bytes;
use crate::host::{hidden, mirror};
use crate::journal::report;
use crate::model::Model;
use crate::ordering::Run;
use crate::shadows::Touch;

/// How many rows of a box are compared with other commands' bytes.
const MOST_ROWS: usize = 16 << 10;

/// One side of a transfer, in linear memory.
struct Side {
    corner: Pitched,
    extent: [usize; 3],
    allocation: Option<Allocation>,
}

impl Side {
    /// `None` if it is in memory of the checker's that is freed or too short. That has been reported.
    fn new(corner: Pitched, extent @ [bytes, rows, slices]: [usize; 3]) -> Option<Self> {
        let length = bytes + (rows - 1) * corner.row_pitch + (slices - 1) * corner.slice_pitch;
        let allocation =
            Allocation::at(corner.address).filter(|it| it.holds(corner.address, length));
        let is_there = allocation.as_ref().is_some_and(|it| it.state.block.lock().is_some());
        let is_moved =
            hidden::is_hidden(corner.address) || mirror::behind(corner.address).is_some();
        (is_there || !is_moved).then_some(Self { corner, extent, allocation })
    }

    fn linear(address: usize, size: usize) -> Option<Self> {
        Self::new(Pitched { address, row_pitch: 0, slice_pitch: 0 }, [size, 1, 1])
    }

    fn is_on_host(&self) -> bool {
        self.allocation.as_ref().is_none_or(Allocation::is_on_host)
    }

    fn storage(&self) -> usize {
        self.allocation.as_ref().map_or(self.corner.address, |it| it.translate(self.corner.address))
    }

    /// The address of each row.
    fn rows(&self) -> impl Iterator<Item = usize> {
        let (Pitched { address, row_pitch, slice_pitch }, [_, rows, slices]) =
            (self.corner, self.extent);
        (0..slices)
            .flat_map(move |z| (0..rows).map(move |y| address + y * row_pitch + z * slice_pitch))
    }

    fn note_written(&self, source: Option<&Self>) {
        let Some(target) = &self.allocation else { return };
        let from = source.and_then(|side| {
            let allocation = side.allocation.as_ref()?;
            target
                .state
                .shadows
                .widest
                .fetch_max(allocation.state.shadows.widest.load(Relaxed), Relaxed);
            Some((
                allocation.state.shadows.written()?,
                side.rows().map(|row| row - allocation.range.start),
            ))
        });
        let mut from =
            from.into_iter().flat_map(|(shadow, rows)| rows.map(move |row| (shadow.clone(), row)));
        for offset in self.rows().map(|row| row - target.range.start) {
            target.state.shadows.note_write(offset..offset + self.extent[0], from.next());
        }
    }

    /// Reports bytes that were never written, which `run` copies from here to the host.
    fn check_written(&self, run: &Run) {
        let Some(source) = self.allocation.as_ref().filter(|it| !it.is_internal()) else { return };
        let start = source.range.start;
        let rows = self.rows().map(|row| row - start..row - start + self.extent[0]);
        if let Some(gap) =
            source.state.shadows.first_gap(rows).filter(|_| !source.is_managed_buffer())
        {
            report(Kind::UnwrittenRead, &run.command.site, |kind| {
                let bytes = describe_bytes(Some(source), start + gap.start..start + gap.end);
                let message = format!("{bytes} were never written, and are copied to the host");
                run.command.finding(kind, message).with(source.notes())
            });
        }
    }
}

fn note(run: Option<&Arc<Run>>, to: Option<&Side>, from: Option<&Side>) {
    if let Some(to) = to {
        to.note_written(from);
    }
    let Some(run) = run.filter(|run| !matches!(run.command.purpose, Purpose::Poll(_))) else {
        return;
    };
    if let (Purpose::Copy(_), Some(to), Some(from)) = (&run.command.purpose, to, from)
        && to.is_on_host()
    {
        from.check_written(run);
    }
    // The core moves timestamps and group counts through its own stack.
    let is_transfer = matches!(run.command.purpose, Purpose::Copy(_) | Purpose::Fill(_));
    let to = to.filter(|_| !matches!(run.command.purpose, Purpose::Map(_)));
    let mut touches = Vec::new();
    for (side, mode) in [(from, Mode::Read), (to, Mode::Write)] {
        let Some(side) = side.filter(|side| is_transfer || side.allocation.is_some()) else {
            continue;
        };
        touches.extend(
            side.rows().take(MOST_ROWS).map(|row| Touch { range: row..row + side.extent[0], mode }),
        );
    }
    Model::lock().touch(run, &touches);
}

/// The operation at its real addresses, or `None` if it cannot be made.
pub fn translate<'a>(operation: Operation<'a>, run: Option<&Arc<Run>>) -> Option<Operation<'a>> {
    Some(match operation {
        Operation::Copy { to, from, size } => {
            let (to, from) = (Side::linear(to, size)?, Side::linear(from, size)?);
            note(run, Some(&to), Some(&from));
            Operation::Copy { to: to.storage(), from: from.storage(), size }
        }
        Operation::Fill { to, size, pattern } => {
            let to = Side::linear(to, size)?;
            note(run, Some(&to), None);
            Operation::Fill { to: to.storage(), size, pattern }
        }
        Operation::CopyRegion { mut to, mut from, extent } => {
            let side = |place: &mut Place| match place {
                Place::Memory(corner) => {
                    let side = Side::new(*corner, extent)?;
                    corner.address = side.storage();
                    Some(Some(side))
                }
                Place::Image { .. } => Some(None),
            };
            note(run, side(&mut to)?.as_ref(), side(&mut from)?.as_ref());
            Operation::CopyRegion { to, from, extent }
        }
        other => other,
    })
}

//! Commands that move bytes: copies, fills, hints and the writing of timestamps.
//!
//! A range that starts in an allocation must end in it. Any other address is taken to be the
//! host's own memory, and a device fault if it is not.

use std::sync::Arc;

use crate::action::{Action, Corner, HostAction};
use crate::command::Command;
use crate::context::Context;
use crate::device::{DeviceId, MemoryKind, Pitched};
use crate::event::Event;
use crate::image::{Image, ImageRegion};
use crate::list::List;
use crate::observer::{Activity, Call};
use crate::{ErrorKind, Result, ensure};

/// A box in linear memory, in bytes, rows and slices.
#[derive(Clone, Copy, Debug)]
pub struct Region {
    /// Where row 0 of slice 0 starts.
    pub base: usize,
    pub pitches: Pitches,
    pub origin: [u32; 3],
    pub extent: [u32; 3],
}

/// The distances between rows and between slices. Zero stands for no gap.
#[derive(Clone, Copy, Debug, Default)]
pub struct Pitches {
    pub row: u32,
    pub slice: u32,
}

impl Pitches {
    fn lay_out(self, address: usize, [width, height, _]: [usize; 3]) -> Pitched {
        let or = |pitch: u32, tight| if pitch == 0 { tight } else { pitch as usize };
        let row_pitch = or(self.row, width);
        Pitched { address, row_pitch, slice_pitch: or(self.slice, row_pitch * height) }
    }
}

impl List {
    /// The command for `action`, holding the allocations that `ranges` lie in.
    pub(crate) fn touching(
        &self,
        action: Action,
        ranges: impl IntoIterator<Item = (usize, usize)>,
    ) -> Result<Command> {
        let mut command = Command::new(action);
        for (address, size) in ranges {
            ensure!(address != 0, NullPointer, "the address is null");
            command.memory.extend(self.context.platform.memory.holding(address, size)?);
        }
        Ok(command)
    }

    /// Like [`touching`](Self::touching), for a copy or a fill. Cards reach the host's memory and
    /// each other's, but the host's processor must leave a card's memory to the card.
    /// `source` is the context of the memory that is read.
    fn transferring(&self, call: Call, action: Action, source: &Context) -> Result<Command> {
        let (platform, spans) = (&self.context.platform, action.spans());
        if call.is_observed() {
            let purpose = &action.purpose();
            for &span in &spans {
                let context = if span.is_written { &self.context.object } else { &source.object };
                call.tell(Activity::Transfer { context, purpose, span });
            }
        }
        let mut command = self.touching(action, spans.iter().map(|it| (it.address, it.size)))?;
        let is_card = |&id: &DeviceId| !platform.device(id).properties().is_host;
        if is_card(&self.device()) || !platform.devices().any(|id| is_card(&id)) {
            return Ok(command);
        }
        let known = spans.iter().filter_map(|span| self.context.lookup(span.address));
        let in_devices = known.filter(|it| it.kind == MemoryKind::Device);
        if let Some(card) = in_devices.filter_map(|it| it.device).find(is_card) {
            let (card, transfer) = (platform.device(card).clone(), Box::new(command.action));
            command.action = Action::Host(HostAction::Delegate(card, transfer));
        }
        Ok(command)
    }

    /// Copies `size` bytes.
    pub fn copy(&self, call: Call, to: usize, from: usize, size: usize) -> Result<Command> {
        self.copy_from_context(call, to, &self.context, from, size)
    }

    /// Copies `size` bytes that belong to the context `source`.
    pub fn copy_from_context(
        &self,
        call: Call,
        to: usize,
        source: &Context,
        from: usize,
        size: usize,
    ) -> Result<Command> {
        match size {
            0 => Ok(Command::empty()),
            _ => self.transferring(call, Action::Copy { to, from, size }, source),
        }
    }

    /// Fills `size` bytes with repeats of `pattern`, the last of which may be cut short.
    pub fn fill(&self, call: Call, to: usize, size: usize, pattern: &[u8]) -> Result<Command> {
        let length = pattern.len();
        ensure!(
            length.is_power_of_two(),
            InvalidSize,
            "a fill pattern of {length} bytes is not a power of two"
        );
        match size {
            0 => Ok(Command::empty()),
            _ => self.transferring(
                call,
                Action::Fill { to, size, pattern: pattern.into() },
                &self.context,
            ),
        }
    }

    /// Copies a box between two of the same extent.
    pub fn copy_region(&self, call: Call, to: Region, from: Region) -> Result<Command> {
        ensure!(
            to.extent == from.extent,
            InvalidArgument,
            "the regions differ in extent: {:?} and {:?}",
            to.extent,
            from.extent
        );
        let extent = to.extent.map(|length| length as usize);
        let (to_base, from_base) = (to.base, from.base);
        let [to, from] = [to, from].map(|region| {
            let layout = region.pitches.lay_out(region.base, extent);
            layout.shifted(region.origin.map(|start| start as usize))
        });
        ensure!(
            !overlap(&to, &from, extent),
            OverlappingRegions,
            "the regions at {:#x} and {:#x} overlap",
            to.address,
            from.address
        );
        self.copy_box(call, Corner::Memory(to, to_base), Corner::Memory(from, from_base), extent)
    }

    /// Copies between two images with texels of one size. No region stands for the whole image.
    pub fn copy_image(
        &self,
        call: Call,
        to: (&Image, Option<ImageRegion>),
        from: (&Image, Option<ImageRegion>),
    ) -> Result<Command> {
        let [to_texel, from_texel] = [to.0, from.0].map(|image| image.desc().format.bytes());
        ensure!(
            to_texel == from_texel,
            InvalidArgument,
            "the images' texels differ in size: {to_texel} and {from_texel} bytes"
        );
        let ((to, room), (from, extent)) =
            (self.corner(to, Pitches::default())?, self.corner(from, Pitches::default())?);
        ensure!(
            (0..3).all(|axis| extent[axis] <= room[axis]),
            InvalidArgument,
            "a region of {extent:?} bytes, rows and slices does not fit in one of {room:?}"
        );
        self.copy_box(call, to, from, extent)
    }

    /// Copies from memory into an image.
    pub fn write_image(
        &self,
        call: Call,
        to: (&Image, Option<ImageRegion>),
        from: usize,
        pitches: Pitches,
    ) -> Result<Command> {
        let (corner, extent) = self.corner(to, pitches)?;
        self.copy_box(call, corner, Corner::Memory(pitches.lay_out(from, extent), from), extent)
    }

    /// Copies from an image into memory.
    pub fn read_image(
        &self,
        call: Call,
        to: usize,
        pitches: Pitches,
        from: (&Image, Option<ImageRegion>),
    ) -> Result<Command> {
        let (corner, extent) = self.corner(from, pitches)?;
        self.copy_box(call, Corner::Memory(pitches.lay_out(to, extent), to), corner, extent)
    }

    /// A region of an image of this device or of a peer, for a copy whose other side has `pitches`.
    fn corner(
        &self,
        (image, region): (&Image, Option<ImageRegion>),
        pitches: Pitches,
    ) -> Result<(Corner, [usize; 3])> {
        if !self.context.platform.reaches(self.device(), image.device) {
            self.require_device(image.device, "image")?;
        }
        let (origin, extent) = image.locate(region)?;
        if let Some((address, size)) = image.all_planes() {
            ensure!(
                extent == image.extent_in_bytes() && (pitches.row, pitches.slice) == (0, 0),
                Unsupported,
                "a planar image is copied whole and packed; for less, copy a view of one plane"
            );
            let row = Pitches::default().lay_out(address, [size, 1, 1]);
            return Ok((Corner::Planes(image.reference(), row), [size, 1, 1]));
        }
        Ok((Corner::Image(image.reference(), origin), extent))
    }

    fn copy_box(
        &self,
        call: Call,
        to: Corner,
        from: Corner,
        extent: [usize; 3],
    ) -> Result<Command> {
        if extent.contains(&0) {
            return Ok(Command::empty());
        }
        self.transferring(call, Action::CopyRegion { to, from, extent }, &self.context)
    }

    /// Hints that a range is about to be used on this list's device.
    pub fn prefetch(&self, address: usize, size: usize) -> Result<Command> {
        match size {
            0 => Ok(Command::empty()),
            _ => self.touching(Action::Prefetch { address, size }, [(address, size)]),
        }
    }

    /// Writes the clock's value, as 64 bits.
    pub fn write_clock(&self, to: usize) -> Result<Command> {
        self.touching(Action::Host(HostAction::WriteClock { to }), [(to, size_of::<u64>())])
    }

    /// Writes the start and end of each event that is signalled, twice, to the address beside it.
    /// The array at `offsets` is read when the command runs, and holds an offset for each address.
    pub fn write_timestamps(
        &self,
        queries: Vec<(Arc<Event>, usize)>,
        offsets: Option<usize>,
    ) -> Result<Command> {
        if queries.iter().any(|(event, _)| !event.kind().timed) {
            let cause = "an event was not created with a timestamp flag";
            return Err(ErrorKind::InvalidSynchronizationObject.because(cause));
        }
        let results = queries.iter().map(|&(_, to)| (to, size_of::<[u64; 4]>()));
        let array = offsets.map(|offsets| (offsets, queries.len() * size_of::<usize>()));
        let ranges: Vec<_> = results.chain(array).collect();
        self.touching(Action::Host(HostAction::WriteTimestamps { queries, offsets }), ranges)
    }
}

/// Whether two boxes certainly share a byte. Only boxes with the same pitches are compared.
fn overlap(a: &Pitched, b: &Pitched, extent @ [width, height, depth]: [usize; 3]) -> bool {
    if extent.contains(&0) || (a.row_pitch, a.slice_pitch) != (b.row_pitch, b.slice_pitch) {
        return false;
    }
    // They do if the distance between them is a whole number of slices and of rows, fewer than the
    // box has, and a rest of less than its width. At each step the rest may be of either sign.
    let rests = |distance: usize, pitch: usize, count: usize| {
        let below = (distance / pitch).min(count - 1);
        [below, (below + 1).min(count - 1)]
            .map(|steps| distance.abs_diff(steps.saturating_mul(pitch)))
    };
    (rests(a.address.abs_diff(b.address), a.slice_pitch, depth).into_iter())
        .flat_map(|rest| rests(rest, a.row_pitch, height))
        .any(|rest| rest < width)
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;

    #[test]
    fn overlap_agrees_with_counting_bytes() {
        let at = |address| Pitched { address, row_pitch: 7, slice_pitch: 30 };
        for extent @ [width, height, depth] in [[1, 1, 1], [3, 2, 1], [2, 4, 3], [7, 3, 2]] {
            let bytes = |address: usize| -> HashSet<_> {
                (0..width * height * depth)
                    .map(|i| [i % width, i / width % height, i / width / height])
                    .map(|point| address + at(0).offset_of(point))
                    .collect()
            };
            for other in 0..200 {
                let expected = !bytes(100).is_disjoint(&bytes(other));
                assert_eq!(overlap(&at(100), &at(other), extent), expected, "{extent:?} {other}");
            }
        }
    }
}

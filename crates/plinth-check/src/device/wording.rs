//! Findings in kernels, in the user's terms.

use plinth_compiler::instrument::abi::{ITEM_BITS, cell};
use plinth_compiler::instrument::{Action, Effect, Location, Mode, Source, Space};
use plinth_compiler::intrinsic::KERNEL;
use plinth_finding::{Finding, Frame, Kind, Language, Note, Words, demangle};

use super::binding::{Binding, Target};
use super::launch::Launch;
use crate::allocation::Allocation;
use crate::checks::memory::describe_invalid_free;
use crate::checks::peers::Denial;
use crate::command::Bytes;
use crate::journal::report;
use crate::site::Site;

/// Something that a work-item has done at a site.
pub struct Incident<'a> {
    pub launch: &'a Launch<'a>,
    pub site: usize,
    pub item: u64,
}

/// Some bytes of something.
pub struct Spot {
    owner: Owner,
    /// For no owner, the address.
    offset: i64,
    bytes: u64,
    /// The owner's.
    size: u64,
}

enum Owner {
    Allocation(Allocation),
    Object(usize),
    None,
}

impl Spot {
    pub fn of(binding: &Binding, offset: u64, bytes: u64) -> Self {
        let owner = match &binding.target {
            Target::Allocation(it, _) => {
                return Self::in_allocation(
                    it,
                    it.range.start.wrapping_add(offset as usize),
                    bytes,
                );
            }
            Target::Object(index) => Owner::Object(*index),
            Target::Unknown => Owner::None,
        };
        Self { owner, offset: offset as i64, bytes, size: binding.region().size }
    }

    pub fn in_allocation(allocation: &Allocation, address: usize, bytes: u64) -> Self {
        let (offset, size) = (address.wrapping_sub(allocation.range.start), allocation.range.len());
        Self {
            owner: Owner::Allocation(allocation.clone()),
            offset: offset as i64,
            bytes,
            size: size as u64,
        }
    }

    fn notes(&self) -> Vec<Note> {
        match &self.owner {
            Owner::Allocation(allocation) => allocation.notes(),
            _ => Vec::new(),
        }
    }
}

/// A variable, by its name if it has one. `name` may be as the compiler's front end decorates it.
fn variable(words: &Words, space: Space, name: &str) -> String {
    let adjective = match space {
        Space::Private => words.private,
        Space::Local => words.local,
        Space::Constant | Space::Global => "constant",
    };
    match demangle(name).as_str() {
        "" => format!("a {adjective} variable"),
        name => format!("the {adjective} variable `{name}`"),
    }
}

impl Incident<'_> {
    pub fn action(&self, site: usize) -> &Action {
        &self.launch.instrumented.plan.sites[site].action
    }

    fn language(&self) -> Language {
        self.launch.run.map(|run| run.command.site.language()).unwrap_or_default()
    }

    fn name_of(&self, item: u64) -> String {
        self.launch.grid.work_item(item).describe(self.language())
    }

    fn noun(&self, site: usize) -> &'static str {
        match self.action(site) {
            Action::Access { mode: Mode::Read, .. } => "read",
            Action::Access { mode: Mode::Write, .. } => "write",
            Action::Access { mode: Mode::Update, .. } => "atomic update",
            _ => "access",
        }
    }

    pub fn frames(&self, site: usize) -> Vec<Frame> {
        let sites = &self.launch.instrumented.plan.sites;
        let locations = sites.get(site).into_iter().flat_map(|site| &site.locations);
        let is_the_users = |it: &&Location| it.line != 0 || !matches!(&*it.function, "" | KERNEL);
        let mut frames: Vec<_> = (locations.filter(is_the_users))
            .map(|it| Frame {
                function: demangle(&it.function),
                file: it.file.clone(),
                line: it.line,
                column: it.column,
                ..Frame::default()
            })
            .collect();
        // The wrappers that producers put around a kernel have no lines.
        let named = frames.iter().rposition(|frame| frame.line != 0);
        frames.truncate(named.map_or(usize::MAX, |last| last + 1));
        frames.dedup();
        frames
    }

    /// Such as "offset 8 of device allocation #2".
    fn place(&self, spot: &Spot) -> String {
        let instrumented = self.launch.instrumented;
        let owner = match &spot.owner {
            Owner::None => return format!("address {:#x}", spot.offset),
            Owner::Allocation(allocation) => allocation.to_string(),
            Owner::Object(index) => match &instrumented.plan.objects[*index].source {
                Source::Declared { space, name, .. } => {
                    variable(&self.language().words(), *space, name)
                }
                Source::LocalArgument(_) if self.language().has_threads() => {
                    "the dynamic shared memory".into()
                }
                Source::LocalArgument(_) if self.language() == Language::Sycl => {
                    "a local_accessor".into()
                }
                Source::LocalArgument(index) => {
                    match instrumented.kernel.parameters[*index].name.as_str() {
                        "" => format!("the local memory of parameter {index}"),
                        name => format!("the local memory of parameter {index} (`{name}`)"),
                    }
                }
                _ => "global memory".into(),
            },
        };
        format!("offset {} of {owner}", spot.offset)
    }

    /// Findings of one kind at one site, and with one `other` site, are repeats.
    fn report(&self, kind: Kind, other: usize, describe: impl FnOnce() -> (String, Vec<Note>)) {
        let instrumented = self.launch.instrumented;
        // A line that was inlined or unrolled has many sites.
        let place = |site: usize| {
            let locations =
                instrumented.plan.sites.get(site).map_or(&[][..], |site| &site.locations);
            let has_line = locations.iter().any(|location| location.line != 0);
            (locations, if has_line { 0 } else { site })
        };
        let key = (
            &instrumented.digest,
            &instrumented.kernel.name,
            place(self.site),
            self.noun(self.site),
            place(other),
        );
        report(kind, key, |kind| {
            let (message, notes) = describe();
            let launched = self.launch.run.map(|run| run.command.note());
            Finding {
                language: self.language(),
                kernel: Some(instrumented.name.clone()),
                work_item: Some(self.launch.grid.work_item(self.item)),
                ..Finding::new(kind, message, self.frames(self.site)).with(notes).with(launched)
            }
        });
    }

    /// Reports an access that is wrong in itself.
    pub fn access(&self, kind: Kind, spot: &Spot) {
        self.faulty_access(kind, spot, || match (kind, &spot.owner, self.action(self.site)) {
            (Kind::OutOfBounds, Owner::None, _) => "which is in no allocation".into(),
            (Kind::OutOfBounds, ..) => format!("which has {}", Bytes(spot.size)),
            (Kind::UseAfterFree, ..) => "which was freed".into(),
            (Kind::NullPointer, ..) => "through a null pointer".into(),
            (Kind::HostPointer, ..) => "which is plain host memory".into(),
            (Kind::Misaligned, _, Action::Access { alignment, .. }) => {
                format!("which is not a multiple of its alignment, {alignment}")
            }
            _ => "which is not an argument, not resident, and not declared as reached indirectly"
                .into(),
        });
    }

    /// Reports an access to memory that the launch's device has no access to.
    pub fn foreign(&self, denial: Denial, spot: &Spot) {
        if let Some(run) = self.launch.run {
            self.faulty_access(Kind::PeerAccess, spot, || denial.describe(run));
        }
    }

    fn faulty_access(&self, kind: Kind, spot: &Spot, fault: impl FnOnce() -> String) {
        self.report(kind, 0, || {
            let (noun, bytes, place) = (self.noun(self.site), Bytes(spot.bytes), self.place(spot));
            (format!("{noun} of {bytes} at {place}, {}", fault()), spot.notes())
        });
    }

    /// Reports an access that conflicts with those that `record`, a cell, stands for.
    pub fn race(&self, spot: &Spot, record: u64) {
        let group = (record & self.launch.group_mask) >> cell::GROUP_SHIFT;
        let item = (group << ITEM_BITS) + (record >> cell::ITEM_SHIFT) % (1 << ITEM_BITS);
        let site = ((record >> cell::SITE_SHIFT) % cell::SITES) as usize;
        let is_write = matches!(self.action(self.site), Action::Access { mode: Mode::Write, .. });
        // The cell names one access. That may be this work-item's own, or a read after the write.
        let is_named = record != 0 && (is_write || record & cell::WROTE != 0);
        let is_own_group = group == self.item >> ITEM_BITS;
        self.report(Kind::DataRace, 0, || {
            let Words { work_item, group: noun, .. } = self.language().words();
            let [elsewhere, beside] = [
                format!("a {work_item} of another {noun}"),
                format!("another {work_item} of its {noun}"),
            ];
            let (earlier, whose, is_exact) = match () {
                _ if record == 0 => ("write", format!("another {work_item}"), false),
                _ if !is_named && is_own_group && record & cell::WROTE_EARLIER != 0 => {
                    ("write", beside, false)
                }
                _ if !is_named
                    && is_own_group
                    && record & cell::UPDATED_NOW != 0
                    && record & cell::OTHER_GROUPS == 0 =>
                {
                    ("atomic update", beside, false)
                }
                _ if !is_named && record & cell::GROUP_WROTE == 0 => {
                    ("atomic update", elsewhere, false)
                }
                _ if !is_named => ("write", elsewhere, false),
                _ if is_own_group && record & cell::OTHER_GROUPS != 0 => ("read", elsewhere, false),
                _ if item == self.item => ("read", beside, false),
                _ => (self.noun(site), self.name_of(item), true),
            };
            let (noun, place) = (self.noun(self.site), self.place(spot));
            let message = format!("{noun} at {place} races with the {earlier} by {whose}");
            let other =
                Note { message: format!("the other {earlier} is here"), stack: self.frames(site) };
            let other = Some(other).filter(|note| is_exact && !note.stack.is_empty());
            (message, other.into_iter().chain(spot.notes()).collect())
        });
    }

    /// Reports the use of a value from the site `origin`, which read it at `spot` if it is a load.
    pub fn unwritten(&self, origin: usize, spot: Option<&Spot>) {
        let effect = match self.action(self.site) {
            Action::Use(Effect::Branch) => "decides a branch",
            Action::Use(Effect::Address) => "goes into an address",
            Action::Use(Effect::Update) => "is updated atomically",
            Action::Use(Effect::Print) => "is printed",
            Action::Use(Effect::Copy) => "is copied to memory of the host's",
            _ => "goes into a result",
        };
        if *self.action(origin) == Action::Exchange {
            return self.report(Kind::AbsentLane, 0, || {
                let note =
                    Note { message: "the shuffle is here".into(), stack: self.frames(origin) };
                let message = format!(
                    "a value that was shuffled from a lane which did not take part {effect}"
                );
                (message, Vec::from_iter(Some(note).filter(|it| !it.stack.is_empty())))
            });
        }
        self.report(Kind::UnwrittenRead, origin, || {
            let source = match (self.action(origin), spot) {
                (Action::Declaration(name), _) => {
                    variable(&self.language().words(), Space::Private, name)
                }
                (_, Some(spot)) => format!("the value at {}", self.place(spot)),
                _ => "a value".into(),
            };
            let read = Note { message: "it is read here".into(), stack: self.frames(origin) };
            let read = Some(read).filter(|it| {
                spot.is_some() && !it.stack.is_empty() && it.stack != self.frames(self.site)
            });
            let notes = read.into_iter().chain(spot.into_iter().flat_map(Spot::notes));
            (format!("{source} was never written, and {effect}"), notes.collect())
        });
    }

    /// Reports that the next work-item is not at this barrier. `other` is the last site that it recorded.
    pub fn divergence(&self, other: usize) {
        let action = self.launch.instrumented.plan.sites.get(other).map(|site| &site.action);
        let is_waiting = matches!(action, Some(Action::Barrier { .. }));
        let has_gone_round =
            other != 0 && *self.action(self.site) == Action::Barrier { rejoin: other as u64 };
        // In CUDA and HIP, a thread that has returned no longer counts.
        if !is_waiting && !has_gone_round && self.launch.api().has_threads() {
            return;
        }
        let local = self.item % (1 << ITEM_BITS);
        let next = self.item - local + (local + 1) % self.launch.grid.group_items();
        // Of two barriers that split a group, each finds the other.
        let (this, absent, other) = match is_waiting && other > self.site {
            true => (&Incident { site: other, item: next, ..*self }, self.item, self.site),
            false => (self, next, other),
        };
        this.report(Kind::BarrierDivergence, 0, || {
            let instead = match () {
                _ if is_waiting => "waits at another",
                _ if has_gone_round => "has gone past it",
                _ => "has returned",
            };
            let note =
                Note { message: "the other barrier is here".into(), stack: self.frames(other) };
            let (group, absent) = (self.language().words().group, self.name_of(absent));
            let message =
                format!("only part of the {group} reaches this barrier: {absent} {instead}");
            (
                message,
                Vec::from_iter(Some(note).filter(|note| is_waiting && !note.stack.is_empty())),
            )
        });
    }

    pub fn wrong_mask(&self, mask: u32, lane: u32) {
        self.report(Kind::WrongMask, 0, || {
            let fault = match mask >> lane & 1 {
                0 => format!("leaves out lane {lane}, which makes the call"),
                _ => format!(
                    "names lane {lane}, which goes on to a barrier without making such a call"
                ),
            };
            (format!("the mask {mask:#010x} {fault}"), Vec::new())
        });
    }

    pub fn invalid_free(&self, address: usize, allocation: Option<&Allocation>) {
        self.report(Kind::InvalidFree, 0, || {
            let message =
                format!("the kernel frees {}", describe_invalid_free(address, allocation));
            (message, allocation.map(Allocation::notes).unwrap_or_default())
        });
    }
}

//! The commands that launch kernels.

use std::sync::Arc;

use plinth_spirv::ParameterKind;
use smallvec::SmallVec;

use super::{Extra, Kernel, NdRange, State, lay_out_local_memory};
use crate::action::{Action, HostAction};
use crate::command::Command;
use crate::device::Shape;
use crate::dispatch::Dispatch;
use crate::list::List;
use crate::memory::map::Storage;
use crate::observer::{self, Activity, Call, LaunchArgument};
use crate::{Result, ensure};

/// The groups of a launch.
#[derive(Clone, Copy, Debug)]
pub struct Groups {
    pub count: [u32; 3],
    /// They all run at once, so that they may wait for one another.
    pub cooperative: bool,
}

impl List {
    /// Launches `kernel` as it is set now. It is compiled here, so that a failure comes early.
    pub fn launch(&self, call: Call, kernel: &Kernel, groups: Groups) -> Result<Command> {
        let mut memory = SmallVec::new();
        let mut dispatch =
            Box::new(self.dispatch(call, kernel, Some(groups.count), None, &mut memory)?);
        if groups.count.contains(&0) {
            return Ok(Command::empty());
        }
        if groups.cooperative {
            let (count, limit) = (groups.count, kernel.max_cooperative_groups()?);
            ensure!(
                count.iter().fold(1, |all: u32, &more| all.saturating_mul(more)) <= limit,
                InvalidArgument,
                "{count:?} cooperative groups of kernel `{}` are past the limit of {limit}",
                kernel.info().name
            );
        }
        dispatch.cooperative = groups.cooperative;
        dispatch.prepare(groups.count)?;
        let mut command = Command::new(Action::Launch(dispatch));
        command.memory = memory;
        Ok(command)
    }

    /// Launches `kernel` over a range, in place of the group size and the offset that it is set to.
    pub fn launch_range(&self, call: Call, kernel: &Kernel, range: NdRange) -> Result<Command> {
        kernel.check_group_size(range.group_size)?;
        let (count, mut command) = (range.group_count()?, Command::empty());
        let mut dispatch =
            self.dispatch(call, kernel, Some(count), Some(&range), &mut command.memory)?;
        if count.contains(&0) {
            return Ok(command);
        }
        if range.is_ordinary_for(kernel.info()) {
            dispatch.prepare(count)?;
        } else {
            dispatch.prepare_parts(kernel.module.in_parts()?, range.parts(count))?;
        }
        command.action = Action::Launch(Box::new(dispatch));
        Ok(command)
    }

    /// Launches `kernels` one after another, with the group counts that the array at `counts` holds
    /// when the command runs. The 32 bits at `limit`, if it is given, say how many of them.
    pub fn launch_indirect(
        &self,
        call: Call,
        kernels: &[&Kernel],
        counts: usize,
        limit: Option<usize>,
    ) -> Result<Command> {
        let mut memory = SmallVec::new();
        let launches =
            kernels.iter().map(|kernel| self.dispatch(call, kernel, None, None, &mut memory));
        let launches = launches.collect::<Result<_>>()?;
        let mut ranges = vec![(counts, size_of::<[u32; 3]>())];
        ranges.extend(limit.map(|limit| (limit, size_of::<u32>())));
        let action = Action::Host(HostAction::LaunchIndirect { launches, counts, limit });
        let mut command = self.touching(action, ranges)?;
        command.memory.extend(memory);
        Ok(command)
    }

    /// Freezes a kernel's settings, and adds the allocations that its arguments name to `memory`.
    #[inline]
    fn dispatch(
        &self,
        call: Call,
        kernel: &Kernel,
        group_count: Option<[u32; 3]>,
        range: Option<&NdRange>,
        memory: &mut SmallVec<[Arc<Storage>; 4]>,
    ) -> Result<Dispatch> {
        self.require_device(kernel.module.device, "kernel")?;
        let (parameters, state) = (&kernel.info().parameters, kernel.state.lock());
        let mut block = state.block.clone();
        let (group_size, global_offset) =
            range.map_or((state.group_size, state.global_offset), |it| (it.group_size, it.offset));
        let local_bytes = lay_out_local_memory(&state.extras, |index, offset| {
            *block.word(&parameters[index]) = offset;
        });
        let images = state.extras.iter().filter_map(|extra| match extra {
            Extra::Image(image) => Some(image.clone() as _),
            _ => None,
        });
        let images = images.collect();
        let declared =
            call.is_observed().then(|| Arc::new(kernel.declare(&state, group_size, group_count)));
        drop(state);
        if let Some(launch) = &declared {
            call.tell(Activity::Launch { context: &self.context.object, launch });
        }
        kernel.check_group_size(group_size)?;
        kernel.check_local_bytes(local_bytes)?;

        let map = &self.context.platform.memory;
        let pointers = parameters.iter().filter(|it| it.kind == ParameterKind::GlobalPointer);
        let (mut aligned_pointers, mut known) = (true, SmallVec::<[(usize, usize); 16]>::new());
        for pointer in pointers.map(|pointer| *block.word(pointer) as usize) {
            if let Some(allocation) = map.find(pointer) {
                known.push((pointer, Arc::as_ptr(&allocation).addr()));
                memory.push(allocation);
            }
            aligned_pointers &= pointer.is_multiple_of(16);
        }
        // The identity of each pointer's allocation, where 0 stands for all other memory.
        let (mut targets, mut foreign_pointers) = (SmallVec::<[usize; 16]>::new(), 0);
        let mut aliased_pointers = false;
        let pointers = kernel.info().pointer_offsets.iter().map(|&offset| block.pointer_at(offset));
        for (bit, pointer) in pointers.enumerate().filter(|&(_, pointer)| pointer != 0) {
            let target = known.iter().find(|it| it.0 == pointer).map(|it| it.1);
            let target = target.or_else(|| Some(Arc::as_ptr(&map.find(pointer)?).addr()));
            foreign_pointers |= u64::from(target.is_none() && kernel.limits().is_host) << bit;
            aliased_pointers |= targets.contains(&target.unwrap_or(0));
            targets.push(target.unwrap_or(0));
        }
        Ok(Dispatch {
            module: kernel.module.clone(),
            kernel: kernel.index,
            block,
            _images: images,
            local_bytes: local_bytes as u32,
            cooperative: false,
            shape: Shape {
                group_size,
                group_count: [1; 3],
                global_offset,
                huge_allocations: false,
                decoded_images: false,
                foreign_pointers,
                aligned_pointers,
                aliased_pointers,
            },
            code: None,
            parts: Vec::new(),
            declared,
        })
    }
}

impl Kernel {
    fn declare(
        &self,
        state: &State,
        group_size: [u32; 3],
        group_count: Option<[u32; 3]>,
    ) -> observer::Launch {
        let parameters = self.info().parameters.iter();
        let arguments = parameters.zip(&state.extras).map(|(parameter, extra)| match extra {
            Extra::Unset => LaunchArgument::Unset,
            Extra::None if parameter.kind == ParameterKind::GlobalPointer => {
                LaunchArgument::Pointer(state.block.pointer_at(parameter.offset))
            }
            Extra::None => LaunchArgument::Value,
            Extra::Local(size) => LaunchArgument::Local(*size),
            Extra::Image(image) => LaunchArgument::Object(image.object.clone()),
            Extra::Sampler(sampler) => LaunchArgument::Object(sampler.clone()),
        });
        observer::Launch {
            kernel: self.object.clone(),
            program: self.module.executable().program.clone(),
            index: self.index,
            arguments: arguments.collect(),
            group_size,
            group_count,
            indirect_access: state.indirect_access.to_vec(),
        }
    }
}

//! Command queues and fences.

use plinth_abi::*;
use plinth_core::{Context, Fence, Result, Status, Timeout, ensure};

use super::list::List;
use crate::boundary::*;
use crate::instance::Device;

entry_points! {
    zeCommandQueueCreate => create,
    zeCommandQueueDestroy => Handle::<Queue>::destroy,
    zeCommandQueueExecuteCommandLists => execute,
    zeCommandQueueSynchronize => synchronize,
    zeCommandQueueGetOrdinal => |queue: Handle<Queue>, out| give(out, queue.settings.ordinal),
    zeCommandQueueGetIndex => |queue: Handle<Queue>, out| give(out, queue.settings.index),
    zeCommandQueueGetFlags => |queue: Handle<Queue>, out| give(out, queue.settings.flags),
    zeCommandQueueGetMode => |queue: Handle<Queue>, out| give(out, queue.settings.mode),
    zeCommandQueueGetPriority => |queue: Handle<Queue>, out| give(out, queue.settings.priority),
    zeFenceCreate => create_fence,
    zeFenceDestroy => Handle::<Fence>::destroy,
    zeFenceHostSynchronize => |fence: Handle<Fence>, timeout| fence.wait(timeout),
    zeFenceQueryStatus => |fence: Handle<Fence>| fence.wait(Timeout::Nanoseconds(0)),
    zeFenceReset => reset_fence,
}

/// What each queue group can do, by ordinal. Programs look for one that only copies.
pub const GROUPS: [ze_command_queue_group_property_flags_t; 2] = [
    ZE_COMMAND_QUEUE_GROUP_PROPERTY_FLAG_COMPUTE
        | ZE_COMMAND_QUEUE_GROUP_PROPERTY_FLAG_COPY
        | ZE_COMMAND_QUEUE_GROUP_PROPERTY_FLAG_COOPERATIVE_KERNELS,
    ZE_COMMAND_QUEUE_GROUP_PROPERTY_FLAG_COPY,
];

/// How many indices a group has. Every queue is independent, whatever its ordinal and index.
pub const QUEUE_COUNT: u32 = 4;

pub struct Queue {
    queue: plinth_core::Queue,
    settings: Settings,
}

/// What a queue or an immediate list was created with.
#[derive(Clone, Copy)]
pub struct Settings {
    pub ordinal: u32,
    pub index: u32,
    pub flags: ze_command_queue_flags_t,
    pub mode: ze_command_queue_mode_t,
    pub priority: ze_command_queue_priority_t,
}

impl Settings {
    pub fn read(desc: &ze_command_queue_desc_t) -> Result<Self> {
        let &ze_command_queue_desc_t { index, mode, priority, .. } = desc;
        let known = ZE_COMMAND_QUEUE_FLAG_EXPLICIT_ONLY
            | ZE_COMMAND_QUEUE_FLAG_IN_ORDER
            | ZE_COMMAND_QUEUE_FLAG_COPY_OFFLOAD_HINT;
        let flags = flags(desc.flags, known, "a queue")?;
        ensure!(
            mode <= ZE_COMMAND_QUEUE_MODE_ASYNCHRONOUS,
            InvalidEnumeration,
            "no queue mode is {mode}"
        );
        ensure!(
            priority <= ZE_COMMAND_QUEUE_PRIORITY_PRIORITY_HIGH,
            InvalidEnumeration,
            "no queue priority is {priority}"
        );
        let ordinal = check_ordinal(desc.ordinal)?;
        ensure!(
            index < QUEUE_COUNT,
            InvalidArgument,
            "queue index {index} is not below {QUEUE_COUNT}"
        );
        Ok(Self { ordinal, index, flags, mode, priority })
    }

    pub fn queue(&self, context: &Handle<Context>, device: &Device) -> Result<plinth_core::Queue> {
        let synchronous = self.mode == ZE_COMMAND_QUEUE_MODE_SYNCHRONOUS;
        plinth_core::Queue::new(context.shared(), device.id, synchronous)
    }
}

pub fn check_ordinal(ordinal: u32) -> Result<u32> {
    ensure!(
        (ordinal as usize) < GROUPS.len(),
        InvalidArgument,
        "no queue group has ordinal {ordinal}"
    );
    Ok(ordinal)
}

fn create(
    context: Handle<Context>,
    device: Handle<Device>,
    desc: Desc<ze_command_queue_desc_t>,
    out: NewHandle<Queue>,
) -> Result<()> {
    let settings = Settings::read(&desc)?;
    out.set(Queue { queue: settings.queue(&context, &device)?, settings })
}

fn execute(
    queue: Handle<Queue>,
    lists: Vec<Handle<List>>,
    fence: Option<Handle<Fence>>,
) -> Result<()> {
    let lists: Vec<_> = lists.iter().map(|list| &list.list).collect();
    queue.queue.execute(&lists, fence.as_deref())
}

fn synchronize(queue: Handle<Queue>, timeout: Timeout) -> Result<Status> {
    queue.queue.synchronize(timeout)
}

fn create_fence(
    queue: Handle<Queue>,
    desc: Desc<ze_fence_desc_t>,
    out: NewHandle<Fence>,
) -> Result<()> {
    let signalled = flags(desc.flags, ZE_FENCE_FLAG_SIGNALED, "a fence")? != 0;
    out.set(Fence::new(&queue.queue, signalled))
}

fn reset_fence(fence: Handle<Fence>) -> Result<()> {
    fence.reset();
    Ok(())
}

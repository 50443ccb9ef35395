//! The wrappers, through both stock loaders.

use std::time::Duration;

use plinth_testkit::{OpenCl, Opt, Run};
use plinth_ze::abi::*;
use plinth_ze::*;

struct Rig {
    device: Device,
    context: Context,
    list: CommandList,
}

/// Runs the calling test again under each of `loaders`, since a loader reads its drivers from the
/// environment. It is `body` that runs there.
fn under(loaders: &[plinth_testkit::Loader], body: impl FnOnce(Rig) -> Result<()>) {
    const INNER: &str = "ZE_TEST_UNDER_LOADER";
    if std::env::var_os(INNER).is_some() {
        let device = Loader::system().unwrap().devices().unwrap()[0];
        let context = Context::new(device.driver()).unwrap();
        let list = CommandList::immediate(&context, &device, QueueOptions::default()).unwrap();
        return body(Rig { device, context, list }).unwrap();
    }
    let test = std::thread::current();
    for loader in loaders {
        let mut child = loader.command(std::env::current_exe().unwrap());
        child.args(["--exact", test.name().unwrap()]).env(INNER, "1");
        assert!(child.run().success().contains("1 passed"));
    }
}

const BOTH: &[plinth_testkit::Loader] = &plinth_testkit::Loader::ALL;
const CURRENT: &[plinth_testkit::Loader] = &[plinth_testkit::Loader::Current];

#[test]
fn an_event_orders_a_copy_after_another_lists_launch() {
    under(BOTH, |Rig { device, context, list }| {
        let source = "kernel void iota(global uint *x, uint n) { x[get_global_id(0)] = n + get_global_id(0); }";
        let module = Module::new(&context, &device, &OpenCl::new(source).build(Opt::O2).bytes())?;
        assert_eq!(module.kernel_names()?, ["iota"]);
        let mut kernel = module.kernel("iota")?;

        let memory = Allocation::new(&context, &device, MemoryKind::Device, 16)?;
        kernel.set_pointer(0, memory.as_ptr())?;
        kernel.set_argument(1, &10u32.to_ne_bytes())?;
        kernel.set_group_size([2, 1, 1])?;
        let other = CommandList::immediate(&context, &device, QueueOptions::default())?;
        let done = EventPool::with_timestamps(&context, 1)?.event()?;
        let mut result = [0u32; 4];
        // SAFETY: four work-items write four elements, and everything outlives the waits.
        unsafe {
            list.copy(result.as_mut_ptr().cast(), memory.as_ptr(), 16, Order::after(&[&done]))?;
            other.launch(&kernel, [2, 1, 1], Order::signal(&done))?;
        }
        list.synchronise()?;
        other.synchronise()?;
        assert_eq!(result, [10, 11, 12, 13]);
        let times = done.timestamps()?;
        assert!(times.kernelStart <= times.kernelEnd);
        Ok(())
    });
}

#[test]
fn a_wait_times_out_while_the_list_is_held() {
    under(BOTH, |Rig { context, list, .. }| {
        let gate = EventPool::new(&context, 1)?.event()?;
        // SAFETY: the event outlives the last wait.
        unsafe { list.wait(&[&gate]) }?;
        assert!(!list.synchronise_within(Duration::ZERO)?);
        gate.signal()?;
        assert!(list.synchronise_within(Duration::MAX)?);
        Ok(())
    });
}

#[test]
fn an_address_leads_to_its_allocation() {
    under(BOTH, |Rig { device, context, .. }| {
        for kind in [MemoryKind::Device, MemoryKind::Shared, MemoryKind::Host] {
            let memory = Allocation::new(&context, &device, kind, 100)?;
            let found = context.allocation_at(memory.as_ptr().addr() + 50)?.unwrap();
            assert_eq!((found.kind, found.base, found.size), (kind, memory.as_ptr(), 100));
        }
        assert!(context.allocation_at(64)?.is_none());
        Ok(())
    });
}

#[test]
fn an_error_has_the_call_the_code_and_the_description() {
    under(CURRENT, |Rig { device, context, .. }| {
        let error = Allocation::new(&context, &device, MemoryKind::Host, 0).unwrap_err();
        assert_eq!(error.code(), ZE_RESULT_ERROR_UNSUPPORTED_SIZE);
        let start = "zeMemAllocHost failed with ZE_RESULT_ERROR_UNSUPPORTED_SIZE: ";
        assert!(error.to_string().starts_with(start), "{error}");
        Ok(())
    });
}

#[test]
fn a_loader_that_is_not_there_is_named() {
    let error = Loader::at("/nowhere/libze_loader.so.1").unwrap_err();
    assert!(error.to_string().starts_with("cannot load the Level Zero loader /nowhere/"));
}

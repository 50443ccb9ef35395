//! What takes a path of its own on an NVIDIA GPU, through the public interface.
//!
//! Like all tests of the driver these run on the device that `PLINTH_DEVICE` names, and hold on the
//! CPU too. `make test-gpu` runs them on the GPU.

mod rig;

use std::collections::HashSet;

use plinth_ze::abi::*;
use plinth_ze::{
    Allocation, CommandList, EventPool, Image, MemoryKind, Order, QueueOptions, Sampler,
};
use rig::{DEVICES, Rig, in_own_process};

#[test]
fn a_launch_may_exceed_the_hardwares_grid_and_have_an_offset() {
    let (rig, rows) = (Rig::new(), 70_000);
    let out = rig.buffer(&vec![0u64; 3 * 2 * rows as usize]);
    let mut kernel = rig.kernel("ids", &out, [1, 2, 1]);
    kernel.set_global_offset([5, 9, 0]).unwrap();
    rig.run(&kernel, [1, rows, 1]).unwrap();
    let rows = u64::from(rows);
    let expected: Vec<_> = (0..2 * rows).flat_map(|y| [y + 9, y / 2, rows + 5]).collect();
    assert!(rig.read::<u64>(&out) == expected);
}

#[test]
fn a_pointer_may_be_aligned_in_one_launch_and_not_in_the_next() {
    let rig = Rig::new();
    let (input, out) = (rig.buffer(&Vec::from_iter(0..20u32)), rig.buffer(&[0u32; 8]));
    let mut kernel = rig.kernel("add_pairs", &out, [8, 1, 1]);
    for first in [0, 1, 4] {
        kernel.set_pointer(1, input.as_ptr().wrapping_byte_add(4 * first as usize)).unwrap();
        rig.run(&kernel, [1; 3]).unwrap();
        assert_eq!(rig.read::<u32>(&out), Vec::from_iter((0..8).map(|i| 2 * first + 4 * i + 1)));
    }
}

#[test]
fn a_launch_sees_all_that_the_one_before_it_wrote() {
    let (rig, length) = (Rig::new(), 1 << 16);
    let buffers = [(); 2].map(|()| rig.buffer(&vec![0u32; length]));
    let kernels = [0, 1].map(|from| {
        let mut kernel = rig.kernel("mirror_and_count", &buffers[1 - from], [64, 1, 1]);
        kernel.set_pointer(1, buffers[from].as_ptr()).unwrap();
        kernel
    });
    for kernel in kernels.iter().cycle().take(4000) {
        // SAFETY: both buffers have an element for each work-item.
        unsafe { rig.list.launch(kernel, [length as u32 / 64, 1, 1], Order::NONE) }.unwrap();
    }
    assert!(rig.read::<u32>(&buffers[0]).iter().all(|&count| count == 4000));
}

#[test]
fn static_local_memory_may_exceed_48_kib() {
    let rig = Rig::new();
    let out = rig.buffer(&[0u32; 100]);
    let mut kernel = rig.kernel("much_local", &out, [100, 1, 1]);
    kernel.set_local(1, 400).unwrap();
    rig.run(&kernel, [1; 3]).unwrap();
    let expected: Vec<_> = (0..100).map(|i| 14999 - i + (3000 - i) % 256 + 7 * (99 - i)).collect();
    assert_eq!(rig.read::<u32>(&out), expected);
}

#[test]
fn collectives_span_the_active_work_items_of_a_sub_group() {
    let rig = Rig::new();
    for (size, items) in [8, 16, 32].into_iter().flat_map(|size| [(size, 64), (size, 70)]) {
        let out = rig.buffer(&vec![0i64; 6 * items as usize]);
        let kernel = rig.kernel(&format!("collectives{size}"), &out, [items as u32, 1, 1]);
        rig.run(&kernel, [1; 3]).unwrap();
        let results = |id: i64| {
            let first = id / size * size;
            let (all, wide) = (first..items.min(first + size), |id: i64| id << 32 | 1);
            let odd = || all.clone().filter(|id| id % 2 == 1);
            let whole = [all.clone().sum(), (first..id).map(wide).sum(), all.end - 1];
            let diverged = [
                odd().filter(|&other| other <= id).map(wide).sum(),
                odd().filter(|id| id % 3 == 0).map(|id| 1 << (id - first)).sum(),
                odd().sum(),
            ];
            [whole, if id % 2 == 1 { diverged } else { [-1; 3] }].concat()
        };
        let expected: Vec<_> = (0..items).flat_map(results).collect();
        assert_eq!(rig.read::<i64>(&out), expected, "{items} in sub-groups of {size}");
    }
}

#[test]
fn each_addressing_mode_filters_a_one_channel_image() {
    let rig = Rig::new();
    let format = ze_image_format_t {
        layout: ZE_IMAGE_FORMAT_LAYOUT_32,
        type_: ZE_IMAGE_FORMAT_TYPE_FLOAT,
        x: ZE_IMAGE_FORMAT_SWIZZLE_R,
        y: ZE_IMAGE_FORMAT_SWIZZLE_0,
        z: ZE_IMAGE_FORMAT_SWIZZLE_0,
        w: ZE_IMAGE_FORMAT_SWIZZLE_1,
    };
    let (type_, width, height, depth) = (ZE_IMAGE_TYPE_2D, 4, 2, 1);
    let desc = ze_image_desc_t { type_, format, width, height, depth, ..Default::default() };
    let image = Image::new(&rig.context, &rig.device, &desc).unwrap();
    let texels = [1f32, 2.0, 4.0, 8.0, 16.0, 32.0, 64.0, 128.0];
    // SAFETY: the texels fill the image, and outlive the waits below.
    unsafe { rig.list.copy_to_image(&image, None, texels.as_ptr().cast(), Order::NONE) }.unwrap();
    // Between four texels, on the left edge, and at the centre of a texel past the right one.
    let at = rig.buffer(&[[0.5f32, 0.5], [0.0, 0.25], [1.375, 0.25]]);
    let out = rig.buffer(&[[0f32; 4]; 3]);
    for (mode, expected) in [
        (ZE_SAMPLER_ADDRESS_MODE_CLAMP, [25.5, 1.0, 8.0]),
        (ZE_SAMPLER_ADDRESS_MODE_CLAMP_TO_BORDER, [25.5, 0.5, 0.0]),
        (ZE_SAMPLER_ADDRESS_MODE_REPEAT, [25.5, 4.5, 2.0]),
        (ZE_SAMPLER_ADDRESS_MODE_MIRROR, [25.5, 1.0, 4.0]),
    ] {
        let desc = ze_sampler_desc_t {
            addressMode: mode,
            filterMode: ZE_SAMPLER_FILTER_MODE_LINEAR,
            isNormalized: 1,
            ..Default::default()
        };
        let sampler = Sampler::new(&rig.context, &rig.device, &desc).unwrap();
        let mut kernel = rig.kernel("sample", &out, [3, 1, 1]);
        kernel.set_pointer(1, image.raw()).unwrap();
        kernel.set_pointer(2, sampler.raw()).unwrap();
        kernel.set_pointer(3, at.as_ptr()).unwrap();
        rig.run(&kernel, [1; 3]).unwrap();
        assert_eq!(rig.read::<[f32; 4]>(&out), expected.map(|x| [x, 0.0, 0.0, 1.0]), "mode {mode}");
    }
}

#[test]
fn a_fill_of_any_pattern_starts_anywhere_and_a_copy_may_overlap() {
    let (rig, size) = (Rig::new(), 100 * 1024);
    for kind in [MemoryKind::Device, MemoryKind::Shared, MemoryKind::Host] {
        for (length, start) in [(1, 3), (2, 2), (4, 4), (4, 1), (8, 8), (128, 5)] {
            let pattern: Vec<u8> = (1..=length).collect();
            let mut expected = vec![0u8; size + 16];
            let buffer = rig.buffer_of(kind, &expected);
            let at = |offset| buffer.as_ptr().wrapping_byte_add(offset);
            // SAFETY: both stay inside the buffer, which outlives the read.
            unsafe {
                rig.list.fill(at(start), &pattern, size, Order::NONE).unwrap();
                rig.list.copy(at(7), at(0), size / 2, Order::NONE).unwrap();
            }
            expected[start..][..size].copy_from_slice(&pattern.repeat(size / pattern.len()));
            expected.copy_within(..size / 2, 7);
            assert!(rig.read::<u8>(&buffer) == expected, "{kind:?}, {length} bytes at {start}");
        }
    }
}

#[test]
fn timestamps_lie_between_the_hosts_readings_of_the_same_clock() {
    let rig = Rig::new();
    let out = rig.buffer(&[0u64; 3]);
    let (kernel, pool) =
        (rig.kernel("ids", &out, [1; 3]), EventPool::with_timestamps(&rig.context, 1));
    let event = pool.unwrap().event().unwrap();
    let now = || rig.device.timestamps().unwrap().1;
    let before = now();
    // SAFETY: the buffer suits the kernel, and outlives the wait.
    unsafe { rig.list.launch(&kernel, [1; 3], Order::signal(&event)) }.unwrap();
    event.synchronise().unwrap();
    let times = event.timestamps().unwrap();
    // The two clocks are matched to within a round trip, which a busy machine can stretch.
    let readings = [before - 10_000_000, times.kernelStart, times.kernelEnd, now() + 10_000_000];
    assert!(readings.is_sorted(), "{readings:?}");
}

#[test]
fn printing_more_than_the_buffer_holds_loses_nothing() {
    const LINES: i32 = 50_000;
    let Some(output) = in_own_process(&[], || {
        let rig = Rig::new();
        let mut kernel = rig.module.kernel("chatter").unwrap();
        kernel.set_group_size([100, 1, 1]).unwrap();
        rig.run(&kernel, [LINES as u32 / 100, 1, 1]).unwrap();
    }) else {
        return;
    };
    let lines: Vec<_> = output.lines().filter(|line| line.ends_with(" end")).collect();
    assert_eq!(lines.len(), LINES as usize);
    let lines: HashSet<_> = lines.into_iter().collect();
    for id in 0..LINES {
        let parity = if id % 2 == 1 { "odd" } else { "even" };
        let line = format!("{id},{} 100% {parity} {:3} end", -id, id % 7);
        assert!(lines.contains(&line[..]), "{line}");
    }
}

#[test]
fn a_fault_is_sticky_and_names_its_kernel_alone() {
    in_own_process(&[], || {
        let rig = Rig::new();
        let out = rig.buffer(&[0u64; 3]);
        rig.run(&rig.kernel("ids", &out, [1; 3]), [1; 3]).unwrap();
        let mut kernel = rig.kernel("stray", &out, [1; 3]);
        kernel.set_pointer(0, std::ptr::without_provenance::<i32>(8)).unwrap();
        for error in [rig.run(&kernel, [1; 3]), rig.list.synchronise()] {
            let error = error.unwrap_err().to_string();
            assert!(
                error.contains("DEVICE_LOST") && error.contains("the kernel `stray`"),
                "{error}"
            );
        }
    });
}

/// Without a GPU, both lists are the CPU's.
#[test]
fn events_and_copies_cross_between_the_gpu_and_the_cpu() {
    let devices = if plinth_testkit::on_gpu() { 2 } else { 1 };
    let choice = if devices == 2 { "all" } else { "cpu" };
    in_own_process(&[("PLINTH_DEVICE", choice)], || {
        let (rig, cpu) = (Rig::new(), DEVICES[DEVICES.len() - 1]);
        assert!(DEVICES.len() >= devices && cpu.name().unwrap().contains("CPU"));
        let on_cpu = CommandList::immediate(&rig.context, &cpu, QueueOptions::default()).unwrap();
        let pool = EventPool::new(&rig.context, 3).unwrap();
        let [go, computed, copied] = [(); 3].map(|()| pool.event().unwrap());
        let (first, last) = (rig.buffer(&[0u64; 6]), rig.buffer(&[0u64; 6]));
        let between = rig.buffer_of(MemoryKind::Host, &[0u64; 6]);
        let kernel = rig.kernel("ids", &first, [1, 2, 1]);
        // SAFETY: the buffers have this size, and everything outlives the read.
        unsafe {
            let order = Order { signal: Some(&copied), wait: &[&computed] };
            on_cpu.copy(between.as_ptr(), first.as_ptr(), 48, order).unwrap();
            rig.list
                .launch(&kernel, [1; 3], Order { signal: Some(&computed), wait: &[&go] })
                .unwrap();
            rig.list.copy(last.as_ptr(), between.as_ptr(), 48, Order::after(&[&copied])).unwrap();
        }
        // Freeing memory while a list waits for the host must not wait for that list.
        drop(Allocation::new(&rig.context, &rig.device, MemoryKind::Device, 64).unwrap());
        assert!(!copied.is_signalled().unwrap());
        go.signal().unwrap();
        assert_eq!(rig.read::<u64>(&last), [0, 0, 1, 1, 0, 1]);
    });
}

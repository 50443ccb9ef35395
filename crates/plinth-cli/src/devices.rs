//! `plinth devices`: what a program will be told about each device.

use std::io::Write;

use anyhow::Result;
use plinth_ze::Device;
use plinth_ze::abi::{ZE_DEVICE_MODULE_FLAG_FP16, ZE_DEVICE_MODULE_FLAG_FP64, ZE_DEVICE_TYPE_CPU};
use serde_json::{Value, json};

use crate::environment::{Choices, Environment};

pub fn list(choices: &Choices, json: bool, out: &mut impl Write) -> Result<()> {
    let devices = Environment::new(choices)?.devices()?;
    let devices = devices.iter().enumerate().map(describe).collect::<Result<Vec<_>>>()?;
    if json {
        return Ok(writeln!(out, "{:#}", Value::from(devices))?);
    }
    for device in devices {
        let text = |key: &str| device[key].as_str().unwrap_or_default();
        writeln!(out, "{}: {}", device["index"], text("name"))?;
        writeln!(
            out,
            "   type {}, {}, work-groups up to {}, sub-groups of {}",
            text("type"),
            share(&device),
            device["max_group_size"],
            device["sub_group_sizes"],
        )?;
        for tile in device["sub_devices"].as_array().into_iter().flatten() {
            writeln!(out, "   tile {}.{}: {}", device["index"], tile["index"], share(tile))?;
        }
    }
    Ok(())
}

/// What a device has of the machine.
fn share(device: &Value) -> String {
    let mib = device["memory_bytes"].as_f64().unwrap_or_default() / f64::from(1 << 20);
    let (size, unit) = if mib < 1024.0 { (mib, "MiB") } else { (mib / 1024.0, "GiB") };
    format!("{} compute units, {size:.1} {unit}", device["compute_units"])
}

fn describe((index, device): (usize, &Device)) -> Result<Value> {
    let (general, compute) = (device.properties()?, device.compute_properties()?);
    let features = device.module_properties()?.flags;
    let sub_group_sizes = compute.subGroupSizes.iter().take(compute.numSubGroupSizes as usize);
    Ok(json!({
        "index": index,
        "name": device.name()?,
        "type": if general.type_ == ZE_DEVICE_TYPE_CPU { "cpu" } else { "gpu" },
        "compute_units": general.numSlices * general.numSubslicesPerSlice * general.numEUsPerSubslice,
        "memory_bytes": device.memory_properties()?.iter().map(|m| m.totalSize).sum::<u64>(),
        "local_memory_bytes": compute.maxSharedLocalMemory,
        "max_group_size": compute.maxTotalGroupSize,
        "sub_group_sizes": sub_group_sizes.collect::<Vec<_>>(),
        "fp16": features & ZE_DEVICE_MODULE_FLAG_FP16 != 0,
        "fp64": features & ZE_DEVICE_MODULE_FLAG_FP64 != 0,
        "sub_devices": device.sub_devices()?.iter().enumerate().map(describe).collect::<Result<Vec<_>>>()?,
    }))
}

//! Kernels' parameters, their arguments, and launches.

use std::ffi::CStr;

use plinth_abi::*;
use plinth_finding::{Finding, Kind, demangle};
use plinth_spirv::spirv::StorageClass;
use plinth_spirv::{Parameter, ParameterKind, Program};

use super::call::first_word;
use super::{Call, Forward, memory};
use crate::allocation::{Allocation, Bytes};
use crate::journal::report;
use crate::model::{Action, Argument, Command, Kernel, Launch, Model, State};

/// A parameter, in words.
fn label(index: usize, parameter: &Parameter) -> String {
    match parameter.name.as_str() {
        "" => format!("parameter {index}"),
        name => format!("parameter {index} (`{name}`)"),
    }
}

fn mistake(call: &Call, kind: Kind, kernel: &str, index: usize, message: impl FnOnce() -> String) {
    report(kind, (call.site(), kernel, index), |kind| Finding {
        kernel: Some(kernel.into()),
        ..Finding::new(kind, message(), call.site().stack.frames())
    });
}

/// The state of the kernel that `call` has made from `module`.
///
/// # Safety
/// `call` is a `zeKernelCreate` that succeeded.
pub unsafe fn describe(call: &Call, module: Option<&State>) -> State {
    // SAFETY: the driver has accepted the descriptor and its name.
    let name = unsafe {
        call.read::<ze_kernel_desc_t>("desc").map(|desc| CStr::from_ptr(desc.pKernelName))
    };
    let name = name.unwrap_or_default().to_string_lossy();
    let mut parameters = Vec::new();
    if let Some(State::Module(program)) = module
        && let Some(kernel) = program.kernel(&name)
    {
        check_storage(call, program, kernel);
        parameters.clone_from(&kernel.parameters);
    }
    State::Kernel(Kernel {
        name: demangle(&name),
        arguments: vec![None; parameters.len()],
        parameters: parameters.into(),
        group_size: [1; 3],
        indirect: 0,
    })
}

fn check_storage(call: &Call, program: &Program, kernel: &plinth_spirv::Kernel) {
    let module = program.module(kernel.function);
    let Ok(function) = module.function(kernel.function.id) else { return };
    for (index, (parameter, &(_, ty))) in
        kernel.parameters.iter().zip(&function.parameters).enumerate()
    {
        let is_private =
            module.pointer(ty).is_ok_and(|(storage, _)| storage == StorageClass::Function);
        if is_private && parameter.kind == ParameterKind::GlobalPointer {
            let name = demangle(&kernel.name);
            mistake(call, Kind::PrivateParameter, &name, index, || {
                format!(
                    "{} of kernel `{name}` points to private memory (the Function storage class), \
                     so on a GPU the host may never see what is stored through it",
                    label(index, parameter)
                )
            });
        }
    }
}

fn set_argument(call: &Call, kernel: &mut Kernel) {
    let [index, size, value] = ["argIndex", "argSize", "pArgValue"].map(|name| call.word(name));
    let (name, count) = (&kernel.name, kernel.parameters.len());
    let Some(parameter) = kernel.parameters.get(index) else {
        let message =
            || format!("argument {index} is set, but kernel `{name}` has {count} parameters");
        return mistake(call, Kind::ArgumentSize, name, index, message);
    };
    let wrong = match parameter.kind {
        ParameterKind::LocalPointer => {
            (value != 0).then(|| "points to local memory, so it takes a size and no value".into())
        }
        // SYCL passes any value that is zero as a null pointer.
        _ => (value != 0 && size != parameter.size as usize).then(|| {
            format!("has {}, but is given {}", Bytes(parameter.size.into()), Bytes(size as u64))
        }),
    };
    if let Some(wrong) = wrong {
        let message = || format!("{} of kernel `{name}` {wrong}", label(index, parameter));
        mistake(call, Kind::ArgumentSize, name, index, message);
    }
    let length = if parameter.kind == ParameterKind::LocalPointer { 0 } else { size };
    // SAFETY: the client's value is null or has that size.
    kernel.arguments[index] = Some(Argument { size, word: unsafe { first_word(value, length) } });
}

pub fn set(call: &Call, forward: Forward) -> ze_result_t {
    if let Some(State::Kernel(kernel)) = Model::lock().state(call.subject()) {
        match call.function {
            "zeKernelSetArgumentValue" => set_argument(call, kernel),
            "zeKernelSetIndirectAccess" => kernel.indirect = call.word("flags") as u32,
            _ => {
                kernel.group_size =
                    ["groupSizeX", "groupSizeY", "groupSizeZ"].map(|it| call.word(it) as u32)
            }
        }
    }
    forward()
}

/// Takes the settings that `zeCommandListAppendLaunchKernelWithArguments` brings.
fn take_arguments(call: &Call, kernel: &mut Kernel) {
    let array = call.word("pArguments");
    // SAFETY: there is a pointer for each parameter: to its value, or to the size of local memory.
    unsafe {
        kernel.group_size = call.read("groupSizes").unwrap_or(kernel.group_size);
        for (index, parameter) in kernel.parameters.iter().enumerate().filter(|_| array != 0) {
            let value = first_word(array + index * size_of::<usize>(), size_of::<usize>());
            let word = first_word(value, parameter.size as usize);
            let size = if parameter.kind == ParameterKind::LocalPointer {
                word
            } else {
                parameter.size as usize
            };
            kernel.arguments[index] = Some(Argument { size, word });
        }
    }
}

/// Checks a launch's arguments, and completes `command` with them.
pub fn launch(call: &Call, model: &mut Model, mut command: Command) -> Command {
    let Some(State::Kernel(kernel)) = model.state(call.word("hKernel")) else { return command };
    take_arguments(call, kernel);
    let Kernel { name, parameters, arguments, group_size: [x, y, z], indirect } = kernel.clone();
    let sizes = arguments.iter().map(|argument| argument.map_or(0, |it| it.size)).collect();
    command.action = Action::Launch(Launch { kernel: name.clone(), sizes, indirect });
    // SAFETY: each is a `ze_group_count_t`, or points to one on the host.
    let count = ["pLaunchFuncArgs", "pGroupCounts", "groupCounts"]
        .iter()
        .find_map(|it| unsafe { call.read(it) });
    let count = count.map(|[x, y, z]: [u32; 3]| format!("{x}x{y}x{z} ")).unwrap_or_default();
    command.detail = format!("{count}groups of {x}x{y}x{z}");

    for (index, (parameter, argument)) in parameters.iter().zip(arguments).enumerate() {
        let Some(Argument { word, .. }) = argument else {
            let message =
                || format!("kernel `{name}` is launched with {} unset", label(index, parameter));
            mistake(call, Kind::UnsetArgument, &name, index, message);
            continue;
        };
        match parameter.kind {
            ParameterKind::GlobalPointer => command.memory.extend(Allocation::at(word)),
            ParameterKind::Image | ParameterKind::Sampler => {
                model.check_alive(word, call.site(), || (format!("{command} uses"), None));
                command.objects.push(word);
            }
            ParameterKind::Value | ParameterKind::LocalPointer => {}
        }
    }
    for allocation in &command.memory {
        let context = model.context_of(call.subject());
        memory::check_context(
            model,
            allocation,
            context,
            call.site(),
            &format!("{command} is given"),
        );
    }
    command
}

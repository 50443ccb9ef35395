//! Kernels' parameters, their arguments, and launches.

use plinth_core::Object;
use plinth_core::observer::{Caller, Launch, LaunchArgument};
use plinth_finding::{Finding, Kind, demangle, shorten};
use plinth_spirv::spirv::StorageClass;
use plinth_spirv::{Kernel, ParameterKind, Program};

use super::memory::check_context;
use crate::allocation::Allocation;
use crate::command::{Bytes, kernel_name};
use crate::journal::report;
use crate::objects::check_alive;
use crate::site::Site;

/// Reports a mistake with one parameter. `message` is given the parameter and the kernel in words.
fn mistake(
    caller: &Caller,
    kind: Kind,
    kernel: &Kernel,
    index: usize,
    message: impl FnOnce(&str, &str) -> String,
) {
    report(kind, (caller.site(), &kernel.name, index), |kind| {
        let parameter = match kernel.parameters.get(index).map_or("", |it| &it.name) {
            "" => format!("parameter {index}"),
            name => format!("parameter {index} (`{name}`)"),
        };
        let name = demangle(&kernel.name);
        let finding = caller
            .site()
            .finding(kind, message(&parameter, &format!("kernel `{}`", shorten(&name))));
        Finding { kernel: Some(name), ..finding }
    });
}

pub fn check_parameters(caller: &Caller, program: &Program, kernel: &Kernel) {
    let module = program.module(kernel.function);
    let Ok(function) = module.function(kernel.function.id) else { return };
    for (index, (parameter, &(_, ty))) in
        kernel.parameters.iter().zip(&function.parameters).enumerate()
    {
        let is_private =
            module.pointer(ty).is_ok_and(|(storage, _)| storage == StorageClass::Function);
        if is_private && parameter.kind == ParameterKind::GlobalPointer {
            mistake(caller, Kind::PrivateParameter, kernel, index, |parameter, kernel| {
                format!(
                    "{parameter} of {kernel} points to private memory (the Function storage \
                     class), so on a GPU the host may never see what is stored through it"
                )
            });
        }
    }
}

pub fn check_argument(caller: &Caller, kernel: &Kernel, index: usize, value_size: Option<usize>) {
    let Some(parameter) = kernel.parameters.get(index) else {
        let count = kernel.parameters.len();
        return mistake(caller, Kind::ArgumentSize, kernel, index, |_, kernel| {
            format!("argument {index} is set, but {kernel} has {count} parameters")
        });
    };
    // SYCL passes any value that is zero as a null pointer.
    let Some(size) = value_size else { return };
    let wrong = if parameter.kind == ParameterKind::LocalPointer {
        "points to local memory, so it takes a size and no value".into()
    } else if size != parameter.size as usize {
        format!("has {}, but is given {}", Bytes(parameter.size.into()), Bytes(size as u64))
    } else {
        return;
    };
    mistake(caller, Kind::ArgumentSize, kernel, index, |parameter, kernel| {
        format!("{parameter} of {kernel} {wrong}")
    });
}

/// Checks the arguments of a launch that is appended to a list of `context`.
pub fn check_launch(caller: &Caller, context: &Object, launch: &Launch) {
    let launch_that = |verb| format!("the launch of `{}` {verb}", shorten(&kernel_name(launch)));
    for (index, argument) in launch.arguments.iter().enumerate() {
        match argument {
            LaunchArgument::Unset => {
                mistake(caller, Kind::UnsetArgument, launch.info(), index, |parameter, kernel| {
                    format!("{kernel} is launched with {parameter} unset")
                });
            }
            LaunchArgument::Pointer(address) => {
                if let Some(allocation) = Allocation::at(*address) {
                    check_context(
                        &allocation,
                        context,
                        || caller.site(),
                        || launch_that("is given"),
                    );
                }
            }
            LaunchArgument::Object(object) => {
                check_alive(object, || caller.site(), || (launch_that("uses"), None));
            }
            LaunchArgument::Value | LaunchArgument::Local(_) => {}
        }
    }
}

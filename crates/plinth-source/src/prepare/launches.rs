//! Turns a launch from a kernel into a call that queues it. See `cuda/device_runtime.h`.
//!
//! Clang writes `kernel<<<...>>>(...)` as a call that takes the configuration, and then a plain call of
//! the kernel. The first has three more parameters in device code. This pass moves it to the place of
//! the second, and gives it the kernel, the arguments with no padding between them, and their size.

use plinth_llvm::{Module, Value};

use crate::writer::symbols::{KERNEL_CONVENTIONS, is_kernel};

const CONFIGURE: &str = "__hipPushCallConfiguration";
const CONFIGURATION_PARAMETERS: usize = 4;

/// Clang gives another file's kernel this attribute, but not the calling convention of kernels.
const ONLY_ON_KERNELS: &str = "uniform-work-group-size";

pub fn run(module: &Module) {
    let configurers = module.functions().filter(|it| it.name().starts_with(CONFIGURE));
    let calls = configurers.flat_map(Value::users).filter(|it| it.calls(CONFIGURE));
    let mut callers: Vec<_> = calls.filter_map(|it| Some(it.parent()?.function())).collect();
    callers.dedup();
    for function in module.functions().filter(|_| !callers.is_empty()) {
        if function.is_declaration() && function.string_attribute(ONLY_ON_KERNELS).is_some() {
            function.set_calling_convention(KERNEL_CONVENTIONS[0]);
        }
    }
    for function in callers {
        let mut configurations = Vec::new();
        for call in function.instructions() {
            if call.calls(CONFIGURE) && call.arguments().len() == CONFIGURATION_PARAMETERS + 3 {
                configurations.push(call);
            } else if let Some(kernel) = call.callee().filter(|&it| is_kernel(it))
                && let Some(configuration) = configurations.pop()
            {
                queue(module, configuration, call, kernel);
            }
        }
    }
}

fn queue<'m>(module: &'m Module, configuration: Value<'m>, launch: Value<'m>, kernel: Value<'m>) {
    let (builder, number) = (module.builder(), |it: u64| module.i64(it as i64));
    builder.before(launch);
    let copied = |index| kernel.by_value(index).map(|(ty, _)| ty);
    let arguments = launch.arguments();
    let size = |index: usize| module.size_of(copied(index).unwrap_or(arguments[index].ty()));
    let total: u64 = (0..arguments.len()).map(size).sum();
    let packed = builder.variable(module.int(8).array(total.max(1)));
    let mut offset = 0;
    for (index, &argument) in arguments.iter().enumerate() {
        let place = builder.offset(packed, number(offset));
        if copied(index).is_some() {
            builder.memcpy(place, argument, number(size(index)), 1);
        } else if argument.ty() == module.int(1) {
            builder.store(builder.resize(argument, module.int(8), false), place);
        } else {
            builder.store(argument, place).aligned(1);
        }
        offset += size(index);
    }
    let queued = builder.copy(configuration);
    for (index, value) in (CONFIGURATION_PARAMETERS..).zip([kernel, packed, number(total)]) {
        queued.set_operand(index, value);
    }
    module.replace(configuration, configuration.ty().zero());
    module.erase(launch);
}

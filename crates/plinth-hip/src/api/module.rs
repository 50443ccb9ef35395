//! Modules that a program loads itself.

use plinth_spirv::bundle::Bundle;

use super::link::Logs;
use super::{In, Out, Text, hip};
use crate::bundle::{self, Linking};
use crate::error::{Result, ensure, error};
use crate::handle::Handle;
use crate::kernel::{FUNCTIONS, Function};
use crate::module::{MODULES, Module};
use crate::runtime;

fn load(images: Vec<Bundle>) -> Result<Handle> {
    let module = Module::new(images, Vec::new())?;
    module.on(runtime::current()?)?;
    Ok(MODULES.add(module))
}

fn load_from_memory(out: Out<Handle>, image: In<u8>) -> Result {
    ensure!(!image.is_null(), "the image is null");
    // SAFETY: the C caller guarantees that the pointer is valid.
    out.create(|| load(unsafe { bundle::from_memory(image.0) }?))
}

hip! {
    fn hipModuleLoad(out: Out<Handle>, path: Text) {
        let path = path.os_text()?;
        let unreadable = |cause| error!(FileNotFound, "{}: {cause}", path.display());
        out.create(|| load(bundle::from_file(&std::fs::read(path).map_err(unreadable)?, Linking::Alone)?))
    }

    fn hipModuleLoadData(out: Out<Handle>, image: In<u8>) {
        load_from_memory(out, image)
    }

    fn hipModuleLoadDataEx(
        out: Out<Handle>,
        image: In<u8>,
        count: u32,
        options: In<u32>,
        values: Out<usize>,
    ) {
        Logs::new(count, &options, &values)?.record(load_from_memory(out, image))
    }

    fn hipModuleUnload(module: Handle) {
        let module = MODULES.remove(module)?;
        FUNCTIONS.remove_all(|function| function.module.id == module.id);
        module.unload()
    }

    fn hipModuleGetFunction(out: Out<Handle>, module: Handle, name: Text) {
        out.create(|| Ok(Function::find(MODULES.get(module)?, &name.text()?)?.handle))
    }

    fn hipModuleGetGlobal(address: Out<usize>, bytes: Out<usize>, module: Handle, name: Text) {
        let variable = MODULES.get(module)?.on(runtime::current()?)?.variable(&name.text()?)?;
        address.set_if_given(variable.0);
        bytes.set_if_given(variable.1);
        Ok(())
    }
}

//! The CPU under `plinth coverage`: it gives each kernel the counters that its code needs.
//!
//! They are in a mapped file in the journal's folder, so they last however the process ends.

use std::any::Any;
use std::collections::BTreeMap;
use std::fs::File;
use std::sync::Arc;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use plinth_compiler::instrument::coverage::{self, Lines};
use plinth_core::device::*;
use plinth_core::{ErrorKind, Result};
use plinth_finding::{Coverage, Record};
use plinth_os::memory::{self, Mapping, Protection};
use plinth_spirv::Program;

use crate::journal;

pub struct Counted(pub Arc<dyn Device>);

impl Device for Counted {
    fn properties(&self) -> &Properties {
        self.0.properties()
    }

    fn free_memory(&self) -> Result<u64> {
        self.0.free_memory()
    }

    fn allocate(&self, kind: MemoryKind, size: usize, alignment: usize) -> Result<Box<dyn Memory>> {
        self.0.allocate(kind, size, alignment)
    }

    fn allocate_internal(&self, size: usize, alignment: usize) -> Result<Box<dyn Memory>> {
        self.0.allocate_internal(size, alignment)
    }

    fn import(&self, token: &IpcToken) -> Result<Box<dyn Memory>> {
        self.0.import(token)
    }

    fn address_space(&self) -> &dyn AddressSpace {
        self.0.address_space()
    }

    fn create_image(&self, desc: &ImageDesc, over: Option<Pitched>) -> Result<Arc<dyn Image>> {
        self.0.create_image(desc, over)
    }

    fn load(&self, program: Arc<Program>, variables: &[usize]) -> Result<Arc<dyn Module>> {
        // A kernel that cannot be translated says so when it is launched.
        let plan = |kernel| coverage::plan(&program, kernel);
        let plans: Vec<_> =
            program.kernels().iter().map(|it| plan(it).unwrap_or_default()).collect();
        let (counters, name) = map_counters(plans.iter().map(Vec::len).sum()).map_err(|error| {
            ErrorKind::OutOfHostMemory
                .because(format_args!("cannot make the counters of coverage: {error}"))
        })?;
        let mut firsts = vec![0];
        for (index, plan) in plans.iter().enumerate() {
            journal::write(&Record::Coverage(describe(plan, &name, firsts[index])));
            firsts.push(firsts[index] + plan.len());
        }
        let (inner, counters) = (self.0.load(program.clone(), variables)?, Arc::new(counters));
        Ok(Arc::new(CountedModule { inner, program, counters, firsts }))
    }

    fn create_engine(&self) -> Result<Box<dyn Engine>> {
        Ok(Box::new(CountedEngine(self.0.create_engine()?)))
    }
}

/// Also gives the name of their file.
fn map_counters(count: usize) -> Result<(Mapping, String), Box<dyn std::error::Error>> {
    static FILES: AtomicUsize = AtomicUsize::new(0);
    let name = format!(
        "{}-{}-{}.counters",
        std::process::id(),
        plinth_os::clock::now(),
        FILES.fetch_add(1, Relaxed)
    );
    let path = plinth_settings::get().journal.clone().unwrap_or_default().join(&name);
    let (file, size) = (
        File::options().read(true).write(true).create_new(true).open(path)?,
        (count + 1) * size_of::<u64>(),
    );
    file.set_len(size as u64)?;
    let mapping = Mapping::new(size, Protection::None)?;
    // SAFETY: the mapping is new.
    unsafe { memory::map_file_over(mapping.range().start, size, Protection::ReadWrite, &file, 0) }?;
    Ok((mapping, name))
}

fn describe(plan: &[Lines], counters: &str, first: usize) -> Coverage {
    let (mut files, mut indices) = (Vec::new(), BTreeMap::new());
    let mut number = |(file, line): &(String, u32)| {
        let index = indices.entry(file.clone()).or_insert_with(|| {
            files
                .push(std::path::absolute(file).unwrap_or_default().to_string_lossy().into_owned());
            files.len() - 1
        });
        (*index, *line)
    };
    let lines = plan.iter().map(|lines| lines.iter().map(&mut number).collect()).collect();
    Coverage { counters: counters.into(), first, files, lines }
}

struct CountedModule {
    inner: Arc<dyn Module>,
    program: Arc<Program>,
    counters: Arc<Mapping>,
    /// The index of each kernel's first counter.
    firsts: Vec<usize>,
}

struct CountedCode {
    inner: Arc<dyn Code>,
    argument_bytes: usize,
    address: usize,
    _counters: Arc<Mapping>,
}

impl Code for CountedCode {}

impl Module for CountedModule {
    fn prepare(&self, kernel: usize, shape: &Shape) -> Result<Arc<dyn Code>> {
        Ok(Arc::new(CountedCode {
            inner: self.inner.prepare(kernel, shape)?,
            argument_bytes: self.program.kernels()[kernel].argument_bytes as usize,
            address: self.counters.range().start + self.firsts[kernel] * size_of::<u64>(),
            _counters: self.counters.clone(),
        }))
    }

    fn max_cooperative_groups(
        &self,
        kernel: usize,
        group_size: u32,
        local_bytes: u32,
    ) -> Result<u32> {
        self.inner.max_cooperative_groups(kernel, group_size, local_bytes)
    }
}

struct CountedEngine(Box<dyn Engine>);

impl Engine for CountedEngine {
    fn watch(&mut self, health: Health) {
        self.0.watch(health);
    }

    unsafe fn start(&mut self, operation: Operation<'_>) -> Result<()> {
        let Operation::Launch(launch) = operation else {
            // SAFETY: the caller's.
            return unsafe { self.0.start(operation) };
        };
        journal::note_device_used();
        let code = (&**launch.code as &dyn Any).downcast_ref::<CountedCode>();
        let code = code
            .ok_or_else(|| ErrorKind::InvalidArgument.because("the kernel is another device's"))?;
        let word = |bytes: &[u8]| {
            u64::from_ne_bytes(std::array::from_fn(|at| bytes.get(at).copied().unwrap_or(0)))
        };
        let mut block: Vec<_> = launch.arguments.chunks(size_of::<u64>()).map(word).collect();
        block.resize(code.argument_bytes / size_of::<u64>(), 0);
        block.push(code.address as u64);
        // SAFETY: the caller's. The block outlives the launch, which is over when the CPU's `start` returns.
        unsafe {
            let arguments = std::slice::from_raw_parts(block.as_ptr().cast(), size_of_val(&*block));
            self.0.start(Operation::Launch(Launch { code: &code.inner, arguments, ..launch }))
        }
    }
}

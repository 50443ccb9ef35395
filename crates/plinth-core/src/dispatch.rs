//! Launches that are ready to run: a kernel's settings frozen at one moment, and its code.

use std::any::Any;
use std::sync::Arc;

use plinth_spirv::{Parameter, WholeRange};
use smallvec::{SmallVec, smallvec};

use crate::device::{Code, Engine, Launch, Operation, Shape};
use crate::{Result, observer};

/// What a launch needs of its module, and keeps alive.
pub(crate) trait Kernels: Send + Sync {
    /// `shape` with these groups, and with the present state of the process's memory.
    fn shape_for(&self, kernel: usize, shape: &Shape, group_count: [u32; 3]) -> Result<Shape>;

    /// The code for launches of this shape, compiled if need be.
    fn prepare(&self, kernel: usize, shape: &Shape) -> Result<Arc<dyn Code>>;
}

/// A box of groups of one size, within a range.
pub(crate) struct Part {
    pub group_size: [u32; 3],
    pub group_count: [u32; 3],
    pub global_offset: [u64; 3],
    pub whole: WholeRange,
}

pub(crate) struct Dispatch {
    pub module: Arc<dyn Kernels>,
    pub kernel: usize,
    pub block: Block,
    pub _images: Vec<Arc<dyn Any + Send + Sync>>,
    pub local_bytes: u32,
    pub cooperative: bool,
    pub shape: Shape,
    /// The code for `shape`, unless the group count is only known when the launch runs.
    pub code: Option<Arc<dyn Code>>,
    /// The launches that run in its place, if it is a range that a device cannot run as it is.
    pub parts: Vec<Dispatch>,
    /// Its description, if it is observed.
    pub declared: Option<Arc<observer::Launch>>,
}

impl Dispatch {
    /// Fixes its groups, and compiles it for them.
    pub fn prepare(&mut self, group_count: [u32; 3]) -> Result<()> {
        self.shape = self.module.shape_for(self.kernel, &self.shape, group_count)?;
        self.code = Some(self.module.prepare(self.kernel, &self.shape)?);
        Ok(())
    }

    /// Divides it, and compiles the kernel of `module` for each part.
    pub fn prepare_parts(
        &mut self,
        module: Arc<dyn Kernels>,
        parts: impl Iterator<Item = Part>,
    ) -> Result<()> {
        for Part { group_size, group_count, global_offset, whole } in parts {
            let mut part = Self {
                module: module.clone(),
                block: Block(self.block.0.iter().copied().chain(whole.words()).collect()),
                _images: Vec::new(),
                shape: Shape { group_size, global_offset, ..self.shape },
                code: None,
                parts: Vec::new(),
                declared: None,
                ..*self
            };
            part.prepare(group_count)?;
            self.parts.push(part);
        }
        Ok(())
    }

    pub fn start(&self, engine: &mut dyn Engine) -> Result<()> {
        if !self.parts.is_empty() {
            return self.parts.iter().try_for_each(|part| part.start(engine));
        }
        self.start_with(engine, self.shape.group_count)
    }

    /// Begins it with these groups. The caller keeps its command until it is over.
    pub fn start_with(&self, engine: &mut dyn Engine, group_count: [u32; 3]) -> Result<()> {
        if group_count.contains(&0) {
            return Ok(());
        }
        // A recorded launch may reach a huge allocation that was made after it was compiled.
        let shape = &self.module.shape_for(self.kernel, &self.shape, group_count)?;
        let code = match &self.code {
            Some(code) if *shape == self.shape => code,
            _ => &self.module.prepare(self.kernel, shape)?,
        };
        let (arguments, local_bytes, cooperative) =
            (self.block.bytes(), self.local_bytes, self.cooperative);
        let launch = Launch { code, shape, arguments, local_bytes, cooperative, watcher: None };
        // SAFETY: the command holds the module, images and allocations that the arguments name, and
        // memory that is freed meanwhile stays until the work submitted before is over.
        unsafe { engine.start(Operation::Launch(launch)) }
    }
}

/// Packed arguments, with the alignment that compiled code assumes.
pub(crate) struct Block(SmallVec<[u64; 16]>);

// The derived one copies word by word.
impl Clone for Block {
    fn clone(&self) -> Self {
        Self(SmallVec::from_slice(&self.0))
    }
}

impl Block {
    pub fn zeroed(bytes: usize) -> Self {
        Self(smallvec![0; bytes.div_ceil(size_of::<u64>())])
    }

    pub fn bytes(&self) -> &[u8] {
        // SAFETY: integers have no padding, and a byte needs no alignment.
        unsafe { self.0.align_to().1 }
    }

    pub fn slot(&mut self, parameter: &Parameter) -> &mut [u8] {
        // SAFETY: as in `bytes`, and any bytes make valid integers.
        let bytes = unsafe { self.0.align_to_mut().1 };
        &mut bytes[parameter.offset as usize..][..parameter.size as usize]
    }

    pub fn pointer_at(&self, offset: u32) -> usize {
        self.bytes()[offset as usize..].first_chunk().map_or(0, |&word| usize::from_ne_bytes(word))
    }

    /// The word of a parameter that is not a value, and so is aligned.
    pub fn word(&mut self, parameter: &Parameter) -> &mut u64 {
        &mut self.0[parameter.offset as usize / size_of::<u64>()]
    }
}

//! CUDA's conditional nodes, whose bodies run or repeat by a value that kernels set.
//!
//! The value is a word of device memory, and the handle that kernels are given is its address. When
//! the node's turn comes, a thread of the runtime's reads the word and launches the body.

use std::sync::Arc;

use parking_lot::Mutex;
use plinth_ze::Order;

use super::branches::SideStreams;
use super::executable::Plan;
use crate::device::Device;
use crate::error::{Result, ensure, error};
use crate::memory::{Kind, Memory};
use crate::stream::{Batch, Stream};

pub struct Condition {
    device: &'static Device,
    word: Memory,
    /// What each launch of the graph sets it to first.
    default: Option<u32>,
}

impl Condition {
    pub fn new(device: &'static Device, default: Option<u32>) -> Result<Self> {
        let word = Memory::kept(device, Kind::Device, size_of::<u32>())?;
        // SAFETY: the memory has room for the word.
        unsafe { device.upload(word.address(), &0_u32) }?;
        Ok(Self { device, word, default })
    }

    pub fn handle(&self) -> usize {
        self.word.address()
    }

    pub fn append_default(&self, batch: &mut Batch) -> Result {
        let Some(value) = self.default else { return Ok(()) };
        // SAFETY: the launch holds its plan, and so the word.
        Ok(unsafe {
            batch.list.fill(self.handle() as _, &value.to_ne_bytes(), size_of::<u32>(), Order::NONE)
        }?)
    }

    fn value(&self) -> Result<usize> {
        let mut value = 0_u32;
        // SAFETY: the memory holds the word.
        unsafe { self.device.download(&mut value, self.handle()) }?;
        Ok(value as usize)
    }
}

/// `cudaGraphConditionalNodeType`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Form {
    If,
    While,
    Switch,
}

impl Form {
    /// More than this are taken for a mistaken count.
    const MAX_CASES: usize = 1 << 16;

    pub fn new(number: u32, bodies: usize) -> Result<Self> {
        let forms = [(Self::If, 2), (Self::While, 1), (Self::Switch, Self::MAX_CASES)];
        let found = forms.get(number as usize).copied();
        let (form, most) =
            found.ok_or_else(|| error!(InvalidValue, "{number} is no type of node"))?;
        ensure!((1..=most).contains(&bodies), "the node takes 1 to {most} bodies, not {bodies}");
        Ok(form)
    }
}

/// A node of an executable graph.
pub struct Conditional {
    pub condition: Arc<Condition>,
    pub form: Form,
    pub bodies: Vec<Plan>,
    pub side_streams: Mutex<SideStreams>,
}

impl Conditional {
    pub fn append(self: &Arc<Self>, batch: &mut Batch) -> Result {
        let this = self.clone();
        batch.nest("the body of a conditional node", move |stream| this.run(stream))
    }

    fn run(&self, stream: &Stream) -> Result {
        loop {
            let value = self.condition.value()?;
            let index = if self.form == Form::Switch { value } else { usize::from(value == 0) };
            let Some(body) = self.bodies.get(index) else { return Ok(()) };
            stream.append(|batch| body.append(batch, &mut self.side_streams.lock()))?;
            if self.form != Form::While {
                return Ok(());
            }
            stream.drain()?;
        }
    }
}

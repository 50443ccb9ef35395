//! The driver API's linker. Its image is a bundle of all its inputs, which are linked as it is loaded.

use parking_lot::Mutex;
use plinth_spirv::bundle::{Bundle, MOST_ENTRIES, join};

use super::{In, Out, Text, hip};
use crate::bundle::{self, Linking};
use crate::error::{Code, Result, ensure, error};
use crate::handle::{Handle, Table};
use crate::module::Module;

static LINKS: Table<Mutex<Link>> = Table::new("link", Code::InvalidHandle, Code::InvalidHandle);

#[derive(Default)]
struct Link {
    logs: Logs,
    inputs: Vec<Vec<u8>>,
    /// The program has a pointer to it.
    image: Vec<u8>,
}

/// The values of `CUjit_option` that have an effect. A log's size is the option after its own.
const WALL_TIME: u32 = 2;
const INFORMATION_LOG: u32 = 3;
const ERROR_LOG: u32 = 5;

/// Where a program wants errors written.
#[derive(Default)]
pub struct Logs {
    /// The buffer, its size, and where its length goes.
    errors: Option<(usize, usize, usize)>,
}

impl Logs {
    /// Empties the logs. The other options tune NVIDIA's compiler.
    pub fn new(count: u32, options: &In<u32>, values: &Out<usize>) -> Result<Self> {
        // HIP's programs pass a count with no lists.
        let options =
            options.list(if options.is_null() || values.is_null() { 0 } else { count as usize })?;
        let value = |option| {
            options.iter().position(|&it| it == option).map(|at| Out(values.0.wrapping_add(at)))
        };
        let log = |option| {
            let (buffer, size) = (value(option)?.get().ok()?, value(option + 1)?);
            let room = size.get().ok()? as u32 as usize;
            Out(buffer as *mut u8).set_text("", room.min(1) as i32).ok()?;
            Some((buffer, room, size.0 as usize))
        };
        if let Some(time) = value(WALL_TIME) {
            time.set(0)?;
        }
        log(INFORMATION_LOG);
        Ok(Self { errors: log(ERROR_LOG) })
    }

    pub fn record<T>(&self, outcome: Result<T>) -> Result<T> {
        if let (Err(error), Some((buffer, room, length))) = (&outcome, self.errors) {
            Out(buffer as *mut u8).set_text(&error.cause, room.try_into().unwrap_or(i32::MAX))?;
            Out(length as *mut usize).set(room.min(error.cause.len() + 1))?;
        }
        outcome
    }
}

/// `CUjitInputType`'s cubin, PTX and fat binary, which are told apart by their contents.
fn add(link: Handle, kind: u32, bytes: Vec<u8>) -> Result {
    ensure!(kind <= 2, NotSupported, "objects and libraries cannot be linked at run time");
    LINKS.get(link)?.lock().inputs.push(bytes);
    Ok(())
}

fn complete(inputs: &[Vec<u8>]) -> Result<Vec<u8>> {
    let linking = if inputs.len() > 1 { Linking::WithOthers } else { Linking::Alone };
    let all = inputs.iter().map(|bytes| bundle::from_file(bytes, linking));
    let all: Vec<Bundle> = all.collect::<Result<Vec<_>>>()?.concat();
    ensure!((1..=MOST_ENTRIES).contains(&all.len()), "a link has from 1 to {MOST_ENTRIES} inputs");
    let image = join(&all);
    Module::new(all, Vec::new()).map(|_| image)
}

hip! {
    fn hipLinkCreate(count: u32, options: In<u32>, values: Out<usize>, out: Out<Handle>) {
        let logs = Logs::new(count, &options, &values)?;
        out.create(|| Ok(LINKS.add(Mutex::new(Link { logs, ..Link::default() }))))
    }

    fn hipLinkAddData(link: Handle, kind: u32, data: In<u8>, size: usize) {
        add(link, kind, data.list(size)?.into())
    }

    fn hipLinkAddFile(link: Handle, kind: u32, path: Text) {
        let path = path.os_text()?;
        let bytes = std::fs::read(path);
        add(link, kind, bytes.map_err(|cause| error!(FileNotFound, "{}: {cause}", path.display()))?)
    }

    fn hipLinkComplete(link: Handle, image: Out<usize>, size: Out<usize>) {
        let link = LINKS.get(link)?;
        let mut link = link.lock();
        link.image = link.logs.record(complete(&link.inputs))?;
        size.set_if_given(link.image.len());
        image.set(link.image.as_ptr() as usize)
    }

    fn hipLinkDestroy(link: Handle) {
        LINKS.remove(link).map(drop)
    }
}

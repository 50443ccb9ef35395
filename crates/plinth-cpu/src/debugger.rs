//! Shows compiled kernels to gdb, through its JIT interface. The preloaded library has the two symbols.

use std::mem::offset_of;
use std::ptr;
use std::sync::LazyLock;

use object::elf::SectionHeader64;
use object::read::elf::ElfFile64;
use object::{LittleEndian, Object, ObjectSymbol};
use parking_lot::Mutex;
use plinth_compiler::cpu::abi::ENTRY;
use plinth_os::library::Library;

/// `jit_code_entry`.
#[repr(C)]
struct Entry {
    next: *mut Entry,
    previous: *mut Entry,
    file: *const u8,
    bytes: u64,
}

/// `jit_descriptor`.
#[repr(C)]
struct Descriptor {
    version: u32,
    action: u32,
    relevant: *mut Entry,
    first: *mut Entry,
}

const REGISTER: u32 = 1;

/// The global id of the only work-item that the debugger is to see.
pub fn chosen_item() -> Option<[u64; 3]> {
    static CHOSEN: LazyLock<Option<[u64; 3]>> = LazyLock::new(|| {
        let mut axes = plinth_settings::get().debug.as_ref()?.split(',').map(|it| it.parse().ok());
        let [x, y, z] = [(); 3].map(|()| axes.next().unwrap_or(Some(0)));
        Some([x?, y?, z?])
    });
    *CHOSEN
}

/// A copy of `object` that says where its code is loaded.
fn placed(object: &[u8], entry: usize) -> Option<Vec<u8>> {
    type Header = SectionHeader64<LittleEndian>;
    let file = ElfFile64::<LittleEndian>::parse(object).ok()?;
    let symbol = file.symbol_by_name(ENTRY)?;
    let headers = file.elf_header().e_shoff.get(LittleEndian) as usize;
    let at =
        headers + symbol.section_index()?.0 * size_of::<Header>() + offset_of!(Header, sh_addr);
    let mut copy = object.to_vec();
    copy.get_mut(at..at + 8)?.copy_from_slice(&(entry as u64 - symbol.address()).to_le_bytes());
    Some(copy)
}

/// The code must stay loaded for good.
pub fn announce(object: &[u8], entry: usize) -> Option<()> {
    static LOCK: Mutex<()> = Mutex::new(());
    let descriptor = Library::global().symbol(c"__jit_debug_descriptor")? as *mut Descriptor;
    let notify = Library::global().symbol(c"__jit_debug_register_code")?;
    let file = placed(object, entry)?.leak();
    let _guard = LOCK.lock();
    // SAFETY: the symbols have these types, and no entry of the list is ever freed.
    unsafe {
        let next = (*descriptor).first;
        let entry = Entry {
            next,
            previous: ptr::null_mut(),
            file: file.as_ptr(),
            bytes: file.len() as u64,
        };
        let entry = Box::into_raw(Box::new(entry));
        if !next.is_null() {
            (*next).previous = entry;
        }
        *descriptor = Descriptor { version: 1, action: REGISTER, relevant: entry, first: entry };
        std::mem::transmute::<usize, extern "C" fn()>(notify)();
    }
    Some(())
}

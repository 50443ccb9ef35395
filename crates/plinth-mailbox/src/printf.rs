//! A kernel's `printf` and failed `assert`, as text, for every device.
//!
//! Formats are C's, with OpenCL's vector flag (`%v4hlf`). Arguments come as 64-bit slots, one for
//! each component: integers sign-extended, floats as doubles, pointers as addresses. A conversion
//! that is malformed or lacks arguments is printed as it was written.

use std::ffi::{CString, c_int};

/// Gives where the bytes at a kernel's address are, if a tool keeps them elsewhere.
pub static STORAGE: std::sync::OnceLock<fn(usize) -> usize> = std::sync::OnceLock::new();

/// No field is padded or carried to more characters than this.
const WIDEST_FIELD: usize = 1 << 16;

/// Reads the C string at a device address, up to a number of bytes, without its terminator.
pub type ReadString<'a> = dyn Fn(u64, usize) -> Vec<u8> + 'a;

/// The text that one call of `printf` prints.
pub fn format(format: &[u8], slots: &[u64], strings: &ReadString) -> Vec<u8> {
    let (mut reader, mut text) = (Reader { format, slots }, Vec::new());
    while let Some(&byte) = reader.format.split_off_first() {
        let mut ahead = reader;
        match (byte == b'%').then(|| ahead.conversion(strings)).flatten() {
            Some(field) => {
                text.extend(field);
                reader = ahead;
            }
            None => text.push(byte),
        }
    }
    text
}

/// Describes a failed assertion. Any of the strings may be empty.
pub fn assertion(
    [expression, file, function]: [&[u8]; 3],
    line: u32,
    global_id: [u64; 3],
) -> String {
    let [expression, file, function] = [expression, file, function].map(String::from_utf8_lossy);
    format!("{file}:{line}: {function}: work-item {global_id:?}: Assertion `{expression}` failed.")
}

/// Writes to the C library's standard output, and so keeps its place among what the host prints.
pub fn print(text: &[u8]) {
    // SAFETY: the stream is the C library's, and locks itself.
    unsafe { libc::fwrite(text.as_ptr().cast(), 1, text.len(), stdout) };
}

/// Called when a kernel that may have printed is over.
pub fn flush() {
    // SAFETY: as in `print`.
    unsafe { libc::fflush(stdout) };
}

unsafe extern "C" {
    static mut stdout: *mut libc::FILE;
}

#[derive(Clone, Copy)]
struct Reader<'a> {
    format: &'a [u8],
    slots: &'a [u64],
}

/// One conversion, such as `%-8.3v4hlf`.
struct Field {
    flags: String,
    width: c_int,
    /// Negative if there is none.
    precision: c_int,
    /// The width of an integer argument.
    bits: u32,
    conversion: u8,
}

impl Reader<'_> {
    fn take(&mut self, prefix: &str) -> bool {
        self.format.strip_prefix(prefix.as_bytes()).map(|rest| self.format = rest).is_some()
    }

    fn take_while(&mut self, wanted: impl Fn(&u8) -> bool) -> String {
        let taken;
        (taken, self.format) =
            self.format.split_at(self.format.iter().take_while(|b| wanted(b)).count());
        String::from_utf8_lossy(taken).into_owned()
    }

    fn slot(&mut self) -> Option<u64> {
        self.slots.split_off_first().copied()
    }

    /// A width or a precision: digits, none for zero, or `*` for the next argument.
    fn size(&mut self) -> Option<c_int> {
        let size = match self.take("*") {
            true => self.slot()? as c_int,
            false => format!("0{}", self.take_while(u8::is_ascii_digit)).parse().ok()?,
        };
        (size.unsigned_abs() as usize <= WIDEST_FIELD).then_some(size)
    }

    /// Reads what follows a `%`, and gives its text.
    fn conversion(&mut self, strings: &ReadString) -> Option<Vec<u8>> {
        if self.take("%") {
            return Some(vec![b'%']);
        }
        let flags = self.take_while(|byte| b"-+ #0".contains(byte));
        let width = self.size()?;
        let precision = if self.take(".") { self.size()? } else { -1 };
        let components =
            if self.take("v") { self.take_while(u8::is_ascii_digit).parse().ok()? } else { 1 };
        let lengths = [
            ("hh", 8),
            ("hl", 32),
            ("h", 16),
            ("ll", 64),
            ("l", 64),
            ("j", 64),
            ("z", 64),
            ("t", 64),
            ("L", 64),
        ];
        let bits =
            lengths.into_iter().find(|(length, _)| self.take(length)).map_or(32, |(_, bits)| bits);
        let field =
            Field { flags, width, precision, bits, conversion: *self.format.split_off_first()? };
        let parts = (0..components).map(|_: u8| field.show(self.slot()?, strings));
        Some(parts.collect::<Option<Vec<_>>>()?.join(&b','))
    }
}

impl Field {
    fn show(&self, slot: u64, strings: &ReadString) -> Option<Vec<u8>> {
        let unused = 64 - self.bits;
        Some(match self.conversion {
            b'd' | b'i' => self.number("ll", Number::Integer((slot << unused) as i64 >> unused)),
            b'o' | b'u' | b'x' | b'X' => {
                self.number("ll", Number::Integer((slot << unused >> unused) as i64))
            }
            b'a' | b'A' | b'e' | b'E' | b'f' | b'F' | b'g' | b'G' => {
                self.number("", Number::Real(f64::from_bits(slot)))
            }
            b'c' => self.padded(vec![slot as u8]),
            b'p' => self.padded(format!("{slot:#x}").into()),
            b's' if slot == 0 => self.padded("(null)".into()),
            b's' => self.padded(strings(slot, self.precision.try_into().unwrap_or(usize::MAX))),
            _ => return None,
        })
    }

    fn padded(&self, text: Vec<u8>) -> Vec<u8> {
        let padding = vec![b' '; (self.width.unsigned_abs() as usize).saturating_sub(text.len())];
        if self.width < 0 || self.flags.contains('-') { [text, padding] } else { [padding, text] }
            .concat()
    }

    /// Has the C library write a number, in the "C" locale whatever the host's is.
    fn number(&self, length: &str, number: Number) -> Vec<u8> {
        let format = format!("%{}*.*{length}{}", self.flags, self.conversion as char);
        let format = CString::new(format).unwrap_or_default();
        // A double has at most 309 digits before the point.
        let mut text = vec![0_u8; (self.width.abs() + self.precision.max(0)) as usize + 400];
        let (buffer, room, format) = (text.as_mut_ptr().cast(), text.len(), format.as_ptr());
        // SAFETY: the format takes two `int`s and then the number's type. The locale is in use only
        // on this thread and between these lines.
        let length = unsafe {
            let plain = libc::newlocale(libc::LC_ALL_MASK, c"C".as_ptr(), std::ptr::null_mut());
            let hosts = libc::uselocale(plain);
            let length = match number {
                Number::Integer(value) => {
                    libc::snprintf(buffer, room, format, self.width, self.precision, value)
                }
                Number::Real(value) => {
                    libc::snprintf(buffer, room, format, self.width, self.precision, value)
                }
            };
            libc::uselocale(hosts);
            if !plain.is_null() {
                libc::freelocale(plain);
            }
            length
        };
        text.truncate(length.max(0) as usize);
        text
    }
}

enum Number {
    Integer(i64),
    Real(f64),
}

#[cfg(test)]
mod tests {
    use super::*;

    fn shown(text: &str, slots: &[u64]) -> String {
        let strings = |_, most: usize| b"plinth"[..most.min(6)].to_vec();
        String::from_utf8(format(text.as_bytes(), slots, &strings)).unwrap()
    }

    #[test]
    fn integers_are_cut_to_their_length_modifier() {
        let text = shown("%hhd %hhu %hx %u %#lo %zu %+05i", &[0x180, !0, !0, !0, 8, !0, 7]);
        assert_eq!(text, "-128 255 ffff 4294967295 010 18446744073709551615 +0007");
    }

    #[test]
    fn floats_follow_c() {
        let slots = [2.0, 1234.5678, 1e-5, 1.0, f64::NEG_INFINITY].map(f64::to_bits);
        assert_eq!(shown("%f %10.2e %g %a %F", &slots), "2.000000   1.23e+03 1e-05 0x1p+0 -INF");
        assert_eq!(shown("%f", &[f64::MAX.to_bits()]).len(), 316);
    }

    #[test]
    fn a_vectors_components_are_separated_by_commas() {
        assert_eq!(
            shown("%2.2v2hlf|%#v3hhx", &[1.0_f64.to_bits(), 0, 0xfa, !0, 1]),
            "1.00,0.00|0xfa,0xff,0x1"
        );
    }

    #[test]
    fn strings_characters_and_pointers_are_padded() {
        let slots = [1, 1, 0, u64::from(b'x'), 0xbeef, -4_i64 as u64, 2, 1];
        assert_eq!(
            shown("%8s|%-5.3s|%s|%2c|%p|%*.*s|100%%", &slots),
            "  plinth|pli  |(null)| x|0xbeef|pl  |100%"
        );
    }

    #[test]
    fn a_faulty_conversion_is_printed_as_written_and_takes_no_argument() {
        assert_eq!(
            shown("%n %y %99999999999d %v4d %d %d %", &[5]),
            "%n %y %99999999999d %v4d 5 %d %"
        );
    }
}

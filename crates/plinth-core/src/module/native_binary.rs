//! The native binary: a module's SPIR-V with its flags and specialisation constants.
//!
//! It holds no machine code, so any later Plinth can load it on any device; the kernel cache is
//! what makes a second load fast. Programs store these, so a released version must stay readable.
//! `docs/level-zero.md` gives the layout.

use plinth_spirv::Source;

use crate::{ErrorKind, Result, ensure};

const MAGIC: &[u8; 8] = b"PLINTHNB";
const VERSION: u32 = 1;

/// The binary that holds `sources`.
pub fn encode(sources: &[Source]) -> Vec<u8> {
    let mut binary =
        [&MAGIC[..], &VERSION.to_le_bytes(), &(sources.len() as u32).to_le_bytes()].concat();
    for source in sources {
        let constants: Vec<u8> = (source.constants.iter())
            .flat_map(|(id, bits)| id.to_le_bytes().into_iter().chain(bits.to_le_bytes()))
            .collect();
        for section in [&source.spirv, source.flags.as_bytes(), &constants] {
            binary.extend((section.len() as u64).to_le_bytes());
            binary.extend(section);
        }
    }
    binary.extend(blake3::hash(&binary).as_bytes());
    binary
}

/// The sources that a binary holds. Bytes after its end are ignored: containers pad.
pub fn decode(binary: &[u8]) -> Result<Vec<Source>> {
    ensure!(binary.starts_with(MAGIC), InvalidNativeBinary, "the native binary is not Plinth's");
    let mut reader = Reader(&binary[MAGIC.len()..]);
    let version = u32::from_le_bytes(reader.array()?);
    ensure!(
        version == VERSION,
        InvalidNativeBinary,
        "the native binary has format {version}; this Plinth reads up to {VERSION}"
    );
    let count = u32::from_le_bytes(reader.array()?);
    let sources = (0..count).map(|_| reader.source()).collect::<Result<_>>()?;
    let checksum = blake3::hash(&binary[..binary.len() - reader.0.len()]);
    ensure!(checksum == reader.array()?, InvalidNativeBinary, "the native binary is damaged");
    Ok(sources)
}

struct Reader<'a>(&'a [u8]);

impl<'a> Reader<'a> {
    fn bytes(&mut self, length: usize) -> Result<&'a [u8]> {
        let taken = self.0.split_off(..length);
        taken
            .ok_or_else(|| ErrorKind::InvalidNativeBinary.because("the native binary is truncated"))
    }

    fn array<const N: usize>(&mut self) -> Result<[u8; N]> {
        self.bytes(N).map(|bytes| std::array::from_fn(|index| bytes[index]))
    }

    fn section(&mut self) -> Result<&'a [u8]> {
        let length = u64::from_le_bytes(self.array()?);
        self.bytes(length as usize)
    }

    fn source(&mut self) -> Result<Source> {
        let mut source = Source::new(self.section()?);
        source.flags = String::from_utf8_lossy(self.section()?).into();
        let mut constants = Reader(self.section()?);
        while !constants.0.is_empty() {
            let id = u32::from_le_bytes(constants.array()?);
            source.constants.push((id, u64::from_le_bytes(constants.array()?)));
        }
        Ok(source)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn sources() -> Vec<Source> {
        let first = Source { spirv: b"abcd".into(), flags: "-g".into(), constants: vec![(7, 258)] };
        vec![first, Source::new(*b"ef")]
    }

    /// Programs have stored these bytes. Do not change them to suit the code.
    #[test]
    fn format_1_stays_readable() {
        let body: &[u8] = b"PLINTHNB\x01\0\0\0\x02\0\0\0\
            \x04\0\0\0\0\0\0\0abcd\x02\0\0\0\0\0\0\0-g\
            \x0c\0\0\0\0\0\0\0\x07\0\0\0\x02\x01\0\0\0\0\0\0\
            \x02\0\0\0\0\0\0\0ef\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0";
        let stored = [body, blake3::hash(body).as_bytes()].concat();
        assert_eq!(decode(&stored).unwrap(), sources());
        assert_eq!(encode(&sources()), stored);
    }

    #[test]
    fn every_truncation_and_every_changed_byte_is_refused() {
        let binary = encode(&sources());
        for index in 0..binary.len() {
            let mut changed = binary.clone();
            changed[index] ^= 0x80;
            for bad in [&binary[..index], &changed] {
                assert_eq!(decode(bad).unwrap_err().kind(), ErrorKind::InvalidNativeBinary);
            }
        }
    }
}

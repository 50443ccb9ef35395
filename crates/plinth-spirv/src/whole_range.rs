//! How a launch that is one part of an OpenCL range learns about the whole.
//!
//! Devices run groups of one size, over three dimensions. A range with smaller groups at its edges
//! is run as several such launches, and one whose number of dimensions cannot be told from its size
//! as one. Their kernels come from [`Program::in_parts`](crate::Program::in_parts), and find a
//! [`WholeRange`] after their arguments. Other launches pay nothing for this.

/// What the built-in variables give in place of a part's own values.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct WholeRange {
    pub offset: [u64; 3],
    pub size: [u64; 3],
    /// As it was enqueued.
    pub group_size: [u64; 3],
    pub group_count: [u64; 3],
    /// The id of the part's first group.
    pub first_group: [u64; 3],
    pub dimensions: u64,
}

impl WholeRange {
    /// Its fields, in the order of their addresses.
    pub fn words(&self) -> impl Iterator<Item = u64> + use<> {
        let vectors = [self.offset, self.size, self.group_size, self.group_count, self.first_group];
        vectors.into_iter().flatten().chain([self.dimensions])
    }

    /// The one whose [`words`](Self::words) are at the start of `bytes`.
    pub fn read(bytes: &[u8]) -> Option<Self> {
        let (words, _) = bytes.get(..size_of::<Self>())?.as_chunks();
        let word = |index: usize| u64::from_ne_bytes(words[index]);
        let [offset, size, group_size, group_count, first_group] =
            [0, 3, 6, 9, 12].map(|first| [0, 1, 2].map(|axis| word(first + axis)));
        Some(Self { offset, size, group_size, group_count, first_group, dimensions: word(15) })
    }
}

//! Limits on the memory of devices whose back end has more than they do.

use std::ops::Range;
use std::sync::Arc;

use parking_lot::Mutex;

use crate::{Result, ensure};

/// The memory of some tiles of one card. Quotas of the same tile draw on the same bytes.
#[derive(Clone)]
pub struct Quota {
    /// The bytes that each of the card's tiles has left.
    free: Arc<Mutex<Vec<u64>>>,
    tiles: Range<usize>,
}

/// Bytes that are taken from a quota until this is dropped.
pub(crate) struct Charge {
    free: Arc<Mutex<Vec<u64>>>,
    /// Each tile's index and share.
    shares: Vec<(usize, u64)>,
}

impl Quota {
    /// That of a whole card.
    pub fn new(tiles: usize, bytes_per_tile: u64) -> Self {
        Self { free: Arc::new(Mutex::new(vec![bytes_per_tile; tiles])), tiles: 0..tiles }
    }

    /// That of one tile of the card.
    pub fn of_tile(&self, tile: usize) -> Self {
        Self { free: self.free.clone(), tiles: tile..tile + 1 }
    }

    pub(crate) fn free(&self) -> u64 {
        self.free.lock()[self.tiles.clone()].iter().sum()
    }

    /// Spreads `size` bytes over its tiles, as evenly as their room allows.
    pub(crate) fn charge(&self, size: usize) -> Result<Charge> {
        let (mut free, mut rest) = (self.free.lock(), size as u64);
        let room: u64 = free[self.tiles.clone()].iter().sum();
        ensure!(
            rest <= room,
            OutOfDeviceMemory,
            "{size} bytes were asked for, and {room} are free"
        );
        let mut shares: Vec<_> = self.tiles.clone().map(|tile| (tile, free[tile])).collect();
        shares.sort_by_key(|&(_, room)| room);
        for (tiles_left, (tile, share)) in (1..=shares.len() as u64).rev().zip(&mut shares) {
            *share = rest.div_ceil(tiles_left).min(*share);
            free[*tile] -= *share;
            rest -= *share;
        }
        Ok(Charge { free: self.free.clone(), shares })
    }
}

impl Drop for Charge {
    fn drop(&mut self) {
        let mut free = self.free.lock();
        for &(tile, share) in &self.shares {
            free[tile] += share;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_card_spreads_a_charge_over_its_tiles_and_a_tile_never_spills() {
        let card = Quota::new(3, 100);
        let free = || [0, 1, 2].map(|tile| card.of_tile(tile).free());
        let on_tile = card.of_tile(1).charge(90).unwrap();
        assert!(card.of_tile(1).charge(11).is_err());
        let spread = card.charge(110).unwrap();
        assert_eq!(free(), [50, 0, 50]);
        assert!(card.charge(101).is_err());
        drop((on_tile, spread));
        assert_eq!(free(), [100; 3]);
    }
}

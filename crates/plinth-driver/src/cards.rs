//! Cuts the CPU into cards with tiles, and lists them as Level Zero's hierarchy and mask say.
//!
//! Each of these devices runs its kernels on all of the CPU's threads.

use plinth_core::device::PciAddress;
use plinth_core::{LogicalDevice, Quota};
use plinth_settings::{Hierarchy, Settings};

/// A device, before any of it is masked.
pub struct Card {
    /// The device, or if it has tiles, what each of them is like.
    tile: LogicalDevice,
    tiles: usize,
}

impl Card {
    pub fn whole(device: LogicalDevice) -> Self {
        Self { tile: device, tiles: 1 }
    }

    /// The discrete devices that the settings make of `cpu`.
    pub fn cut(cpu: &LogicalDevice, settings: &Settings) -> Vec<Self> {
        let count = settings.cpu_devices.map_or(1, |it| it.0);
        let tiles = settings.tiles.map_or(1, |it| it.0);
        let bytes = settings.memory.map_or(cpu.properties.memory_bytes / count as u64, |it| it.0);
        let card = |number: usize| {
            let mut tile = cpu.clone();
            let facts = &mut tile.properties;
            facts.memory_bytes = bytes / tiles as u64;
            facts.compute_units = (facts.compute_units / tiles as u32).max(1);
            // Lists of visible devices may give only the start of a UUID.
            facts.uuid[0] ^= number as u8;
            facts.pci_address =
                Some(PciAddress { domain: 0, bus: number as u32, device: 0, function: 0 });
            tile.quota = Some(Quota::new(tiles, facts.memory_bytes));
            (tile.card, tile.has_peers) = (number, settings.peer_access);
            Self { tile, tiles }
        };
        (1..=count).map(card).collect()
    }

    /// The device that holds only the `kept` tiles, and those as its parts. One tile alone is a device.
    fn with_tiles(&self, kept: &[usize]) -> Option<(LogicalDevice, Vec<LogicalDevice>)> {
        let mut whole = self.tile.clone();
        if self.tiles == 1 {
            return (!kept.is_empty()).then_some((whole, Vec::new()));
        }
        let quota = Quota::new(kept.len(), whole.properties.memory_bytes);
        let tile = |(place, &number): (usize, &usize)| {
            let mut tile = self.tile.clone();
            tile.properties.uuid[1] ^= number as u8 + 1;
            // HIP and CUDA programs tell devices apart by their addresses.
            if let Some(address) = &mut tile.properties.pci_address {
                address.device = number as u32;
            }
            tile.quota = Some(quota.of_tile(place));
            tile
        };
        let mut tiles: Vec<_> = kept.iter().enumerate().map(tile).collect();
        if tiles.len() < 2 {
            return Some((tiles.pop()?, tiles));
        }
        whole.properties.memory_bytes *= tiles.len() as u64;
        whole.properties.compute_units *= tiles.len() as u32;
        whole.quota = Some(quota);
        Some((whole, tiles))
    }
}

/// The devices that the mask leaves of `cards`, the listed ones first.
pub fn list(cards: &[Card], settings: &Settings) -> Vec<LogicalDevice> {
    let (mask, lists_tiles) = (&settings.affinity_mask, settings.hierarchy != Hierarchy::Composite);
    let (mut tiles_before, mut kept) = (0, Vec::new());
    for (index, card) in cards.iter().enumerate() {
        let is_kept = |&tile: &usize| match mask {
            None => true,
            Some(mask) if lists_tiles => mask.keeps(tiles_before + tile, 0),
            Some(mask) => mask.keeps(index, tile),
        };
        kept.extend(card.with_tiles(&(0..card.tiles).filter(is_kept).collect::<Vec<_>>()));
        tiles_before += card.tiles;
    }

    let is_listed = |tiles: &Vec<_>| !lists_tiles || tiles.is_empty();
    let count = kept.iter().map(|(_, tiles)| if is_listed(tiles) { 1 } else { tiles.len() });
    let (count, mut listed, mut others) = (count.sum::<usize>(), Vec::new(), Vec::new());
    for (mut whole, tiles) in kept {
        whole.is_listed = is_listed(&tiles);
        let (parent, (own, theirs)) = match whole.is_listed {
            true => (listed.len(), (&mut listed, &mut others)),
            false => (count + others.len(), (&mut others, &mut listed)),
        };
        for mut tile in tiles {
            (tile.parent, tile.is_listed) = (Some(parent), !whole.is_listed);
            theirs.push(tile);
        }
        own.push(whole);
    }
    [listed, others].concat()
}

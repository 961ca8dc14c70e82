//! Drawing the towns that each side takes.

use rand::seq::{IndexedRandom, IteratorRandom};
use rand::{Rng, RngExt};
use strum::VariantArray;

use crate::Fixed;
use crate::scenario::{Place, Side, Site, Start, distance_squared};
use crate::tables::Arena;

/// The point of each side's sites in one setup. Those that no group uses are left at the origin.
pub(super) type Sites = [[Fixed; 2]; Site::VARIANTS.len()];

/// Draws the two starts, and then the further towns in turns that a coin begins.
pub(super) fn draw_sites(arena: &Arena, rng: &mut impl Rng) -> [Sites; 2] {
    let mut sites = [Sites::default(); 2];
    let Some(terrain) = arena.scenario().terrain.as_ref().filter(|terrain| !terrain.starts.is_empty()) else {
        return sites;
    };
    if !arena.scenario().has_fog() {
        return sites;
    }
    let mut free: Vec<_> = terrain.towns().map(|(_, at)| at).zip(0..).collect();
    for sites in &mut sites {
        let is_free = |start: &&Start| free.iter().any(|&(at, _)| at == start.at);
        let start = terrain.starts.iter().filter(is_free).choose(rng).expect("there are two starts");
        (sites[Site::Main as usize], sites[Site::Natural as usize]) = (start.at, start.natural);
        free.retain(|&(at, _)| at != start.at && at != start.natural);
    }
    let first = Side::BOTH[usize::from(rng.random::<bool>())];
    for (&site, side) in Site::VARIANTS[2..].iter().flat_map(|site| [(site, first), (site, first.enemy())]) {
        if arena.scenario().groups(side).iter().any(|group| group.at == Place::Site(site)) {
            let sites = &mut sites[side as usize];
            let suits = |&(_, town): &(_, u32)| (arena.atlas.mainland >> town & 1 == 1) != (site == Site::Island);
            let mut options: Vec<_> = free.iter().filter(|town| suits(town) || !free.iter().any(suits)).collect();
            let remoteness = |at| distance_squared(at, sites[Site::Main as usize]);
            options.sort_by(|one, other| remoteness(one.0).total_cmp(&remoteness(other.0)));
            let ranked: Vec<_> = options.into_iter().zip(1..).collect();
            let (&(at, _), _) = *ranked.choose_weighted(rng, |(_, rank)| 1000_u32 / rank).expect("a town is free");
            sites[site as usize] = at;
            free.retain(|&(other, _)| other != at);
        }
    }
    sites
}

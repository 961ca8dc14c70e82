//! The steps by which a genome is pruned.

use std::sync::Arc;

use sim_kernel::control::{Pick, Profile, Retarget};

use super::{Gene, GenePool, Genome, tidied};

impl GenePool {
    /// The genomes that say one thing less than `genome` does about one of the [genes](GenePool::genes).
    pub fn simplifications(&self, genome: &Genome, gene: usize) -> Vec<Genome> {
        match self.gene(gene) {
            Gene::Locus(locus) => {
                simpler_profiles(&genome.profiles[locus]).map(|simpler| genome.with(locus, simpler)).collect()
            }
            Gene::Setting(setting) if genome.settings[setting] == setting.usual() => Vec::new(),
            Gene::Setting(setting) => {
                let mut usual = genome.clone();
                usual.settings[setting] = setting.usual();
                vec![usual]
            }
            Gene::Build(gene) => {
                let tables = genome.build.iter().flat_map(|table| gene.simplifications(table));
                tables.map(|table| Genome { build: Some(Arc::new(table)), ..genome.clone() }).collect()
            }
        }
    }
}

fn simpler_profiles(profile: &Profile) -> impl Iterator<Item = Profile> {
    let without = |index| {
        let mut shorter = profile.clone();
        shorter.validators.remove(index);
        shorter
    };
    let plainer = [
        Profile { pick: Pick::default(), ..profile.clone() },
        Profile { retarget: Retarget::default(), ..profile.clone() },
    ];
    let simpler = (0..profile.validators.len()).rev().map(without).chain(plainer);
    simpler.filter(move |simpler| simpler != profile).map(tidied)
}

//! Replays: fights on one setup, recorded for the player in `web/player.js`.

mod recording;

use std::io::Write;
use std::path::Path;

use anyhow::Result;
use base64::prelude::{BASE64_STANDARD, Engine};
use flate2::Compression;
use flate2::write::GzEncoder;
use populations::Provenance;
use rayon::prelude::*;
use serde::Serialize;
use sim_kernel::briefing::CELL_SIDE;
use sim_kernel::control::Playbook;
use sim_kernel::explain::Reason;
use sim_kernel::scenario::Terrain;
use sim_kernel::{Arena, Fixed, Lineup, Setup, TICKS_PER_SECOND};
use strum::VariantArray;

use crate::templates::render;
pub(crate) use recording::Detail;
use recording::Recording;

/// A playbook, and what the player calls it.
#[derive(Clone)]
pub struct Contestant {
    /// What the player calls it.
    pub label: String,
    /// The playbook.
    pub playbook: Playbook,
}

impl Contestant {
    /// A playbook that a user has referred to. A stock one goes by its own name, and a path by its last part.
    pub fn new(reference: &str, playbook: Playbook) -> Self {
        let last_part =
            || Path::new(reference).file_name().map_or(reference.into(), |name| name.to_string_lossy().into());
        Self { label: playbook.stock_name().map_or_else(last_part, str::to_owned), playbook }
    }
}

/// One setup, played by each of some playbooks against one opponent.
pub struct Showing<'a> {
    /// The scenario.
    pub arena: &'a Arena,
    /// Its draw.
    pub setup: Setup,
    /// Ours, from left to right.
    pub ours: Vec<Contestant>,
    /// Theirs.
    pub theirs: Contestant,
}

/// What the player reads. Points are in cells, with y counted from the south.
#[derive(Serialize)]
struct Reel<'a> {
    size: [u32; 2],
    /// Each run of wall cells within a row, as x, y and length.
    walls: Vec<[usize; 3]>,
    towns: Vec<[Fixed; 2]>,
    has_fog: bool,
    heat_cell_side: u32,
    ticks_per_second: u32,
    /// The words for each reason that a pick can have.
    reasons: Vec<String>,
    opponent: &'a str,
    fights: Vec<Recording<'a>>,
}

#[derive(Serialize)]
struct Page<'a> {
    title: &'a str,
    provenance: String,
    reel: String,
}

impl Showing<'_> {
    /// A page that plays it, and needs nothing else.
    pub fn to_html(&self, title: &str) -> Result<String> {
        let provenance = Provenance::new([&*self.arena.scenario().roster]).to_string();
        render("web/replay.html", &Page { title, provenance, reel: self.reel(Detail::FULL)? })
    }

    pub(crate) fn lineup(&self, ours: &Contestant) -> Result<Lineup<'_>> {
        Ok(Lineup::new(self.arena, std::slice::from_ref(&ours.playbook), std::slice::from_ref(&self.theirs.playbook))?)
    }

    /// The recordings as JSON, gzipped and in base 64.
    pub(crate) fn reel(&self, detail: Detail) -> Result<String> {
        let scenario = self.arena.scenario();
        let reel = Reel {
            size: scenario.size,
            walls: scenario.terrain.iter().flat_map(Terrain::wall_runs).collect(),
            towns: scenario.terrain.iter().flat_map(Terrain::towns).map(|(_, at)| at).collect(),
            has_fog: scenario.has_fog(),
            heat_cell_side: CELL_SIDE,
            ticks_per_second: TICKS_PER_SECOND,
            reasons: Reason::VARIANTS.iter().map(Reason::to_string).collect(),
            opponent: &self.theirs.label,
            fights: self.ours.par_iter().map(|ours| Recording::of(self, ours, detail)).collect::<Result<_>>()?,
        };
        let mut packer = GzEncoder::new(Vec::new(), Compression::new(4));
        packer.write_all(&serde_json::to_vec(&reel)?)?;
        Ok(BASE64_STANDARD.encode(packer.finish()?))
    }
}

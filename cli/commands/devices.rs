//! `devices`.

use std::fmt;

use anyhow::Result;
use clap::Args;
use serde::Serialize;
use sim_kernel::Backend;
use sim_kernel::gpu::Adapter;

use crate::output::{Output, table};

#[derive(Args)]
pub struct Devices {
    #[command(flatten)]
    output: Output,
}

impl Devices {
    pub fn execute(self) -> Result<()> {
        self.output.show(&Machine { adapters: Adapter::all(), auto: Backend::fastest(drop).to_string() })
    }
}

#[derive(Serialize)]
struct Machine {
    adapters: Vec<Adapter>,
    auto: String,
}

impl fmt::Display for Machine {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let row = |Adapter { index, name, api, kind, driver, .. }: &Adapter| {
            [index.to_string(), name.clone(), api.clone(), (*kind).to_owned(), driver.clone()]
        };
        if self.adapters.is_empty() {
            writeln!(formatter, "No GPU adapter was found.")?;
        } else {
            writeln!(
                formatter,
                "{}\n",
                table(["#", "Name", "API", "Kind", "Driver"], 5, self.adapters.iter().map(row))
            )?;
        }
        writeln!(formatter, "`--backend auto` takes the {}.", self.auto)
    }
}

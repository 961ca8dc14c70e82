//! Lending a job's evaluator to an outside optimizer: a line of JSON in, and a line out.

use std::io::{BufRead, Read};

use anyhow::Result;
use populations::{GenePool, Job};
use serde::Deserialize;
use serde_json::{Value, json};
use sim_kernel::control::{Glossary, Playbook};
use sim_kernel::input::{self, InputError, Source};
use sim_kernel::{Purpose, limits};

use crate::{Evaluator, Score, Setups};

/// The most samples that one request may ask for, over all its playbooks.
const MOST_SAMPLES: u64 = 1 << 24;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Request {
    #[serde(default)]
    id: Value,
    #[serde(default)]
    vocabulary: bool,
    playbook: Option<Value>,
    playbooks: Option<Vec<Value>>,
    fights: Option<u64>,
    #[serde(default)]
    first: u32,
    #[serde(default)]
    setups: Stream,
}

#[derive(Clone, Copy, Default, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Stream {
    #[default]
    Training,
    Validation,
    Test,
}

/// Answers each line of `requests` until they end. A bad one gets an `error`; returns how many did.
pub fn serve(
    job: &Job,
    pool: &GenePool,
    evaluator: &mut impl Evaluator,
    mut requests: impl BufRead,
    mut answer: impl FnMut(&str) -> Result<()>,
) -> Result<u64> {
    let (glossary, mut refused) = (job.glossary(), 0);
    for number in 1_u64.. {
        let mut line = Vec::new();
        if requests.by_ref().take(limits::FILE_BYTES + 1).read_until(b'\n', &mut line)? == 0 {
            break;
        }
        if line.len() as u64 > limits::FILE_BYTES && !line.ends_with(b"\n") {
            requests.skip_until(b'\n')?;
        }
        let request = match Source::typed("request", &line) {
            Ok(source) if source.contents().trim().is_empty() => continue,
            source => source.and_then(|source| source.read_json::<Request>()),
        };
        let id = request.as_ref().map_or(Value::Null, |request| request.id.clone());
        let mut reply = match request.and_then(|request| Ok((request.read(job, &glossary)?, request))) {
            Ok((_, request)) if request.vocabulary => vocabulary(pool),
            Ok(((playbooks, setups), request)) => {
                let mut scores: Vec<_> = evaluator.score(&playbooks, &setups)?.iter().map(describe).collect();
                if request.playbook.is_some() { scores.remove(0) } else { json!({ "scores": scores }) }
            }
            Err(error) => {
                refused += 1;
                json!({ "error": format!("line {number}: {error}") })
            }
        };
        if !id.is_null() {
            reply["id"] = id;
        }
        answer(&reply.to_string())?;
    }
    Ok(refused)
}

impl Request {
    fn read(&self, job: &Job, glossary: &Glossary) -> input::Result<(Vec<Playbook>, Setups)> {
        let given = match (&self.playbook, &self.playbooks, self.vocabulary) {
            (Some(one), None, false) => std::slice::from_ref(one),
            (None, Some(several), false) if !several.is_empty() => several,
            (None, None, true) => &[],
            _ => return Err(InputError::new("give one of `playbook`, `playbooks` and `vocabulary`")),
        };
        let (purpose, usual) = match self.setups {
            Stream::Training => (Purpose::Training, job.fights),
            Stream::Validation => (Purpose::Validation, job.validation_fights),
            Stream::Test => (Purpose::Test, job.test_fights),
        };
        let (fights, most) = (self.fights.unwrap_or(usual), MOST_SAMPLES / given.len().max(1) as u64);
        if !(1..=most).contains(&fights) {
            return Err(InputError::new(format!("`fights` cannot be {fights}")).help(format!("give 1 to {most}")));
        }
        let playbooks =
            given.iter().map(|playbook| read_playbook(playbook, job, glossary)).collect::<input::Result<_>>()?;
        Ok((playbooks, Setups::new(purpose, self.first.into()..u64::from(self.first) + fights)))
    }
}

/// A playbook is a name, as on the command line, or what its file would hold.
fn read_playbook(given: &Value, job: &Job, glossary: &Glossary) -> input::Result<Playbook> {
    let playbook = match given {
        Value::String(name) => populations::run::find_playbook(name, Some("".as_ref()), glossary)?,
        table => {
            let text = toml::to_string(table).map_err(|error| InputError::new(format!("not a playbook: {error}")))?;
            Source::text("playbook", &text).read(|document| Playbook::read(document, glossary))?
        }
    };
    job.all_scenarios().try_for_each(|scenario| playbook.check(scenario))?;
    Ok(playbook)
}

fn describe(score: &Score) -> Value {
    let margin = score.margin();
    json!({ "margin": margin.mean(), "margin_ci95": margin.ci95(1.0), "fights": score.fights, "wins": score.wins })
}

fn vocabulary(pool: &GenePool) -> Value {
    let loci = pool.loci().iter().take(pool.free_loci());
    let profiles = loci.map(|locus| json!({ "entry": locus.entry(), "slot": locus.slot(), "words": locus.words() }));
    let settings = pool.settings().map(|(setting, values)| {
        let ([section, key], values) = (setting.path(), values.into_iter().map(|value| setting.stated(value)));
        json!({ "path": [&setting.part().to_string(), section, key], "values": values.collect::<Vec<_>>() })
    });
    json!({ "profiles": profiles.collect::<Vec<_>>(), "settings": settings.collect::<Vec<_>>() })
}

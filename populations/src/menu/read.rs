//! Reading the JSON export back.

use std::path::Path;

use indexmap::IndexMap;
use sim_kernel::control::*;
use sim_kernel::input::{Result, Source, Table, Value};
use sim_kernel::roster::Roster;
use sim_kernel::{Fixed, limits, names};

use super::{Assignment, Menu, Owner, ValidatorFields};

const MOST_PRESETS: usize = 4096;
const LONGEST_DESCRIPTION: usize = 1000;

#[rustfmt::skip]
const KEYS: &[&str] = &[
    "$schema", "rosters", "rules", "scan_period", "usual_scan_period", "presets", "defaults", "skills", "scouting", "build",
];
const DEFAULT_KEYS: &[&str] = &["for", "spawner", "unit", "game_id", "slot", "preset"];
const PRESET_KEYS: &[&str] =
    &["name", "description", "scan_radius", "sort", "pick", "retarget", "retaliate", "validators"];
#[rustfmt::skip]
const VALIDATOR_KEYS: &[&str] = &[
    "sentence", "allegiance", "negated", "type", "property", "operator", "value", "percent", "caster_property",
    "attribute", "unit", "trait",
];

/// What a file holds.
struct Contents {
    /// By folded name.
    presets: IndexMap<String, Preset>,
    /// Each as an entry, a slot and a preset's name.
    defaults: Vec<[String; 3]>,
    playbook: Playbook,
    usual_scan_period: Option<u32>,
}

impl Menu {
    /// Whether a path is that of a JSON export.
    pub fn is_named_by(path: &Path) -> bool {
        path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("json"))
    }

    /// Reads a JSON export. Its presets keep their names, and those that nobody starts with stay on the menu.
    /// Unless a `roster` is given, it must have been made with the standard one.
    pub fn read(path: &Path, roster: Option<&Roster>) -> Result<Self> {
        let standard = Roster::standard();
        let (roster, assumed) = roster.map_or((&*standard, Some(&*standard)), |given| (given, None));
        let Contents { presets, defaults, playbook, usual_scan_period } =
            Contents::open(path, &Glossary::of_roster(roster), assumed)?;
        let assign = |[entry, slot, preset]: [String; 3]| Assignment { owner: Owner::of(&entry, roster), slot, preset };
        let (defaults, usual) = (defaults.into_iter().map(assign).collect(), Self::new(&playbook, [roster]));
        let presets = presets.into_values().collect();
        Ok(Self { presets, defaults, usual_scan_period: usual_scan_period.unwrap_or(usual.usual_scan_period), ..usual })
    }

    /// The playbook in which each unit has the preset that it starts with in a JSON export.
    pub(crate) fn read_playbook(path: &Path, glossary: &Glossary) -> Result<Playbook> {
        Ok(Contents::open(path, glossary, None)?.playbook)
    }
}

impl Contents {
    /// The file must agree with a roster that was only `assumed`.
    fn open(path: &Path, glossary: &Glossary, assumed: Option<&Roster>) -> Result<Self> {
        Source::open(path)?.walk_json(|document| {
            let table = document.document(KEYS)?;
            assumed.map(|roster| check_roster(&table, roster)).transpose()?;
            let read_period = |key| table.read(key, |period| period.whole(limits::SCAN_PERIOD));
            let (scan_period, usual_scan_period) = (read_period("scan_period")?, read_period("usual_scan_period")?);
            let build = table.read("build", |build| BuildTable::read(build, glossary))?.map(Into::into);
            let playbook = Playbook { scan_period, build, settings: Settings::read(&table)?, ..Playbook::default() };
            let mut contents = Self { presets: IndexMap::new(), defaults: Vec::new(), playbook, usual_scan_period };
            table.require("presets")?.filled_list(MOST_PRESETS, |preset| contents.add_preset(preset, glossary))?;
            let defaults = table.require("defaults")?;
            defaults.list(usize::MAX, |default| contents.add_default(default, glossary))?;
            if !contents.has(DEFAULT_ENTRY, ATTACK_SLOT) {
                let help = r#"add { "for": "default", "slot": "attack", "preset": … }"#;
                return Err(defaults.error("no preset is given for all other units", help));
            }
            Ok(contents)
        })
    }

    fn has(&self, entry: &str, slot: &str) -> bool {
        self.playbook.profiles.get(entry).is_some_and(|slots| slots.contains_key(slot))
    }

    fn add_preset(&mut self, value: Value<'_>, glossary: &Glossary) -> Result<()> {
        let table = value.table(PRESET_KEYS)?;
        let name = table.require("name")?.name()?;
        if self.presets.contains_key(&names::fold(&name)) {
            return Err(value.error(format!("two presets are called `{name}`"), "rename one"));
        }
        let description = table.read("description", |text| text.prose(LONGEST_DESCRIPTION))?;
        let validators = |list: Value<'_>| list.list(limits::VALIDATORS, |item| read_validator(item, glossary));
        let profile = Profile {
            scan_radius: table.read("scan_radius", read_radius)?.unwrap_or_default(),
            validators: table.read("validators", validators)?.unwrap_or_default(),
            ..Profile::default().with_manners(&table)?
        };
        self.presets.insert(names::fold(&name), Preset { name, description: description.unwrap_or_default(), profile });
        Ok(())
    }

    fn add_default(&mut self, value: Value<'_>, glossary: &Glossary) -> Result<()> {
        let table = value.table(DEFAULT_KEYS)?;
        let entry = self.read_owner(&table, glossary)?;
        let (slot, allegiance) = table.require("slot")?.parsed(|typed| glossary.slot(&entry, typed))?;
        let preset = table.require("preset")?.parsed(|typed| {
            self.presets.get(&names::fold(typed)).ok_or_else(|| names::unknown("preset", typed, self.presets.values()))
        })?;
        if self.has(&entry, slot) {
            return Err(value.error(format!("the {slot} of `{entry}` is given twice"), "keep one of them"));
        }
        self.playbook.set(&entry, slot, preset.profile.toward(allegiance));
        self.defaults.push([entry, slot.to_owned(), preset.name.clone()]);
        Ok(())
    }

    fn read_owner(&mut self, table: &Table<'_>, glossary: &Glossary) -> Result<String> {
        let owner =
            table.require("for")?.parsed(|typed| names::choose("owner", typed, ["spawner", "unit", DEFAULT_ENTRY]))?;
        if let Some(stray) = ["spawner", "unit"].into_iter().filter(|&key| key != owner).find_map(|key| table.get(key))
        {
            return Err(
                stray.error(format!("this means nothing beside \"for\": \"{owner}\""), "remove it, or change `for`")
            );
        }
        match owner {
            "spawner" => {
                let spawner = table.require("spawner")?;
                let name = spawner.name()?;
                self.playbook.spawners.insert(name.clone());
                if self.playbook.spawners.len() > limits::SPAWNERS {
                    let message = format!("the file is over the limit of {} spawners", limits::SPAWNERS);
                    return Err(spawner.error(message, "leave some out"));
                }
                Ok(name)
            }
            "unit" => table.require("unit")?.parsed(|typed| glossary.unit(typed).map(str::to_owned)),
            default => Ok(default.to_owned()),
        }
    }
}

/// The file names its rosters but does not hold them, and with another one an export would have wrong ids.
fn check_roster(table: &Table<'_>, roster: &Roster) -> Result<()> {
    let agrees = |given: Option<Value<'_>>, own: &str| match given {
        Some(given) if given.text()? != own => Err(given.error(
            format!("the file was made with another roster: the one in use has `{own}` here"),
            "give the roster that the file was made with as `--roster`, and change ids there",
        )),
        _ => Ok(()),
    };
    let labels = table
        .read("rosters", |list| list.list(usize::MAX, |label| label.table(&["name", "patch"])?.require("name")))?;
    let labels = labels.unwrap_or_default();
    let own = labels.iter().find(|name| name.as_text() == Some(&roster.name));
    agrees(own.or(labels.first()).copied(), &roster.name)?;
    let check_id = |default: Value<'_>| {
        let table = default.table(DEFAULT_KEYS)?;
        let unit = table.read("unit", |unit| unit.parsed(|typed| roster.unit(typed)))?;
        unit.map_or(Ok(()), |unit| agrees(table.get("game_id"), &unit.game_id))
    };
    table.require("defaults")?.list(usize::MAX, check_id).map(drop)
}

fn read_radius(value: Value<'_>) -> Result<ScanRadius> {
    let table = value.table(&["from", "cells"])?;
    let (base, most) = (table.require("from")?.variant()?, *limits::SCAN_RADIUS.end());
    let least = if base == RadiusBase::Edge { 0.0 } else { -most };
    Ok(ScanRadius { base, offset: table.read("cells", |cells| cells.number(least..=most))?.unwrap_or(Fixed::ZERO) })
}

/// The sentence counts. Fields beside it must say the same, since we cannot know which of the two was edited.
fn read_validator(value: Value<'_>, glossary: &Glossary) -> Result<Validator> {
    let table = value.table(VALIDATOR_KEYS)?;
    let validator = table.require("sentence")?.parsed(|text| Validator::parse(text, glossary, Allegiance::Enemy))?;
    let fields = serde_json::to_value(ValidatorFields::from(&validator)).expect("every key is text");
    for (key, given) in VALIDATOR_KEYS[1..].iter().filter_map(|&key| Some((key, table.get(key)?))) {
        let agrees = match &fields[key] {
            serde_json::Value::String(text) => names::same(text, given.text()?),
            serde_json::Value::Bool(truth) => *truth == given.truth()?,
            number => number.as_f64().map(Fixed::nearest) == Some(given.number(limits::THRESHOLD)?),
        };
        if !agrees {
            let message = format!("`{key}` does not agree with the sentence `{validator}`");
            return Err(given.error(message, "change both, or keep only `sentence`"));
        }
    }
    Ok(validator)
}

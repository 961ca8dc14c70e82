//! Names for evolved profiles that say what they do, such as "Target Wounded Casters".

use indexmap::IndexMap;
use sim_kernel::Fixed;
use sim_kernel::control::*;
use sim_kernel::names;

/// The words of a name, at most, besides its verb.
const MOST_WORDS: usize = 3;
/// The units that a description lists by name.
const MOST_OWNERS: usize = 4;

/// A preset of a playbook, and the entries and slots that start with it.
#[derive(Clone, Debug)]
pub struct Dish {
    /// Its name, its rules and when to use it.
    pub preset: Preset,
    /// Each as an entry and a slot.
    pub owners: Vec<(String, String)>,
}

/// One for each distinct profile of a playbook, the most used first. A stock preset keeps its name.
pub fn dishes(playbook: &Playbook) -> Vec<Dish> {
    let mut owners = IndexMap::<&Profile, Vec<_>>::new();
    for (entry, slots) in &playbook.profiles {
        for (slot, profile) in slots {
            owners.entry(profile).or_default().push((entry.clone(), slot.clone()));
        }
    }
    owners.sort_by(|_, one, _, other| other.len().cmp(&one.len()));
    let mut dishes: Vec<Dish> = Vec::new();
    for (profile, owners) in owners {
        let allegiance = profile.validators.first().map_or(Allegiance::Enemy, |validator| validator.allegiance);
        let taken = || dishes.iter().map(|dish| &dish.preset).chain(Preset::stock());
        let is_free = |name: &String| names::find(name, taken()).is_none();
        let name = match Preset::with_profile(profile) {
            Some(stock) => stock.name.clone(),
            None => names_for(profile, allegiance).find(is_free).expect("numbers do not run out"),
        };
        let preset = Preset { name, description: when_to_use(profile, &owners), profile: profile.clone() };
        dishes.push(Dish { preset, owners });
    }
    dishes
}

/// Ever more exact names.
fn names_for(profile: &Profile, allegiance: Allegiance) -> impl Iterator<Item = String> {
    let verb = if allegiance == Allegiance::Enemy { "Target" } else { "Support" };
    let plain = format!("{verb} {}", subject(profile));
    let within = match (profile.scan_radius.base, profile.scan_radius.offset) {
        (RadiusBase::Range, Fixed::ZERO) => "in Range".to_owned(),
        (RadiusBase::Range, cells) if cells > Fixed::ZERO => format!("to Range + {cells}"),
        _ => "Nearby".to_owned(),
    };
    let exact = format!("{plain} {within}");
    [plain, exact.clone()].into_iter().chain((2..).map(move |number| format!("{exact} {number}")))
}

/// Adjectives, and then a noun if there is one. Sorts for which any validator will do join theirs with "or".
fn subject(profile: &Profile) -> String {
    let mut words: Vec<Word> = Vec::new();
    for word in profile.validators.iter().map(word_for) {
        // One place is kept for the pick.
        if !words.contains(&word) && words.len() < MOST_WORDS - 1 {
            words.push(word);
        }
    }
    words.sort_by_key(|word| matches!(word, Word::Noun(_)));
    let is_either = matches!(profile.sort, Sort::Distance | Sort::Hunter) || matches!(words[..], [Word::Noun(_), _]);
    let picked = match profile.pick {
        Pick::Closest => words.is_empty().then_some("Closest"),
        Pick::Lowest(property) => Some(adjectives(property)[0]),
        Pick::Highest(property) => Some(adjectives(property)[1]),
        Pick::LowestThreat => Some("Harmless"),
        Pick::HighestThreat => Some("Deadly"),
    };
    let texts: Vec<_> = words.iter().map(|(Word::Adjective(text) | Word::Noun(text))| text.as_str()).collect();
    let ranked = texts.join(if is_either { " or " } else { " " });
    let picked = picked.filter(|picked| !texts.contains(picked));
    [picked.unwrap_or_default(), &ranked].join(" ").trim().to_owned()
}

#[derive(PartialEq)]
enum Word {
    Adjective(String),
    Noun(String),
}

fn word_for(validator: &Validator) -> Word {
    let negation = if validator.negated { "Non-" } else { "" };
    let adjective = |text: &str| Word::Adjective(format!("{negation}{text}"));
    let noun = |text: &str| Word::Noun(format!("{negation}{text}"));
    match &validator.condition {
        Condition::Attribute(attribute) => adjective(attribute),
        Condition::Unit(key) => noun(&names::spaced(key)),
        Condition::Trait(Trait::Flying) => adjective("Air"),
        Condition::Trait(Trait::AttacksGround) => adjective("Anti-Ground"),
        Condition::Trait(Trait::AttacksAir) => adjective("Anti-Air"),
        Condition::Trait(Trait::DoesAoe) => adjective("Splash"),
        Condition::Trait(Trait::ThreatensCaster) => noun("Threats"),
        Condition::Trait(kind @ (Trait::Caster | Trait::Detector | Trait::Healer)) => noun(&format!("{kind}s")),
        Condition::Trait(other) => adjective(&other.to_string()),
        &Condition::Value { property, operator, operand, .. } => {
            let is_high = operator.accepts(std::cmp::Ordering::Greater) != validator.negated;
            Word::Adjective(
                match (property, operand, is_high) {
                    (_, Operand::Caster(Property::Damage), false) if property != Property::Damage => "Killable",
                    (Property::ExpectedVitality, Operand::Number(Fixed::ZERO), _) => {
                        ["Doomed", "Surviving"][usize::from(is_high)]
                    }
                    _ => adjectives(property)[usize::from(is_high)],
                }
                .to_owned(),
            )
        }
    }
}

/// For units that have little of a property, and for those that have much.
fn adjectives(property: Property) -> [&'static str; 2] {
    match property {
        Property::CurrentHealth | Property::CurrentVitality => ["Wounded", "Healthy"],
        Property::ExpectedVitality => ["Dying", "Healthy"],
        Property::CurrentShields | Property::MaxShields => ["Unshielded", "Shielded"],
        Property::CurrentEnergy | Property::MaxEnergy => ["Drained", "Charged"],
        Property::MaxHealth => ["Frail", "Sturdy"],
        Property::Cost => ["Cheap", "Costly"],
        Property::MoveSpeed => ["Slow", "Fast"],
        Property::Armor => ["Soft", "Plated"],
        Property::Damage | Property::DamagePerSecond => ["Light-Hitting", "Hard-Hitting"],
        Property::Range => ["Short-Range", "Long-Range"],
        Property::AttackPriority => ["Low-Priority", "High-Priority"],
        Property::Distance => ["Near", "Distant"],
        Property::Crowd => ["Lone", "Clumped"],
        Property::DamageFromCaster => ["Resistant", "Vulnerable"],
    }
}

fn when_to_use(profile: &Profile, owners: &[(String, String)]) -> String {
    let label = |(entry, slot): &(String, String)| match (entry.as_str(), slot.as_str()) {
        (DEFAULT_ENTRY, ATTACK_SLOT) => "any unit without its own".to_owned(),
        (entry, ATTACK_SLOT) => names::spaced(entry),
        (entry, slot) => format!("{}'s {}", names::spaced(entry), names::spaced(slot)),
    };
    let listed: Vec<_> = owners.iter().take(MOST_OWNERS).map(label).collect();
    let more = owners.len().checked_sub(MOST_OWNERS + 1).map(|more| format!(" and {} more", more + 1));
    let stance = match (profile.scan_radius.base, profile.scan_radius.offset) {
        (RadiusBase::Range, cells) if cells <= Fixed::ZERO => "but are not worth a step".to_owned(),
        (RadiusBase::Range, cells) => format!("and are worth walking up to {cells} beyond range"),
        (RadiusBase::Edge, cells) => format!("anywhere within {cells} cells"),
        (RadiusBase::Acquire, _) => "among all that a unit would notice anyway".to_owned(),
    };
    let (subject, owners) = (subject(profile), listed.join(", ") + &more.unwrap_or_default());
    let own = || format!("Use it when {subject} targets come first, {stance}.");
    let purpose = Preset::with_profile(profile).map_or_else(own, |stock| stock.description.clone());
    format!("{purpose} The default for {owners}.")
}

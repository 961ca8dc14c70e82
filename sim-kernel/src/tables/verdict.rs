//! Reducing a validator, for one pair of unit types, to the least work that a scan must do.

use super::layout::*;
use crate::Fixed;
use crate::control::{Condition, Operand, Operator, Pair, Property, Validator};

/// What is left of a validator once both unit types are known.
pub(super) enum Verdict {
    /// Nothing: it always or never passes.
    Known(bool),
    /// A test of the candidate alone, made once for all the casters that share the rule.
    Interval(Interval),
    /// A test that each caster makes for itself.
    Comparison(Comparison),
}

/// The verdict on a candidate, which sets `bit` when it passes.
pub(super) fn verdict(validator: &Validator, pair: Pair<'_>, bit: u32) -> Verdict {
    let holds = match &validator.condition {
        Condition::Attribute(attribute) => pair.unit.attributes.contains(attribute),
        Condition::Unit(key) => pair.unit.name == *key,
        Condition::Trait(wanted) => pair.has(*wanted),
        &Condition::Value { property, operator, operand, percent } => {
            let operator = if validator.negated { operator.opposite() } else { operator };
            let left = Term::of(pair, property, percent);
            let right = match operand {
                Operand::Caster(own) => Term::of(pair.reversed(), own, percent),
                Operand::Number(number) => {
                    let whole = if percent { Fixed::whole(100).bits() } else { 1 };
                    Term { gauge: GAUGE_CONSTANT, scale: number.bits(), divisor: whole }
                }
            };
            return compare(left, operator, right, bit);
        }
    };
    Verdict::Known(holds != validator.negated)
}

impl Validator {
    /// Whether a candidate passes, if the two units' types alone decide that.
    pub fn foregone(&self, pair: Pair<'_>) -> Option<bool> {
        match verdict(self, pair, 1) {
            Verdict::Known(passes) => Some(passes),
            Verdict::Interval(_) | Verdict::Comparison(_) => None,
        }
    }
}

impl Property {
    /// Whether it can change during a fight.
    pub fn can_change(self) -> bool {
        gauge(self) != GAUGE_CONSTANT
    }
}

/// One side of a comparison: `gauge * scale / divisor`.
#[derive(Clone, Copy)]
pub(super) struct Term {
    pub gauge: u32,
    pub scale: u32,
    divisor: u32,
}

impl Term {
    pub fn of(pair: Pair<'_>, property: Property, percent: bool) -> Self {
        if let Some(constant) = pair.constant(property) {
            return Self { gauge: GAUGE_CONSTANT, scale: constant.bits(), divisor: 1 };
        }
        let full = property.full(pair.unit).filter(|_| percent);
        Self { gauge: gauge(property), scale: 1, divisor: full.map_or(1, Fixed::bits) }
    }

    /// Lengths are held to the nearest step, so a constant that is compared with one is too.
    /// That makes "Distance at most Caster Range" mean exactly "in range".
    fn beside(self, other: Self) -> Self {
        if self.gauge == GAUGE_CONSTANT && other.gauge == GAUGE_DISTANCE {
            Self { scale: Fixed(self.scale.into()).steps().saturating_mul(STEP_LENGTH), ..self }
        } else {
            self
        }
    }
}

/// The gauge that follows a property, or `GAUGE_CONSTANT` if it never changes.
pub(super) fn gauge(property: Property) -> u32 {
    match property {
        Property::CurrentHealth => GAUGE_HEALTH,
        Property::CurrentShields => GAUGE_SHIELDS,
        Property::CurrentEnergy => GAUGE_ENERGY,
        Property::CurrentVitality => GAUGE_VITALITY,
        Property::ExpectedVitality => GAUGE_EXPECTED,
        Property::Crowd => GAUGE_CROWD,
        Property::Distance => GAUGE_DISTANCE,
        _ => GAUGE_CONSTANT,
    }
}

fn compare(left: Term, operator: Operator, right: Term, bit: u32) -> Verdict {
    let (left, right) = (left.beside(right), right.beside(left));
    let scale = u64::from(left.scale) * u64::from(right.divisor);
    let caster_scale = u64::from(right.scale) * u64::from(left.divisor);
    match (left.gauge, right.gauge) {
        (GAUGE_CONSTANT, GAUGE_CONSTANT) => Verdict::Known(operator.accepts(scale.cmp(&caster_scale))),
        (gauge @ ..STORED_GAUGES, GAUGE_CONSTANT) => interval(gauge, operator, caster_scale, scale, bit),
        // Here each product has a factor of 0 or 1, so it still fits a word.
        (gauge, caster_gauge) => Verdict::Comparison(Comparison {
            bit,
            accepts: operator as u32,
            gauge,
            scale: scale as u32,
            caster_gauge,
            caster_scale: caster_scale as u32,
        }),
    }
}

/// The whole values of a gauge that stand in `operator` to `numerator / denominator`.
fn interval(gauge: u32, operator: Operator, numerator: u64, denominator: u64, bit: u32) -> Verdict {
    const END: u64 = 1 << 32;
    // The values from `equal` up to `greater` are equal to it; there is one such, or none.
    let equal = numerator.div_ceil(denominator).min(END - 1);
    let greater = (numerator / denominator + 1).min(END - 1);
    let (low, end) = match operator {
        Operator::Less => (0, equal),
        Operator::AtMost => (0, greater),
        Operator::Equal => (equal, greater),
        Operator::NotEqual => (greater, equal + END),
        Operator::AtLeast => (equal, END),
        Operator::Greater => (greater, END),
    };
    match end - low {
        0 => Verdict::Known(false),
        END => Verdict::Known(true),
        count => Verdict::Interval(Interval { bit, gauge, low: low as u32, span: (count - 1) as u32 }),
    }
}

//! The units' state, held by field so that a squad can read one field of all its members at once.

use super::slots::PerSlot;
use crate::tables::{Kind, Unit};

macro_rules! by_field {
    ($(#[$doc:meta])* struct $name:ident of $row:ident { $($field:ident: $type:ty),* $(,)? } $(fn $get:ident)?) => {
        $(#[$doc])*
        #[derive(Clone, Default)]
        pub(crate) struct $name {
            $(pub $field: PerSlot<$type>),*
        }

        impl $name {
            pub fn set(&mut self, slot: u32, row: &$row) {
                $(self.$field[slot] = row.$field;)*
            }

            by_field!(@get $($get)? $row { $($field),* });
        }
    };
    (@get $row:ident { $($field:ident),* }) => {};
    (@get $get:ident $row:ident { $($field:ident),* }) => {
        #[inline(always)]
        pub fn $get(&self, slot: u32) -> $row {
            $row { $($field: self.$field[slot]),* }
        }
    };
}

by_field! {
    /// A [`Unit`] for each slot.
    struct Units of Unit {
        x: i32, y: i32, kind: u32, health: u32, shields: u32, energy: u32, stream: u32, hurt_at: i32,
        quarry: u32, quarry_weapon: u32, quarry_reach: u32, is_locked: u32, is_provoked: u32, attacker: u32,
        victim: u32, weapon: u32, hits_made: u32, attack_start: u32, ready_at: u32, missiles_in_flight: u32,
        is_walking: u32, detour: i32, heading_x: i32, heading_y: i32,
    }
    fn get
}

by_field! {
    /// How each slot's [`Kind`] regenerates.
    struct Pools of Kind {
        max_health: u32, health_regen: u32, health_regen_delay: u32,
        max_shields: u32, shield_regen: u32, shield_regen_delay: u32,
        max_energy: u32, energy_regen: u32,
    }
}

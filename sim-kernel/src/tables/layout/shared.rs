//! Macros that declare a struct or constant once, for Rust and for WGSL.

/// A type that has a WGSL counterpart with the same layout.
pub(crate) trait Wgsl {
    /// Its name in WGSL.
    fn wgsl_type() -> String;
}

impl Wgsl for u32 {
    fn wgsl_type() -> String {
        "u32".to_owned()
    }
}

impl Wgsl for i32 {
    fn wgsl_type() -> String {
        "i32".to_owned()
    }
}

impl<T: Wgsl, const N: usize> Wgsl for [T; N] {
    fn wgsl_type() -> String {
        format!("array<{}, {N}>", T::wgsl_type())
    }
}

/// A shared struct, as Rust lays it out.
pub(crate) struct Layout {
    pub name: &'static str,
    pub size: usize,
    pub fields: Vec<Field>,
}

/// One field of a shared struct.
pub(crate) struct Field {
    pub name: &'static str,
    pub wgsl_type: String,
    pub offset: usize,
}

impl Layout {
    /// Its declaration in WGSL, with each field pinned to its size in Rust.
    pub fn wgsl(&self) -> String {
        let ends = self.fields.iter().skip(1).map(|field| field.offset).chain([self.size]);
        let declare = |(field, end): (&Field, usize)| {
            format!("    @size({}) {}: {},\n", end - field.offset, field.name, field.wgsl_type)
        };
        format!("struct {} {{\n{}}}\n", self.name, self.fields.iter().zip(ends).map(declare).collect::<String>())
    }
}

/// Declares structs, and `layouts()`, which describes them.
macro_rules! shared_structs {
    ($($(#[$doc:meta])* $visibility:vis struct $name:ident { $($(#[$field_doc:meta])* $field:ident: $type:ty,)* })*) => {
        $(
            $(#[$doc])*
            #[repr(C)]
            #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, bytemuck::Pod, bytemuck::Zeroable)]
            $visibility struct $name { $($(#[$field_doc])* pub $field: $type,)* }

            impl super::shared::Wgsl for $name {
                fn wgsl_type() -> String {
                    stringify!($name).to_owned()
                }
            }
        )*

        pub(crate) fn layouts() -> Vec<super::shared::Layout> {
            use super::shared::{Field, Layout, Wgsl};
            vec![$(Layout {
                name: stringify!($name),
                size: size_of::<$name>(),
                fields: vec![$(Field {
                    name: stringify!($field),
                    wgsl_type: <$type>::wgsl_type(),
                    offset: std::mem::offset_of!($name, $field),
                }),*],
            }),*]
        }
    };
}

/// Declares constants, and `wgsl_constants()`, which declares them in WGSL.
macro_rules! shared_constants {
    ($($(#[$doc:meta])* const $name:ident: $type:ty = $value:expr;)*) => {
        $($(#[$doc])* pub(crate) const $name: $type = $value;)*

        pub(crate) fn wgsl_constants() -> String {
            [$(format!("const {}: {} = {};\n", stringify!($name), stringify!($type), $name)),*].concat()
        }
    };
}

pub(super) use {shared_constants, shared_structs};

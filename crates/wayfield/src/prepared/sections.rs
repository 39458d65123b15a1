//! Tables as runs of bytes, for saving.

/// Gives a struct whose fields are vectors of plain data a byte section for each of them.
macro_rules! impl_sections {
    ($name:ident: $($field:ident),+) => {
        impl $name {
            pub(crate) fn sections(&self) -> Vec<&[u8]> {
                let Self { $($field),+ } = self;
                vec![$(bytemuck::cast_slice($field)),+]
            }

            pub(crate) fn from_sections(sections: &[&[u8]]) -> Option<Self> {
                let &[$($field),+] = sections else { return None };
                Some(Self { $($field: $crate::memory::read($field)),+ })
            }
        }
    };
}

pub(crate) use impl_sections;

//! The pages of the manual, as doctests. A published crate cannot reach them.

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;

#[cfg(doctest)]
#[doc = include_str!("../docs/crowds.md")]
struct Crowds;

#[cfg(doctest)]
#[doc = include_str!("../docs/examples.md")]
struct Examples;

#[cfg(doctest)]
#[doc = include_str!("../docs/prepared.md")]
struct Prepared;

#[cfg(doctest)]
#[doc = include_str!("../docs/queries.md")]
struct Queries;

#[cfg(doctest)]
#[doc = include_str!("../docs/sweeps.md")]
struct Sweeps;

#[cfg(doctest)]
#[doc = include_str!("../docs/worlds.md")]
struct Worlds;

//! The maps and queries that a benchmark runs on.

use std::{env, fs, path::PathBuf, process::Command};

use anyhow::{Context, Result};
use rand::seq::SliceRandom;
use wayfield::{Finder, Grid, Moves, Query};
use wayfield_gen::{Blocks, City, Places, World, random::stream};
use wayfield_io::{LoadOptions, Trip, load, load_trips};

/// What the fastest research code takes on a map, in microseconds on the reference machine.
#[derive(Clone, Copy, Debug)]
pub struct Peer {
    /// The yardstick program on that machine.
    yardstick: f64,
    /// The fastest that needs no preparation.
    pub live: f64,
    /// JPS+.
    pub jps_plus: f64,
    /// The fastest of all.
    pub prepared: f64,
}

/// A map with its queries.
#[derive(Clone, Debug)]
pub struct Case {
    /// The name of its file, or of its generator and size.
    pub name: String,
    /// The map.
    pub grid: Grid,
    /// In the file's order.
    pub trips: Vec<Trip>,
    /// Its file, and the peers' times on it, where they are known.
    peer: Option<(PathBuf, Peer)>,
}

impl Case {
    /// A generated world with `count` random connected pairs.
    pub fn generated(name: &str, world: World, count: usize) -> Result<Self> {
        let (places, mut random) =
            (Places::new(&Finder::new(world.grid.clone())), stream(1, "trips", 0));
        let trip =
            |_| places.pair(&mut random).map(|(start, goal)| Trip { start, goal, optimum: None });
        let trips = (0..count).map(trip).collect::<Result<_, _>>()?;
        Ok(Self { name: name.into(), grid: world.grid, trips, peer: None })
    }

    /// The peers' times, where they are known. If `$YARDSTICK` names the yardstick program of the
    /// reference data, it runs now, and the times are scaled to this machine.
    pub fn peer(&self) -> Result<Option<Peer>> {
        let (Some((map, peer)), Some(program)) = (&self.peer, env::var_os("YARDSTICK")) else {
            return Ok(self.peer.as_ref().map(|&(_, peer)| peer));
        };
        let printed = Command::new(program).arg(map).output().context("running $YARDSTICK")?.stdout;
        let yardstick: f64 = String::from_utf8(printed)?.trim().parse()?;
        let [live, jps_plus, prepared] =
            [peer.live, peer.jps_plus, peer.prepared].map(|time| time * yardstick / peer.yardstick);
        Ok(Some(Peer { yardstick, live, jps_plus, prepared }))
    }

    /// Its queries, shuffled.
    pub fn queries(&self, moves: Moves) -> Vec<Query> {
        let mut queries: Vec<Query> =
            self.trips.iter().map(|trip| Query::new(trip.start, trip.goal).moves(moves)).collect();
        queries.shuffle(&mut stream(0, "bench", 0));
        queries
    }

    /// Fails unless `finder` gives every length that the file publishes.
    pub fn check(&self, finder: &Finder) -> Result<()> {
        let answers = finder.find_many(
            &self
                .trips
                .iter()
                .map(|trip| Query::new(trip.start, trip.goal).waypoints_only())
                .collect::<Vec<_>>(),
        );
        for (trip, answer) in self.trips.iter().zip(answers) {
            let cost = answer?.context("no route")?.cost();
            // Some published lengths have only six significant digits.
            let is_right =
                trip.optimum.is_none_or(|optimum| (cost - optimum).abs() <= 1e-5 * optimum);
            anyhow::ensure!(is_right, "{}: {trip:?} costs {cost}", self.name);
        }
        Ok(())
    }
}

/// The cases that the command line names: those whose name holds one of its words, or all.
///
/// The reference maps are read from the folder `$SHARED` (default `../shared`), if it is there.
#[derive(Debug)]
pub struct Selection {
    shared: PathBuf,
    words: Vec<String>,
}

impl Selection {
    /// Reads the command line and the environment.
    pub fn from_args() -> Self {
        let shared = env::var_os("SHARED").map_or_else(|| "../shared".into(), PathBuf::from);
        Self { shared, words: env::args().skip(1).collect() }
    }

    /// Whether the case `name` is to run.
    pub fn wants(&self, name: &str) -> bool {
        self.words.is_empty() || self.words.iter().any(|word| name.contains(word.as_str()))
    }

    /// The reference maps, those with peers first, then a generated city and blocks world.
    pub fn cases(&self) -> Result<Vec<Case>> {
        let mut cases = if self.shared.is_dir() { self.reference_cases()? } else { Vec::new() };
        cases.sort_by_key(|case| (case.peer.is_none(), case.name.to_lowercase()));
        cases.extend(self.generated_cases(1024, 500)?);
        Ok(cases)
    }

    /// A city and a blocks world with default settings, each `side` cells a side.
    pub fn generated_cases(&self, side: usize, queries: usize) -> Result<Vec<Case>> {
        let (city, blocks, mut cases) =
            (format!("city-{side}"), format!("blocks-{side}"), Vec::new());
        if self.wants(&city) {
            cases.push(Case::generated(
                &city,
                City { width: side, height: side, ..City::default() }.generate(1)?,
                queries,
            )?);
        }
        if self.wants(&blocks) {
            cases.push(Case::generated(
                &blocks,
                Blocks { width: side, height: side, ..Blocks::default() }.generate(1)?,
                queries,
            )?);
        }
        Ok(cases)
    }

    /// The map `name` in one folder of the reference data, with its queries.
    pub fn reference(&self, folder: &str, name: &str) -> Result<Case> {
        let path = self.shared.join(folder).join(format!("{name}.map"));
        let grid = load(&path, &LoadOptions::default())?.grid;
        let trips = load_trips(path.with_extension("map.scen"), &grid, &(&grid).into())?;
        Ok(Case { name: name.into(), grid, trips, peer: None })
    }

    fn reference_cases(&self) -> Result<Vec<Case>> {
        let (peers, mut cases) = (fs::read_to_string(self.shared.join("peers.tsv"))?, Vec::new());
        for entry in fs::read_dir(self.shared.join("maps"))? {
            let path = entry?.path();
            let name = path.file_name().and_then(|name| name.to_str()?.strip_suffix(".map"));
            if let Some(name) = name.filter(|name| self.wants(name)) {
                let peer = peer(&peers, name).map(|peer| (path.clone(), peer));
                cases.push(Case { peer, ..self.reference("maps", name)? });
            }
        }
        Ok(cases)
    }
}

fn peer(table: &str, map: &str) -> Option<Peer> {
    let header = table.lines().next()?.split('\t');
    let row = table.lines().find(|row| row.split('\t').next() == Some(map))?.split('\t');
    let figure =
        |column| header.clone().zip(row.clone()).find(|&(name, _)| name == column)?.1.parse().ok();
    Some(Peer {
        yardstick: figure("yardstick_us")?,
        live: figure("live_peer_us")?,
        jps_plus: figure("jps_plus_us")?,
        prepared: figure("prepared_peer_us")?,
    })
}

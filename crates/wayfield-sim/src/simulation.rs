//! The bots and their ticks.

use wayfield::{Cell, Finder, Query};
use wayfield_gen::{
    Places,
    random::{Stream, stream},
};

use crate::{BotId, Event, Goals, Settings, SimError};

/// Paths are found this many at a time: enough for every core, and few enough to hold at once.
const BATCH: usize = 4096;

/// A map and the bots on it.
#[derive(Clone, Debug)]
pub struct Simulation {
    finder: Finder,
    settings: Settings,
    places: Places,
    // An entry a bot in each of these four.
    positions: Vec<Cell>,
    goals: Vec<Option<Cell>>,
    /// The waypoints ahead, the next one last.
    routes: Vec<Vec<Cell>>,
    goal_streams: Vec<Stream>,
    /// The bots that need a route before they next move. One may be listed twice.
    unrouted: Vec<BotId>,
    events: Vec<Event>,
    ticks: u64,
    goals_reached: u64,
}

impl Simulation {
    /// A simulation with no bots yet.
    pub fn new(finder: Finder, settings: Settings) -> Self {
        Self {
            places: Places::new(&finder),
            finder,
            settings,
            positions: Vec::new(),
            goals: Vec::new(),
            routes: Vec::new(),
            goal_streams: Vec::new(),
            unrouted: Vec::new(),
            events: Vec::new(),
            ticks: 0,
            goals_reached: 0,
        }
    }

    /// Adds a bot at `start`.
    pub fn spawn(&mut self, start: impl Into<Cell>) -> Result<BotId, SimError> {
        let start = self.floor(start.into())?;
        let bot = BotId(self.positions.len() as u32);
        self.positions.push(start);
        self.goals.push(None);
        self.routes.push(Vec::new());
        self.goal_streams.push(stream(self.settings.seed, "goals", bot.0.into()));
        self.choose_goal(bot);
        Ok(bot)
    }

    /// Adds a bot on a random cell from which it can go somewhere.
    pub fn spawn_anywhere(&mut self) -> Result<BotId, SimError> {
        let mut random = stream(self.settings.seed, "start", self.positions.len() as u64);
        self.spawn(self.places.start(&mut random)?)
    }

    /// Sends `bot` to `goal` from the next tick on.
    pub fn set_goal(&mut self, bot: BotId, goal: impl Into<Cell>) -> Result<(), SimError> {
        let goal = self.floor(goal.into())?;
        *self.goals.get_mut(bot.index()).ok_or(SimError::NoSuchBot(bot))? = Some(goal);
        self.unrouted.push(bot);
        Ok(())
    }

    /// Moves every bot one step, and tells what came of it.
    pub fn step(&mut self) -> &[Event] {
        self.events.clear();
        self.find_routes();
        for bot in 0..self.positions.len() as u32 {
            self.advance(BotId(bot));
        }
        self.ticks += 1;
        &self.events
    }

    /// Where each bot stands.
    pub fn positions(&self) -> &[Cell] {
        &self.positions
    }

    /// Where each bot is going.
    pub fn goals(&self) -> &[Option<Cell>] {
        &self.goals
    }

    /// The number of ticks so far.
    pub fn ticks(&self) -> u64 {
        self.ticks
    }

    /// The number of arrivals so far.
    pub fn goals_reached(&self) -> u64 {
        self.goals_reached
    }

    /// The finder, and through it the map.
    pub fn finder(&self) -> &Finder {
        &self.finder
    }

    fn floor(&self, cell: Cell) -> Result<Cell, SimError> {
        if self.finder.grid().is_walkable(cell) { Ok(cell) } else { Err(SimError::NotFloor(cell)) }
    }

    fn choose_goal(&mut self, bot: BotId) {
        let index = bot.index();
        self.goals[index] = match self.settings.goals {
            Goals::Random => self.places.goal(self.positions[index], &mut self.goal_streams[index]),
            Goals::Given => None,
        };
        if self.goals[index].is_some() {
            self.unrouted.push(bot);
        }
    }

    fn find_routes(&mut self) {
        self.unrouted.sort_unstable();
        self.unrouted.dedup();
        for bots in self.unrouted.chunks(BATCH) {
            let query = |bot: &BotId| {
                let goal = self.goals[bot.index()].expect("a bot is listed when it gets a goal");
                Query::new(self.positions[bot.index()], goal)
                    .moves(self.settings.moves)
                    .waypoints_only()
            };
            let queries: Vec<Query> = bots.iter().map(query).collect();
            let answers = self.finder.find_many(&queries);
            for ((&bot, query), answer) in bots.iter().zip(&queries).zip(answers) {
                let route = &mut self.routes[bot.index()];
                route.clear();
                match answer.expect("both ends were checked to be floor") {
                    // The first waypoint is where the bot stands, unless it is the goal too.
                    Some(path) => {
                        let passed = usize::from(path.waypoints().len() > 1);
                        route.extend(path.waypoints()[passed..].iter().rev());
                    }
                    None => self.events.push(Event::Stranded { bot, goal: query.goal() }),
                }
            }
        }
        self.unrouted.clear();
    }

    fn advance(&mut self, bot: BotId) {
        let (position, route) = (&mut self.positions[bot.index()], &mut self.routes[bot.index()]);
        let Some(&waypoint) = route.last() else { return };
        *position = position.step_towards(waypoint);
        if *position == waypoint {
            route.pop();
            if route.is_empty() {
                self.goals_reached += 1;
                self.events.push(Event::Arrived { bot, goal: waypoint });
                self.choose_goal(bot);
            }
        }
    }
}

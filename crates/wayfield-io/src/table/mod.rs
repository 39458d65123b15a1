//! Tables of numbers. Each notation hands its rows to one [`Table`], which gives them meaning.

pub(crate) mod csv;
pub(crate) mod json;
pub(crate) mod npy;
pub(crate) mod text;
pub(crate) mod write;

use wayfield::Grid;

use crate::{
    LoadOptions, Span,
    canvas::{Canvas, WALL},
    fault::{Fault, Reading, refuse},
};

/// The number that `text` spells. Spreadsheets and Python write truth as a word.
#[inline]
pub(crate) fn number(text: &[u8]) -> Option<f64> {
    let digit = |digit: u8| f64::from(digit - b'0');
    match *text {
        [ones @ b'0'..=b'9'] => Some(digit(ones)),
        [b'-', ones @ b'1'..=b'9'] => Some(-digit(ones)),
        [tens @ b'0'..=b'9', ones @ b'0'..=b'9'] => Some(10.0 * digit(tens) + digit(ones)),
        _ => long_number(text),
    }
}

fn long_number(text: &[u8]) -> Option<f64> {
    let is_truth = |word: &&str| text.eq_ignore_ascii_case(word.as_bytes());
    let truth = || ["false", "true"].iter().position(is_truth).map(|value| value as f64);
    str::from_utf8(text).ok()?.parse().ok().or_else(truth)
}

/// Rows of numbers on their way to becoming a map.
pub(crate) struct Table {
    /// Numbers with a stated cost. The last that applies wins.
    priced: Vec<(Span, f64)>,
    /// Whether the other numbers are their own costs, or else 1.
    are_costs: bool,
    /// Set when nothing says what the numbers mean.
    census: Option<Census>,
    canvas: Option<Canvas>,
    is_transposed: bool,
    rows: usize,
    costs: Vec<f64>,
}

impl Table {
    pub fn new(options: &LoadOptions) -> Self {
        let walls = options.wall_values.iter().map(|&span| (span, WALL));
        let priced: Vec<_> = options.cost_values.iter().copied().chain(walls).collect();
        let census = (priced.is_empty() && !options.costs).then(Census::default);
        let are_costs = options.costs;
        Self {
            priced,
            are_costs,
            census,
            canvas: None,
            is_transposed: false,
            rows: 0,
            costs: vec![],
        }
    }

    /// A table for a drawing, whose symbols need no option to explain them.
    pub fn of_drawing(options: &LoadOptions) -> Reading<Self> {
        if !options.wall_values.is_empty() || !options.cost_values.is_empty() {
            refuse!("this is a drawing, in which # is the wall; it has no values to choose from");
        }
        Ok(Self::new(&LoadOptions { costs: true, ..LoadOptions::default() }))
    }

    /// States the size beforehand. A transposed table is then given a column at a time.
    fn expect(&mut self, width: usize, height: usize, is_transposed: bool) -> Reading<()> {
        Grid::check_size(width, height)?;
        let (length, count) = if is_transposed { (height, width) } else { (width, height) };
        (self.canvas, self.is_transposed) = (Some(Canvas::new(length, count)?), is_transposed);
        Ok(())
    }

    /// Rounds the stated numbers as those of the table were, so that 0.1 meets 0.1.
    fn round_like(&mut self, round: impl Fn(f64) -> f64) {
        for (span, _) in &mut self.priced {
            *span = Span { first: round(span.first), last: round(span.last) };
        }
    }

    pub fn push(&mut self, values: &[f64]) -> Reading<()> {
        if self.canvas.is_none() {
            self.expect(values.len(), 1, false)?;
        }
        let (y, found) = (self.rows, values.len());
        let width = self.canvas.as_ref().map_or(0, |canvas| canvas.size()[0]);
        if found != width {
            refuse!("the row has {found} cells, but the first row has {width}");
        }
        match &mut self.census {
            Some(census) => census.count(values)?,
            None => self.price(values)?,
        }
        self.rows += 1;
        match &mut self.canvas {
            Some(canvas) if self.census.is_none() => canvas.put_row(y, &self.costs),
            _ => Ok(Grid::check_size(width, self.rows)?),
        }
    }

    fn price(&mut self, values: &[f64]) -> Reading<()> {
        self.costs.clear();
        let own = |&value: &f64| if self.are_costs | value.is_nan() { value } else { 1.0 };
        self.costs.extend(values.iter().map(own));
        for &(span, price) in &self.priced {
            for (cost, &value) in self.costs.iter_mut().zip(values) {
                *cost = if span.contains(value) { price } else { *cost };
            }
        }
        let is_valid = |cost: &f64| *cost >= WALL;
        if self.costs.iter().fold(true, |all, cost| all & is_valid(cost)) {
            return Ok(());
        }
        let place = self.costs.iter().take_while(|cost| is_valid(cost)).count();
        let (x, y) = if self.is_transposed { (self.rows, place) } else { (place, self.rows) };
        let value = values[place];
        refuse!(
            "the cell ({x}, {y}) holds {value}, which is no cost; \
             add --wall-values={value} if it marks a wall"
        )
    }

    pub fn finish(self) -> Reading<Grid> {
        match (self.canvas, self.census) {
            (None, _) => refuse!("the table has no rows"),
            (_, Some(census)) => Err(census.question("")),
            (Some(canvas), None) if self.is_transposed => canvas.finish_transposed(),
            (Some(canvas), None) => canvas.finish(),
        }
    }
}

/// The numbers that a table holds, each with its count.
#[derive(Default)]
struct Census(Vec<(f64, u64)>);

impl Census {
    const MOST: usize = 16;

    fn count(&mut self, values: &[f64]) -> Reading<()> {
        for &value in values {
            match self.0.iter().position(|&(known, _)| Span::from(known).contains(value)) {
                Some(place) => self.0[place].1 += 1,
                None if self.0.len() == Self::MOST => return Err(self.question(" and more")),
                None => self.0.push((value, 1)),
            }
        }
        Ok(())
    }

    /// Asks what the numbers mean. `more` is empty if the whole table was counted.
    fn question(&self, more: &str) -> Fault {
        let mut found = self.0.clone();
        found.sort_by(|a, b| a.0.total_cmp(&b.0));
        let describe = |(value, count): &(f64, u64)| match count {
            _ if !more.is_empty() => value.to_string(),
            1 => format!("{value} (1 cell)"),
            _ => format!("{value} ({count} cells)"),
        };
        let values = found.iter().map(describe).collect::<Vec<_>>().join(", ");
        Fault::new(format!(
            "the table holds {values}{more}, and tools differ on which is a wall; add \
             --wall-values with the numbers that are, or --costs if each is a cost and 0 a wall"
        ))
    }
}

//! Tables as spreadsheets, pandas and NumPy save them in text.

use wayfield::Grid;

use super::{Table, text::cost_of_symbol};
use crate::{
    LoadOptions,
    fault::{Fault, Reading, quoted, refuse},
    input::Input,
    sheet::Sheet,
};

const MAX_TITLE_LINES: usize = 1000;
const FILL_IT: &str = "fill it, or say what it stands for, as in --blank 0";

pub(crate) fn read(text: Input, options: &LoadOptions) -> Reading<Grid> {
    let mut sheet = Sheet::new(text);
    let layout = Layout::find(&mut sheet, options)?;
    let mut table =
        if layout.is_drawing { Table::of_drawing(options)? } else { Table::new(options) };
    let (mut row, mut numbering) = (Vec::new(), Numbering::new(options));
    loop {
        if layout.blank.is_some() || !sheet.is_blank() {
            let added = layout.read_row(&sheet, &mut row).and_then(|()| table.push(&row));
            added.map_err(|fault| fault.on_line(sheet.line()))?;
            numbering.see(&row);
        }
        if !sheet.advance()? {
            numbering.check()?;
            return table.finish();
        }
    }
}

/// Where the cells stand in a sheet, and how they are written.
struct Layout {
    /// Columns that name the rows.
    labels: usize,
    /// The columns before the cells: the labels, and then empty ones.
    margin: usize,
    blank: Option<f64>,
    is_drawing: bool,
}

impl Layout {
    /// Moves `sheet` past titles and headers, to the first row of cells.
    fn find(sheet: &mut Sheet, options: &LoadOptions) -> Reading<Self> {
        let (mut has_corner, mut title) = (false, None);
        while sheet.advance()? {
            if sheet.line() <= options.skip_rows.unwrap_or(0) {
                continue;
            }
            let fields: Vec<_> = sheet.fields().skip(options.skip_columns.unwrap_or(0)).collect();
            let filled = || fields.iter().filter(|field| !field.is_empty());
            let indent = fields.iter().take_while(|field| field.is_empty()).count();
            if indent == fields.len() && options.blank.is_none() {
                continue;
            }
            let is_symbol = |field: &&[u8]| matches!(*field, b"#" | b"." | b"@");
            let is_drawing = filled().any(is_symbol) && filled().all(|field| field.len() == 1);
            let has_number = filled().any(|field| sheet.number(field).is_ok());
            let is_comment =
                fields.first().is_some_and(|field| field.starts_with(b"# ") || *field == b"#");
            let is_index = options.blank.is_none() && indent == 1 && counts_up(sheet, &fields[1..]);
            if is_drawing || indent == fields.len() || (has_number && !is_comment && !is_index) {
                // Under a header with an empty corner, the first column names the rows.
                let labels = options.skip_columns.unwrap_or(usize::from(has_corner && indent == 0));
                let margin = labels + if options.blank.is_some() { 0 } else { indent };
                return Ok(Self { labels, margin, blank: options.blank, is_drawing });
            }
            has_corner = options.blank.is_none()
                && indent == 1
                && filled().count() == fields.len() - 1
                && fields.len() > 2;
            title.get_or_insert_with(|| quoted(fields[indent]));
            if sheet.line() > MAX_TITLE_LINES {
                break;
            }
        }
        match title {
            Some(title) => refuse!("found no row of numbers, only text such as {title}"),
            None => refuse!("the table has no rows"),
        }
    }

    fn read_row(&self, sheet: &Sheet, row: &mut Vec<f64>) -> Reading<()> {
        row.clear();
        if sheet.fields().take(self.margin).skip(self.labels).any(|field| !field.is_empty()) {
            refuse!("this row starts left of the first row, which has an empty cell; {FILL_IT}");
        }
        let mut first_blank = None;
        for field in sheet.fields().skip(self.margin) {
            let column = self.margin + row.len() + 1;
            match (field, self.blank, first_blank) {
                ([], Some(value), _) => row.push(value),
                // Empty fields at the end of a row are no part of the table.
                ([], None, _) => first_blank = Some(column),
                (_, _, Some(column)) => refuse!("column {column} is empty; {FILL_IT}"),
                _ => row.push(self.cell(sheet, field).map_err(|fault| in_column(column, fault))?),
            }
        }
        Ok(())
    }

    #[inline]
    fn cell(&self, sheet: &Sheet, field: &[u8]) -> Reading<f64> {
        match *field {
            [symbol] if self.is_drawing => cost_of_symbol(symbol),
            _ => sheet.number(field),
        }
    }
}

#[cold]
fn in_column(column: usize, fault: Fault) -> Fault {
    let advice = if column == 1 { "; --skip-rows and --skip-columns leave out labels" } else { "" };
    fault.reworded(|problem| format!("in column {column}, {problem}{advice}"))
}

/// Whether `fields` are 0, 1 and so on, as pandas names columns.
fn counts_up(sheet: &Sheet, fields: &[&[u8]]) -> bool {
    let is_index = |(field, index): (&&[u8], u32)| sheet.number(field).ok() == Some(index.into());
    fields.len() > 2 && fields.iter().zip(0..).all(is_index)
}

/// Watches for a first row or column that numbers the others: it counts up from 0, and past any
/// number in the rest. Nothing but the user can tell that from cells.
struct Numbering {
    may_be_row: bool,
    may_be_column: bool,
    size: [usize; 2],
    greatest: f64,
}

impl Numbering {
    /// Fewer than this count up by chance.
    const SHORTEST: usize = 4;

    fn new(options: &LoadOptions) -> Self {
        let (may_be_row, may_be_column) =
            (options.skip_rows.is_none(), options.skip_columns.is_none());
        Self { may_be_row, may_be_column, size: [0, 0], greatest: 0.0 }
    }

    fn see(&mut self, row: &[f64]) {
        let y = self.size[1];
        self.size = [row.len(), y + 1];
        self.may_be_column &= row.first() == Some(&(y as f64));
        if y == 0 {
            self.may_be_row &= row.iter().enumerate().all(|(x, &value)| value == x as f64);
        } else if self.may_be_row || self.may_be_column {
            self.greatest = row.iter().skip(1).copied().fold(self.greatest, f64::max);
        }
    }

    fn check(&self) -> Reading<()> {
        let [width, height] = self.size;
        for (may_be, kind, length, others) in
            [(self.may_be_row, "row", width, height), (self.may_be_column, "column", height, width)]
        {
            if may_be
                && others > 1
                && length >= Self::SHORTEST
                && self.greatest < (length - 1) as f64
            {
                refuse!(
                    "the first {kind} counts 0, 1, 2 and so on; add --skip-{kind}s 1 if those \
                     are labels, or --skip-{kind}s 0 if they are cells"
                );
            }
        }
        Ok(())
    }
}

//! The CSV file of a sweep. Each row is added as it finishes, so that an interruption loses none.

use std::{
    collections::HashMap,
    fs::File,
    io::{self, Read, Write},
    path::{Path, PathBuf},
    sync::{
        Mutex,
        atomic::{AtomicUsize, Ordering},
    },
};

use csv::StringRecord;
use serde_json::Value;

use crate::{Row, Sweep, SweepError, job::LastWorld};

/// The results of a sweep so far, in a CSV file.
///
/// ```
/// use wayfield_sweep::{Results, Sweep};
///
/// let sweep: Sweep = "seeds = [1, 2]\n[blocks]".parse()?;
/// let folder = tempfile::tempdir()?;
/// let mut results = Results::open(&sweep, folder.path().join("results.csv"), false)?;
/// results.complete(|row| println!("{}", row["id"]))?;
/// assert_eq!((results.finished(), results.failed()), (2, 0));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Results<'a> {
    sweep: &'a Sweep,
    path: PathBuf,
    file: File,
    columns: Vec<String>,
    /// The finished row of each combination.
    rows: Vec<Option<StringRecord>>,
    /// Rows of combinations that the specification no longer lists.
    others: Vec<StringRecord>,
}

impl<'a> Results<'a> {
    /// Opens the file and keeps the rows that it has, or with `restart` empties it.
    ///
    /// A file with other columns is refused, untouched.
    pub fn open(
        sweep: &'a Sweep,
        path: impl AsRef<Path>,
        restart: bool,
    ) -> Result<Self, SweepError> {
        let path = path.as_ref();
        let failed = |cause| SweepError::io(path, cause);
        if path.exists() && !path.is_file() {
            return Err(failed(io::Error::other("results need a regular file")));
        }
        let mut file =
            File::options().read(true).append(true).create(true).open(path).map_err(failed)?;
        if let Err(std::fs::TryLockError::WouldBlock) = file.try_lock() {
            return Err(failed(io::Error::other("another sweep is writing to it")));
        }
        let mut bytes = Vec::new();
        if !restart {
            file.read_to_end(&mut bytes).map_err(failed)?;
        }
        let (columns, rows) = (sweep.columns(), vec![None; sweep.len()]);
        let mut results =
            Self { sweep, path: path.into(), file, columns, rows, others: Vec::new() };
        let whole = results
            .take_rows(&bytes)
            .map_err(|problem| SweepError::Foreign { path: path.into(), problem })?;
        // A file that is open for appending cannot be shortened on Windows.
        File::options()
            .write(true)
            .open(path)
            .and_then(|file| file.set_len(whole as u64))
            .map_err(failed)?;
        if whole == 0 {
            append(&results.file, &header(&results.columns)).map_err(failed)?;
        }
        Ok(results)
    }

    /// Reads the finished rows, and tells how many bytes they fill. A last line with no end was
    /// cut short, and runs again.
    fn take_rows(&mut self, bytes: &[u8]) -> Result<usize, String> {
        let header = header(&self.columns);
        if header.iter().collect::<Vec<_>>().join(",").as_bytes().starts_with(bytes) {
            return Ok(0);
        }
        let whole = bytes.iter().rposition(|&byte| byte == b'\n').map_or(0, |end| end + 1);
        let mut reader = csv::Reader::from_reader(&bytes[..whole]);
        if reader.headers().ok() != Some(&header) {
            return Err("its first line does not name the columns of this sweep".into());
        }
        let places: HashMap<String, usize> =
            self.sweep.jobs().map(|job| job.id()).zip(0..).collect();
        for record in reader.records() {
            let record = record.map_err(|error| error.to_string())?;
            match places.get(&record[1]) {
                Some(&index) => {
                    self.rows[index] = Some(numbered(Some(index), record.iter().skip(1)))
                }
                None => self.others.push(numbered(None, record.iter().skip(1))),
            }
        }
        Ok(whole)
    }

    /// How many combinations have their row.
    pub fn finished(&self) -> usize {
        self.rows.iter().flatten().count()
    }

    /// How many of those rows hold an error.
    pub fn failed(&self) -> usize {
        self.rows.iter().flatten().filter(|row| !row[row.len() - 1].is_empty()).count()
    }

    /// How many rows belong to no combination of this sweep. They stay, at the end of the file.
    pub fn others(&self) -> usize {
        self.others.len()
    }

    /// Runs the missing rows on the current rayon pool, then puts the file in order.
    /// `on_row` hears of each row once it is in the file.
    pub fn complete(&mut self, on_row: impl Fn(&Row) + Sync) -> Result<(), SweepError> {
        let missing: Vec<usize> =
            (0..self.rows.len()).filter(|&index| self.rows[index].is_none()).collect();
        let (taken, rows) = (AtomicUsize::new(0), Mutex::new(&mut self.rows));
        // One loop a thread, rather than a task a row: a thread that waits inside a job would
        // start other rows on top of it, and hold up both.
        let outcomes = rayon::broadcast(|_| {
            let mut last = LastWorld::default();
            while let Some(&index) = missing.get(taken.fetch_add(1, Ordering::Relaxed)) {
                let row =
                    self.sweep.job(index).expect("the index is in range").run_after(&mut last);
                let record = record(&self.columns, index, &row);
                let mut rows = rows.lock().expect("no thread panics while it holds the lock");
                append(&self.file, &record)
                    .inspect_err(|_| taken.store(missing.len(), Ordering::Relaxed))?;
                rows[index] = Some(record);
                drop(rows);
                on_row(&row);
            }
            Ok(())
        });
        outcomes
            .into_iter()
            .collect::<io::Result<()>>()
            .map_err(|cause| SweepError::io(&self.path, cause))?;
        let header = header(&self.columns);
        let records = [&header].into_iter().chain(self.rows.iter().flatten()).chain(&self.others);
        Ok(wayfield_io::write_atomically(&self.path, |out| write_records(records, out))?)
    }
}

/// Writes the header and some rows of `sweep` as CSV, exactly as [`Results`] would. Each row
/// comes with the index of its job.
///
/// ```
/// let (sweep, mut csv) = ("[blocks]".parse::<wayfield_sweep::Sweep>()?, Vec::new());
/// let rows: Vec<_> = sweep.jobs().map(|job| job.run()).enumerate().collect();
/// wayfield_sweep::write_rows(&sweep, &rows, &mut csv)?;
/// assert!(csv.starts_with(b"row,id,generator,seed,"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn write_rows(sweep: &Sweep, rows: &[(usize, Row)], out: impl Write) -> io::Result<()> {
    let columns = sweep.columns();
    let records: Vec<_> = rows.iter().map(|(index, row)| record(&columns, *index, row)).collect();
    write_records([&header(&columns)].into_iter().chain(&records), out)
}

fn header(columns: &[String]) -> StringRecord {
    ["row"].into_iter().chain(columns.iter().map(String::as_str)).collect()
}

fn record(columns: &[String], index: usize, row: &Row) -> StringRecord {
    let text = |column: &String| match row.get(column) {
        None => String::new(),
        Some(Value::String(text)) => text.clone(),
        Some(value) => value.to_string(),
    };
    numbered(Some(index), columns.iter().map(text))
}

/// People count rows from 1.
fn numbered(index: Option<usize>, fields: impl Iterator<Item = impl AsRef<str>>) -> StringRecord {
    let mut record =
        StringRecord::from(vec![index.map_or(String::new(), |index| (index + 1).to_string())]);
    record.extend(fields);
    record
}

fn write_records<'a>(
    records: impl IntoIterator<Item = &'a StringRecord>,
    out: impl Write,
) -> io::Result<()> {
    let mut writer = csv::Writer::from_writer(out);
    records.into_iter().try_for_each(|record| writer.write_record(record))?;
    writer.flush()
}

fn append(file: &File, record: &StringRecord) -> io::Result<()> {
    write_records([record], file)
}

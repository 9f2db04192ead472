//! The rows of CSV files and workbooks, as people and their programs save them.

use std::io::{Cursor, Read};
use std::path::Path;

use calamine::{Data, Reader};
use defilade_base::files::{self, FileError};
use unicode_normalization::UnicodeNormalization;

const DELIMITERS: [u8; 4] = *b";\t,|";
const MOST_BYTES: u64 = 32 << 20;
const MOST_UNPACKED_BYTES: u64 = 256 << 20;
const MOST_COLUMNS: usize = 256;
/// How far down a header is looked for, past titles and notes.
const MOST_TITLE_ROWS: usize = 100;
const UNCALCULATED: &str =
    "its formula has never been worked out; open the workbook in a spreadsheet, and save it";

#[derive(Clone, Debug, PartialEq)]
pub enum Cell {
    Text(String),
    Number(f64),
    /// Why it holds nothing that can be used.
    Unsound(String),
}

impl Cell {
    fn of_text(text: &str) -> Self {
        let text = text.trim_matches(|c: char| c.is_whitespace() || ['\u{200b}', '\u{feff}'].contains(&c));
        // These are the ways of keeping a spreadsheet from taking text for a formula or a number.
        let text = text.strip_prefix("=\"").and_then(|rest| rest.strip_suffix('"')).unwrap_or(text);
        let text = text.strip_prefix('\'').filter(|rest| !rest.ends_with('\'')).unwrap_or(text);
        if ["#N/A", "#REF!", "#NAME?", "#VALUE!", "#DIV/0!"].contains(&text) {
            return Self::Unsound(format!("it holds the spreadsheet's error {text}"));
        }
        Self::Text(text.replace('\u{a0}', " ").nfc().collect())
    }

    fn of_data(data: &Data) -> Self {
        match data {
            Data::Int(number) => Self::Number(*number as f64),
            Data::Float(number) => Self::Number(*number),
            Data::String(text) => Self::of_text(text),
            Data::Bool(_) | Data::Empty => Self::Text(data.to_string()),
            Data::Error(error) => Self::Unsound(format!("it holds the spreadsheet's error {error}")),
            _ => Self::Unsound(
                "the spreadsheet has made a date of it; format the column as text, and type it again".into(),
            ),
        }
    }

    pub fn is_blank(&self) -> bool {
        matches!(self, Self::Text(text) if text.is_empty())
    }

    pub fn text(&self) -> Result<String, String> {
        match self {
            Self::Text(text) => Ok(text.clone()),
            Self::Number(number) => Ok(number.to_string()),
            Self::Unsound(cause) => Err(cause.clone()),
        }
    }
}

pub struct Row {
    /// As the spreadsheet counts it.
    pub number: usize,
    pub cells: Vec<Cell>,
    /// The columns in which it is merged with a cell above, each with what that holds.
    pub merged: Vec<(usize, Cell)>,
}

impl Row {
    /// Whether it begins as a remark in a text file does.
    pub fn is_marked(&self) -> bool {
        matches!(self.cells.first(), Some(Cell::Text(text)) if text.starts_with("# "))
    }
}

/// One table, without its blank rows.
pub struct Sheet {
    /// The sheet's name, or else the file's.
    pub name: String,
    /// What messages call it.
    pub title: String,
    /// Whether it is from CSV, in which a stray delimiter shifts cells.
    pub is_text: bool,
    /// Whether it may be from a country that writes decimal commas, as far as its delimiter tells.
    pub has_decimal_commas: bool,
    /// Its header comes first, if it has one.
    pub rows: Vec<Row>,
    pub has_header: bool,
}

/// The sheets of a file, each cut to begin at its first row that `is_header`.
pub fn read(
    path: &Path,
    is_header: impl Fn(&Row) -> bool,
    warnings: &mut Vec<String>,
) -> Result<Vec<Sheet>, FileError> {
    if path.metadata().is_ok_and(|file| file.len() > MOST_BYTES) {
        return Err(FileError::new(path, "a spreadsheet of over 32 MiB is not read"));
    }
    let mut head = [0; 4];
    let is_workbook = std::fs::File::open(path).and_then(|mut file| file.read_exact(&mut head)).is_ok()
        && [*b"PK\x03\x04", [0xd0, 0xcf, 0x11, 0xe0]].contains(&head);
    let sheet = |name: String, title: String, has_decimal_commas: bool, mut rows: Vec<Row>| {
        rows.retain(|row| !row.cells.iter().all(Cell::is_blank));
        let header = rows.iter().take(MOST_TITLE_ROWS).position(|row| !row.is_marked() && is_header(row));
        rows.drain(..header.unwrap_or(0));
        Sheet { name, title, is_text: !is_workbook, has_decimal_commas, rows, has_header: header.is_some() }
    };
    if is_workbook {
        let fault = |cause| {
            FileError::new(
                path,
                format!("this workbook is damaged or locked ({cause}); save it again as .xlsx"),
            )
        };
        let (bytes, mut hidden) = (files::read(path)?, Vec::new());
        if unpacks_to_too_much(&bytes) {
            let cause = "a workbook that unpacks to over 256 MiB is not read; copy its forces into a new one";
            return Err(FileError::new(path, cause));
        }
        let sheets = workbook(bytes, &mut hidden).map_err(fault)?.into_iter();
        warnings.extend(
            hidden.iter().map(|name| format!("{}, sheet {name}: not read, as it is hidden", path.display())),
        );
        return Ok(sheets
            .map(|(name, rows)| sheet(name.clone(), format!("{}, sheet {name}", path.display()), false, rows))
            .collect());
    }
    let (text, name) = (files::read_text(path)?, path.file_stem().unwrap_or_default().to_string_lossy());
    let tries = DELIMITERS
        .map(|mark| sheet(name.to_string(), path.display().to_string(), mark != b',', rows(&text, mark)));
    let width = |sheet: &Sheet| (sheet.has_header, sheet.rows.first().map_or(0, |row| row.cells.len()));
    Ok(tries.into_iter().max_by_key(width).into_iter().collect())
}

fn rows(text: &str, delimiter: u8) -> Vec<Row> {
    // A space after the delimiter would keep a quote from opening its field.
    let mark = char::from(delimiter);
    let text = text.replace(&format!("{mark} \""), &format!("{mark}\""));
    let mut builder = csv::ReaderBuilder::new();
    builder.has_headers(false).flexible(true).delimiter(delimiter);
    // Reading valid text from memory, with rows of any length, cannot fail.
    let records = builder.from_reader(text.as_bytes()).into_records().flatten();
    let row = |record: csv::StringRecord| {
        // A record's position lies before the empty lines above it.
        let (line, byte) = record.position().map_or((1, 0), |at| (at.line() as usize, at.byte() as usize));
        let cell = |field: &str| match field.lines().skip(1).any(|line| line.matches(mark).count() > 1) {
            true => {
                Cell::Unsound("a quote that opens here takes in the next rows; close or remove it".into())
            }
            false => Cell::of_text(field),
        };
        Row {
            number: line + text[byte..].bytes().take_while(|&byte| byte == b'\n').count(),
            cells: record.iter().map(cell).collect(),
            merged: Vec::new(),
        }
    };
    records.map(row).collect()
}

/// The sizes that an archive states need not be true, so its parts are unpacked and counted.
fn unpacks_to_too_much(bytes: &[u8]) -> bool {
    let Ok(mut archive) = zip::ZipArchive::new(Cursor::new(bytes)) else { return false };
    let mut room = MOST_UNPACKED_BYTES;
    for index in 0..archive.len() {
        if let Ok(part) = archive.by_index(index) {
            let mut part = part.take(room);
            // Damage is for the workbook's own reader to name.
            let _ = std::io::copy(&mut part, &mut std::io::sink());
            room = part.limit();
        }
    }
    room == 0
}

/// The sheets that are not hidden. Those of xlsx are read cell by cell, since one stray cell far away would make a
/// whole rectangle of them too large to hold.
fn workbook(bytes: Vec<u8>, hidden: &mut Vec<String>) -> Result<Vec<(String, Vec<Row>)>, calamine::Error> {
    let mut book = calamine::open_workbook_auto_from_rs(Cursor::new(bytes))?;
    let (all, mut sheets) = (book.sheets_metadata().to_vec(), Vec::new());
    for calamine::Sheet { name, visible, .. } in
        all.into_iter().filter(|sheet| sheet.typ == calamine::SheetType::WorkSheet)
    {
        if visible != calamine::SheetVisible::Visible {
            hidden.push(name);
            continue;
        }
        let mut rows: Vec<Row> = Vec::new();
        let mut put = |number: usize, col: usize, cell: Cell| {
            if cell.is_blank() || col >= MOST_COLUMNS {
                return;
            }
            if rows.last().is_none_or(|row| row.number != number) {
                rows.push(Row { number, cells: Vec::new(), merged: Vec::new() });
            }
            let cells = &mut rows.last_mut().expect("it was just added").cells;
            cells.resize(cells.len().max(col + 1), Cell::Text(String::new()));
            cells[col] = cell;
        };
        if let calamine::Sheets::Xlsx(book) = &mut book {
            let mut cells = book.worksheet_cells_reader(&name)?;
            while let Some(cell) = cells.next_cell_with_formula()? {
                let content = match Data::from(cell.value) {
                    Data::Empty if cell.formula.is_some() => Cell::Unsound(UNCALCULATED.into()),
                    data => Cell::of_data(&data),
                };
                put(cell.pos.0 as usize + 1, cell.pos.1 as usize, content);
            }
        } else {
            let range = book.worksheet_range(&name)?;
            let (top, left) = range.start().unwrap_or_default();
            range.used_cells().for_each(|(row, col, data)| {
                put(top as usize + row + 1, left as usize + col, Cell::of_data(data))
            });
        }
        let regions = match &mut book {
            calamine::Sheets::Xlsx(book) => book.merge_cells_by_sheet_name(&name)?,
            calamine::Sheets::Xls(book) => book.merge_cells_by_sheet_name(&name)?,
            _ => Vec::new(),
        };
        regions.iter().for_each(|region| note_merge(&mut rows, region));
        sheets.push((name, rows));
    }
    Ok(sheets)
}

/// Cells that are merged down a column hold their text only in the first row.
fn note_merge(rows: &mut [Row], region: &calamine::Dimensions) {
    let (top, bottom, col) =
        (region.start.0 as usize + 1, region.end.0 as usize + 1, region.start.1 as usize);
    let start = rows.partition_point(|row| row.number < top);
    if let [first, below @ ..] = &mut rows[start..]
        && let Some(cell) = first.cells.get(col).filter(|_| first.number == top)
    {
        below
            .iter_mut()
            .take_while(|row| row.number <= bottom)
            .for_each(|row| row.merged.push((col, cell.clone())));
    }
}

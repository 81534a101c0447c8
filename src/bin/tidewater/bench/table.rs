//! A table, which both the terminal and the page can show, and the forms of its numbers.

pub struct Table {
    pub head: Vec<String>,
    /// Each with its indent. A row may be shorter than the head.
    pub rows: Vec<(u8, Vec<String>)>,
}

impl Table {
    pub fn new(head: &[&str]) -> Self {
        Self { head: head.iter().map(|&title| title.into()).collect(), rows: Vec::new() }
    }

    pub fn add(&mut self, indent: u8, name: &str, cells: impl IntoIterator<Item = String>) {
        self.rows.push((indent, [name.into()].into_iter().chain(cells).collect()));
    }

    /// Without the columns that no row fills.
    pub fn trimmed(mut self) -> Self {
        for column in (1..self.head.len()).rev() {
            if self.rows.iter().all(|(_, cells)| cells.get(column).is_none_or(String::is_empty)) {
                self.head.remove(column);
                let rows = self.rows.iter_mut().filter(|(_, cells)| column < cells.len());
                rows.for_each(|(_, cells)| _ = cells.remove(column));
            }
        }
        self
    }
}

pub fn megabytes(bytes: u64) -> String {
    format!("{:.1}", 1e-6 * bytes as f64)
}

pub fn time(milliseconds: f64) -> String {
    format!("{milliseconds:.3}")
}

pub fn percent(share: f64) -> String {
    format!("{:.0}%", 100.0 * share)
}

/// To three figures, or to the unit.
pub fn rounded(number: f64) -> String {
    let decimals = (2.0 - number.abs().log10().floor()).clamp(0.0, 4.0) as usize;
    format!("{number:.decimals$}")
}

pub fn whole(number: Option<f64>) -> String {
    number.map(|number| format!("{number:.0}")).unwrap_or_default()
}

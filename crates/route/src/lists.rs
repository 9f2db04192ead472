//! Many short lists in one allocation.

/// A list of items for each key from 0 up.
pub(crate) struct Lists<T> {
    starts: Vec<u32>,
    items: Vec<T>,
}

impl<T: Copy> Lists<T> {
    /// Sorts `entries` under their keys, which are less than `key_count`. Each list keeps their order.
    pub(crate) fn new(key_count: usize, entries: &[(u32, T)]) -> Self {
        let mut starts = vec![0; key_count + 1];
        for &(key, _) in entries {
            starts[key as usize] += 1;
        }
        for key in 1..starts.len() {
            starts[key] += starts[key - 1];
        }
        let mut items: Vec<T> = entries.iter().map(|&(_, item)| item).collect();
        for &(key, item) in entries.iter().rev() {
            starts[key as usize] -= 1;
            items[starts[key as usize] as usize] = item;
        }
        Self { starts, items }
    }

    #[inline]
    pub(crate) fn of(&self, key: u32) -> &[T] {
        &self.items[self.starts[key as usize] as usize..self.starts[key as usize + 1] as usize]
    }
}

//! The scratch memory of an A* search, sized by what it visits and not by the map.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

/// The parent of a node that a search starts from.
pub(crate) const NO_NODE: u32 = u32::MAX;

const PAGE: usize = 256;
const NO_PAGE: u32 = u32::MAX;

#[derive(Clone, Copy)]
struct Visit {
    time_s: f32,
    parent: u32,
    settled: bool,
}

/// The nodes that a search has reached. Memory is handed out in pages of consecutive nodes.
#[derive(Default)]
pub(crate) struct Frontier {
    /// Where each page starts in `visits`.
    pages: Vec<u32>,
    used_pages: Vec<usize>,
    visits: Vec<Visit>,
    /// The estimate's bits above the node's: positive floats order as their bits do, and ties fall alike.
    queue: BinaryHeap<Reverse<u64>>,
}

impl Frontier {
    /// Starts a new search among `node_count` nodes.
    pub(crate) fn reset(&mut self, node_count: usize) {
        for page in self.used_pages.drain(..) {
            self.pages[page] = NO_PAGE;
        }
        self.pages.resize(self.pages.len().max(node_count / PAGE + 1), NO_PAGE);
        self.visits.clear();
        self.queue.clear();
    }

    /// Notes a way to `node`, if it is the best so far. `to_go_s` estimates the time from there on.
    #[inline(always)]
    pub(crate) fn offer(&mut self, node: u32, parent: u32, time_s: f32, to_go_s: impl FnOnce() -> f32) {
        let visit = self.visit(node);
        if time_s < visit.time_s && !visit.settled {
            (visit.time_s, visit.parent) = (time_s, parent);
            self.queue.push(Reverse(u64::from((time_s + to_go_s()).to_bits()) << 32 | u64::from(node)));
        }
    }

    /// Whether a way to `node` that takes at least `time_s` could be the best so far.
    #[inline]
    pub(crate) fn could_improve(&mut self, node: u32, time_s: f32) -> bool {
        let visit = self.visit(node);
        time_s < visit.time_s && !visit.settled
    }

    /// Takes the most promising node, with the time to it. Each comes once.
    #[inline]
    pub(crate) fn settle(&mut self) -> Option<(u32, f32)> {
        loop {
            let node = self.queue.pop()?.0 as u32;
            let visit = self.visit(node);
            if !std::mem::replace(&mut visit.settled, true) {
                return Some((node, visit.time_s));
            }
        }
    }

    /// The nodes from the start to `node`, with the time to each.
    pub(crate) fn path_to(&mut self, mut node: u32) -> Vec<(u32, f32)> {
        let mut path = Vec::new();
        while node != NO_NODE {
            let visit = *self.visit(node);
            path.push((node, visit.time_s));
            node = visit.parent;
        }
        path.reverse();
        path
    }

    #[inline]
    fn visit(&mut self, node: u32) -> &mut Visit {
        let page = node as usize / PAGE;
        if self.pages[page] == NO_PAGE {
            self.open(page);
        }
        &mut self.visits[self.pages[page] as usize + node as usize % PAGE]
    }

    #[cold]
    fn open(&mut self, page: usize) {
        self.pages[page] = self.visits.len() as u32;
        self.used_pages.push(page);
        let unseen = Visit { time_s: f32::INFINITY, parent: NO_NODE, settled: false };
        self.visits.resize(self.visits.len() + PAGE, unseen);
    }
}

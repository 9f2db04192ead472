//! The center lines of open space.

use super::{Layer, Nearest};

/// A cell lies midway if the nearest obstacles of it and of a neighbor are more than 120 degrees apart.
const OPPOSITE_COSINE: f32 = -0.5;
const PRUNING_ROUNDS: usize = 3;

/// The lines that run midway between obstacles, each a chain of cells from one fork or end to the next.
/// They reach into no place with less than `least_depth_m` to each side, unless they lead through it.
pub(crate) fn center_lines(nearest: &Nearest, depths_m: &Layer<f32>, least_depth_m: f32) -> Vec<Vec<usize>> {
    let midway = Layer::from_indices(depths_m.grid, |index| {
        let faces = |next: usize| {
            nearest.way_m(index).normalize_or_zero().dot(nearest.way_m(next).normalize_or_zero())
                < OPPOSITE_COSINE
        };
        depths_m.values[index] >= least_depth_m && depths_m.around(index).into_iter().flatten().any(faces)
    });
    let mut skeleton = depths_m.map(|depth_m| depth_m > 0.0);
    let mut order: Vec<usize> = (0..skeleton.values.len()).filter(|&index| skeleton.values[index]).collect();
    order.sort_by_key(|&index| depths_m.values[index].to_bits());
    thin(&mut skeleton, &mut order, |index, _| midway.values[index]);
    thin(&mut skeleton, &mut order, |_, neighbors| neighbors == 1);

    for _ in 0..PRUNING_ROUNDS {
        let is_end = |index: usize| links(&skeleton, index).count() == 1;
        let spurs = chains(&skeleton, &order).into_iter().filter(|chain| {
            let ends = [chain[0], chain[chain.len() - 1]];
            let depth_m = depths_m.values[ends[0]].max(depths_m.values[ends[1]]);
            let is_stub = chain.len() as f32 * depths_m.grid.cell_m < 1.5 * depth_m.max(2.0 * least_depth_m);
            is_end(ends[0]) != is_end(ends[1]) && is_stub
        });
        let cut: Vec<usize> = spurs.flatten().filter(|&index| links(&skeleton, index).count() <= 2).collect();
        cut.into_iter().for_each(|index| skeleton.values[index] = false);
        thin(&mut skeleton, &mut order, |_, neighbors| neighbors == 1);
    }
    chains(&skeleton, &order)
}

/// Takes cells away in `order` for as long as that parts nothing and joins nothing. `stays` is asked with
/// the number of a cell's neighbors.
fn thin(skeleton: &mut Layer<bool>, order: &mut Vec<usize>, stays: impl Fn(usize, usize) -> bool) {
    loop {
        let before = order.len();
        order.retain(|&index| {
            let set = skeleton.around(index).map(|next| next.is_some_and(|next| skeleton.values[next]));
            // Yokoi's connectivity number.
            let parts =
                (0..8).step_by(2).filter(|&side| !set[side] && (set[side + 1] || set[(side + 2) % 8]));
            if parts.count() == 1 && !stays(index, set.iter().filter(|&&is_set| is_set).count()) {
                skeleton.values[index] = false;
            }
            skeleton.values[index]
        });
        if order.len() == before {
            return;
        }
    }
}

/// The neighbors of a cell in the skeleton, without those at a corner that can be reached by a side.
fn links(skeleton: &Layer<bool>, index: usize) -> impl Iterator<Item = usize> {
    let set = skeleton.around(index).map(|next| next.filter(|&next| skeleton.values[next]));
    let is_direct =
        move |way: usize| way.is_multiple_of(2) || (set[way - 1].is_none() && set[(way + 1) % 8].is_none());
    (0..8).filter(move |&way| is_direct(way)).filter_map(move |way| set[way])
}

fn chains(skeleton: &Layer<bool>, cells: &[usize]) -> Vec<Vec<usize>> {
    let is_node = |index: usize| links(skeleton, index).count() != 2;
    let (mut walked, mut chains) = (vec![false; skeleton.values.len()], Vec::new());
    let (nodes, others): (Vec<usize>, Vec<usize>) = cells.iter().partition(|&&index| is_node(index));
    // What is left after the nodes is rings without a fork.
    for start in nodes.into_iter().chain(others) {
        if std::mem::replace(&mut walked[start], true) {
            continue;
        }
        for first in links(skeleton, start) {
            if walked[first] {
                continue;
            }
            let (mut chain, mut here) = (vec![start, first], first);
            while here != start && !is_node(here) {
                walked[here] = true;
                let last = chain[chain.len() - 2];
                here = links(skeleton, here).find(|&next| next != last).unwrap_or(start);
                chain.push(here);
            }
            chains.push(chain);
        }
    }
    chains
}

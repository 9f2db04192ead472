//! The main position of a defense.
//!
//! An attacker who sees the defenders from afar brings all his numbers to bear. So the posts are hidden from
//! the far ground, and fire together at a short stretch of his way, where he comes a few at a time.

use defilade_base::{Vec2, math};
use defilade_terrain::sight::Spot;
use defilade_terrain::{Surface, Terrain};
use rayon::prelude::*;

use super::ground::{APART_M, EYE_M};
use crate::full::missions::Post;

/// The enemy is engaged from this near to that far, and is a danger from as far as the last.
const ENGAGED_M: (f32, f32) = (100.0, 1100.0);
const DANGER_M: f32 = 3000.0;
/// So many places of each of his ways are looked at, and so many of the country around.
const STRETCHES: usize = 20;
const COUNTRY: u32 = 240;
/// A lesser way counts this share of the main one, and so does a place in the country.
const LESSER: f32 = 0.5;
/// A shot counts this many times if it comes from farther off his heading than the angle with that cosine.
const FLANKING: f32 = 4.0;
const FRONTAL_COS: f32 = 0.6;
/// Each place that sees a post from afar takes about this share off its merit.
const SHUNNED: f32 = 0.15;
/// Multiplies the merit of a post within this distance of his main way, where he would run into it alone.
const ASTRIDE: f32 = 0.3;
const ASTRIDE_M: f32 = 170.0;
/// A platoon's vehicles stand within this distance of its post.
pub(crate) const POST_M: f32 = 120.0;
/// Multiplies the merit of a post among houses or trees, and the worth of a place for each post that covers it.
const HIDDEN: f32 = 3.0;
const MASSING: f32 = 2.6;
/// A place counts as covered from this much sight of it, and a post that covers nothing has that merit.
const COVERED: f32 = 0.45;
const BLIND: f32 = 0.3;

/// A place that the enemy is expected to pass.
struct Mark {
    at: Vec2,
    heading: Vec2,
    weight: f32,
    /// Whether it is on his main way, and short of the last stretch.
    is_on_approach: bool,
}

/// A place where a platoon could stand.
struct Site {
    at: Vec2,
    /// What speaks for it, apart from what it covers.
    merit: f32,
    /// By mark: how well it sees that, if it is in range.
    sights: Vec<f32>,
    /// How many places see it from afar.
    exposure: f32,
}

/// The ground that the enemy comes over.
pub(super) struct Approaches<'a> {
    terrain: &'a Terrain,
    marks: Vec<Mark>,
    country: Vec<Vec2>,
}

/// Whether houses or trees hide those who stand at a place.
pub(super) fn is_hidden(terrain: &Terrain, at: Vec2) -> bool {
    matches!(terrain.surface_at(at), Surface::BuiltUp | Surface::Forest | Surface::Orchard | Surface::Scrub)
}

impl<'a> Approaches<'a> {
    /// `ways` lead out from `objective`, the main one first, and `threat` is where he comes from.
    pub fn new(terrain: &'a Terrain, objective: Vec2, ways: &[Vec<Vec2>], threat: Vec2) -> Self {
        let mut marks = Vec::new();
        for (number, way) in ways.iter().enumerate() {
            let weight = if number == 0 { 1.0 } else { LESSER };
            for (stretch, pair) in way.windows(2).take(STRETCHES).enumerate() {
                let heading = (pair[0] - pair[1]).normalize_or_zero();
                let mark = |at| Mark { at, heading, weight, is_on_approach: number == 0 && stretch > 0 };
                marks.extend([pair[1], pair[0].midpoint(pair[1])].map(mark));
            }
        }
        let front = (threat - objective).normalize_or(Vec2::Y);
        let country = (0..COUNTRY)
            .map(|turn| math::spiral(turn as f32) * DANGER_M / (COUNTRY as f32).sqrt())
            .filter(|offset| offset.length() > 0.3 * DANGER_M && offset.dot(front) > 0.3 * offset.length())
            .map(|offset| terrain.grid().clamp(objective + offset, 0.0));
        Self { terrain, marks, country: country.collect() }
    }

    /// A glimpse through leaves is enough to shoot by, so it counts for more than its share of the light.
    fn sight(&self, from: Vec2, to: Vec2) -> f32 {
        if from.distance(to) > DANGER_M {
            return 0.0;
        }
        self.terrain.ground().visibility(Spot::new(from, EYE_M), Spot::new(to, EYE_M)).sqrt()
    }

    fn site(&self, (at, merit): (Vec2, f32)) -> Site {
        let afar = self.country.iter().filter(|other| other.distance(at) > ENGAGED_M.1);
        let mut exposure = LESSER * afar.map(|&other| self.sight(at, other)).sum::<f32>();
        let mut sights = Vec::new();
        for mark in &self.marks {
            let (range_m, sight) = (mark.at.distance(at), self.sight(at, mark.at));
            exposure += sight * mark.weight * f32::from(range_m > ENGAGED_M.1);
            sights.push(sight * f32::from((ENGAGED_M.0..=ENGAGED_M.1).contains(&range_m)));
        }
        let is_astride =
            self.marks.iter().any(|mark| mark.is_on_approach && mark.at.distance(at) < ASTRIDE_M);
        let standing = if is_astride { ASTRIDE } else { 1.0 };
        let hiding = if is_hidden(self.terrain, at) { HIDDEN } else { 1.0 };
        Site { at, merit: merit * hiding * standing, sights, exposure }
    }

    /// The worth of all that a site covers, given that of each mark.
    fn fire(&self, site: &Site, worths: &[f32]) -> f32 {
        let shot = |((mark, sight), worth): ((&Mark, &f32), &f32)| {
            let is_frontal = mark.heading.dot((site.at - mark.at).normalize_or_zero()) >= FRONTAL_COS;
            sight * worth * if is_frontal { 1.0 } else { FLANKING }
        };
        self.marks.iter().zip(&site.sights).zip(worths).map(shot).sum()
    }

    /// Where the enemy first comes under a site's fire; or if he never does, where he comes nearest.
    fn engagement_area(&self, site: &Site) -> Option<Vec2> {
        let by_range = |a: &Vec2, b: &Vec2| a.distance(site.at).total_cmp(&b.distance(site.at));
        let covered = self.marks.iter().zip(&site.sights).filter(|one| *one.1 > COVERED);
        let in_range = self.marks.iter().map(|mark| mark.at).filter(|at| at.distance(site.at) > POST_M);
        covered.map(|one| one.0.at).max_by(by_range).or_else(|| in_range.min_by(by_range))
    }

    /// Up to `count` of `places`, which come each with a merit. The best is first, and is one that `is_inside`.
    pub fn posts(
        &self,
        places: Vec<(Vec2, f32)>,
        count: usize,
        is_inside: impl Fn(Vec2) -> bool,
    ) -> Vec<Post> {
        let mut sites: Vec<Site> = places.into_par_iter().map(|place| self.site(place)).collect();
        // A platoon is as exposed as the ground that it spreads over.
        let exposures: Vec<(Vec2, f32)> = sites.iter().map(|site| (site.at, site.exposure)).collect();
        for site in &mut sites {
            let around = || exposures.iter().filter(|other| other.0.distance(site.at) < POST_M);
            let mean = around().map(|other| other.1).sum::<f32>() / around().count() as f32;
            site.merit *= math::exp(-SHUNNED * site.exposure.midpoint(mean));
        }
        let mut worths: Vec<f32> = self.marks.iter().map(|mark| mark.weight).collect();
        let mut posts: Vec<Post> = Vec::new();
        while posts.len() < count {
            let free = sites.iter().filter(|site| !posts.is_empty() || is_inside(site.at));
            let merits = free.map(|site| (site, site.merit * (BLIND + self.fire(site, &worths))));
            let Some((best, _)) = merits.max_by(|a, b| a.1.total_cmp(&b.1)) else { break };
            let covered = worths.iter_mut().zip(&best.sights).filter(|one| *one.1 > COVERED / 2.0);
            covered.for_each(|(worth, _)| *worth *= MASSING);
            let post = Post { at: best.at, toward: self.engagement_area(best) };
            sites.retain(|site| site.at.distance(post.at) >= APART_M);
            posts.push(post);
        }
        posts
    }
}
